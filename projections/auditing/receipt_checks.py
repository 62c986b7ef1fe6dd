"""Receipts from the group's chat, each checked against a verified ledger."""

from collections.abc import Sequence
from functools import cached_property

from attrs import Factory, frozen

from ledger.model.errors import Damage
from ledger.model.events import Play
from ledger.proof.receipts import Receipt
from ledger.proof.verdicts import ReceiptVerdict, Verdict, judge_pasted
from ledger.proof.verification import Verification
from ledger.replay.history import History, Place
from ledger.rulings.events import CopyMerged
from projections.wording.events import describe


@frozen
class Inserted:
    """An event that a receipt does not cover, which stands before play that it does."""

    number: int
    by: str
    text: str


@frozen
class ReceiptCheck:
    receipt: str
    number: int
    """In the copy that gave it."""
    verdict: Verdict
    not_covered: int | None = None
    """How many of this ledger's events it says nothing about, if it matches."""
    merge: int | None = None
    """The merge whose kept originals it matches, if it matches only those."""
    inserted: list[Inserted] = Factory(list)


@frozen
class Bracket:
    """Where this ledger's chain parts from the one that gave the receipts."""

    last_match: int | None
    """The last receipt before the mismatch that matches the ledger's own chain."""
    first_mismatch: int


@frozen
class Checked:
    receipts: list[ReceiptCheck]
    contradictions: list[Damage]
    bracket: Bracket | None
    not_covered: int | None
    """How many events none of them covers, if the ledger contradicts none."""
    slips: int
    """How many of the contradictions look like slips of the keys."""


def check_receipts(verified: Verification, receipts: Sequence[Receipt]) -> Checked:
    story, head = Coverage(verified.history), verified.history.head
    found = list(zip(receipts, judge_pasted(verified, receipts), strict=True))
    checks = [_check(story, *each) for each in found]
    contradictions = [judged.contradiction for _, judged in found if judged.contradiction]
    not_covered = None
    if receipts and not contradictions:
        own = max((each.number for each, judged in found if not judged.covered), default=0)
        later = {
            n for _, judged in found if judged.covered for n in judged.covered.events if n > own
        }
        not_covered = head - own - len(later)
    telling = [check for check, (_, judged) in zip(checks, found, strict=True) if not judged.slip]
    return Checked(
        checks, contradictions, _bracket(telling), not_covered, len(checks) - len(telling)
    )


class Coverage:
    """The story is read only if a receipt needs it, and then once for all."""

    def __init__(self, history: History) -> None:
        self.history = history

    @cached_property
    def _events(self) -> tuple[dict[int, Place], list[int]]:
        history, play, rulings = self.history, {}, []
        for entry in history.store.entries(0, history.head):
            if isinstance(entry.event, Play):
                play[entry.number] = history.place(entry.number, entry)
            elif not isinstance(entry.event, CopyMerged):
                rulings.append(entry.number)
        return play, rulings

    def inserted(self, covered: frozenset[int]) -> list[Inserted]:
        """Covered play counts even if it has fallen, since what was inserted may have felled it."""
        history, (play, rulings) = self.history, self._events
        vouched = covered & play.keys()
        last_place, last_stored = max(play[n] for n in vouched), max(vouched)
        standing = play.keys() - covered - history.table.left_out.keys()
        before = [n for n in standing if play[n] < last_place]
        before += (n for n in rulings if n < last_stored and n not in covered)
        entries = (history.current(history.entry(n)) for n in sorted(before))
        return [Inserted(each.number, each.by, describe(history, each)) for each in entries]


def _check(story: Coverage, receipt: Receipt, judged: ReceiptVerdict) -> ReceiptCheck:
    head, named = story.history.head, (str(receipt), receipt.number, judged.verdict)
    if judged.covered:
        merge, events = judged.covered
        return ReceiptCheck(*named, head - len(events), merge, story.inserted(events))
    return ReceiptCheck(*named, head - receipt.number if judged.verdict == "matches" else None)


def _bracket(checks: Sequence[ReceiptCheck]) -> Bracket | None:
    first = min((c.number for c in checks if c.verdict in ("differs", "beyond")), default=None)
    if first is None:
        return None
    matching = (c.number for c in checks if c.verdict == "matches" and c.number < first)
    return Bracket(max(matching, default=None), first)
