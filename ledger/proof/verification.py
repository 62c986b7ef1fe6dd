"""Checking a whole ledger: the file, the chain, and every event against the rules."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path

from attrs import frozen

from ledger.deciding.trials import tried
from ledger.model.commands import Remedy
from ledger.model.errors import Damage
from ledger.model.events import Entry
from ledger.model.state import Table, Why
from ledger.proof.forgery import ForgeryCheck
from ledger.proof.merges import Merges
from ledger.proof.receipts import Receipt, receipt_for
from ledger.proof.seals import SealCheck, SealReport
from ledger.proof.stored_throws import StoredThrows
from ledger.replay.history import History
from ledger.rulings.commands import Undo
from ledger.storage.inspection import Inspection

Observer = Callable[[History, Entry], None]
"""Is shown each entry of the replay, with a history whose table has just folded it in."""


@frozen
class Verification:
    inspection: Inspection
    history: History
    events: int
    forged: dict[int, str]
    """The events that break a rule which no ruling explains, each with its fault."""
    merges: Merges
    seals: SealCheck

    @property
    def damage(self) -> list[Damage]:
        return list(self.inspection.faults.values())

    @property
    def gaps(self) -> list[int]:
        return sorted(n for n, fall in self.history.table.left_out.items() if fall.why is Why.LOST)

    def must_pass(self) -> None:
        if self.damage:
            raise self.damage[0]
        if self.forged:
            number, fault = next(iter(self.forged.items()))
            raise Damage(number, fault)

    def receipt(self, number: int) -> Receipt:
        return receipt_for(self.inspection, self.history.table.identity, number)

    def clearing(self, number: int) -> list[Remedy]:
        """The undo of a forged event, if it would be stored."""
        undo = Undo(number)
        if number in self.merges.problems or number in self.seals.forged:
            return []
        return [Remedy(f"To clear it, undo @{number}", undo)] if tried(self.history, undo) else []


def checked_receipt(path: Path, number: int) -> Receipt:
    return receipt_and_seals(path, number)[0]


def receipt_and_seals(
    path: Path, number: int, follow: Callable[[Table, Entry], None] | None = None
) -> tuple[Receipt, list[SealReport]]:
    """The only source of a receipt beside the audit: none is given for a ledger that fails.

    `follow` is shown the replay, which then stops at `number` even if more has been stored since.
    """
    observe = (lambda then, entry: follow(then.table, entry)) if follow else None
    with verifying(path, observe, views=False, head=number if follow else None) as verified:
        verified.must_pass()
        return verified.receipt(number), verified.seals.reports


@contextmanager
def verifying(
    path: Path, observe: Observer | None = None, views: bool = True, head: int | None = None
) -> Iterator[Verification]:
    with closing(Inspection(path)) as inspection:
        head = head or inspection.head()
        inspection.check_file()
        if views:
            inspection.check_views()
        yield replay_all(inspection, head, observe)


def replay_all(inspection: Inspection, head: int, observe: Observer | None = None) -> Verification:
    table = Table()
    history = History(inspection, head, table=table)
    merges = Merges(inspection, head)
    forgery = ForgeryCheck(history, table, merges.events)
    throws = StoredThrows(inspection, head)
    pause = inspection.snapshot_in_force(history) or 0

    def up_to_the_snapshot() -> Iterator[Entry]:
        if pause:
            yield from history.replay(table, 0, pause)
            inspection.check_snapshot(pause, table)

    events = 0
    for entry in chain(up_to_the_snapshot(), history.replay(table, pause)):
        events += 1
        forgery.watch(entry)
        throws.watch(entry)
        if observe:
            observe(history, entry)
    forgery.finish()
    if not table.identity:
        inspection.report(Damage(1, "is missing: the ledger has no start."))
    forged = forgery.problems | dict(merges.illegal_at_home(forgery.loosened_by_merge))
    throws.gaps += [each.number for each in inspection.faults.values() if each.number]
    seals = SealCheck(throws)
    forged |= merges.problems | seals.forged
    return Verification(inspection, history, events, forged, merges, seals)
