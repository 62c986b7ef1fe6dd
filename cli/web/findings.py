"""What a witness has found, worded for a player. A browser keeps it, so it must stay true."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import frozen

from ledger.model.text import count, numbers
from ledger.proof.seals import SealReport
from projections.auditing.receipt_checks import Inserted
from projections.auditing.witness import Breach, Seen, Testimony

MOST_INSERTED = 20
BACK = "What this device saw is back"
CAUSE = "An old backup or another copy was put in the ledger's place, or its file was edited."
WHAT_TO_DO = (
    "Tell the GM and the other players. A backup that was saved earlier can bring the play back, "
    "with “moth restore” or a merge."
)


@frozen
class Finding:
    title: str
    lines: list[str]
    alarm: bool = False
    small_print: str = ""


class SealCounts(NamedTuple):
    seals: int
    missing: int

    @classmethod
    def of(cls, reports: Sequence[SealReport]) -> "SealCounts":
        return cls(len(reports), sum(len(each.missing) for each in reports))


def finding(found: Testimony, held: Seen, played_on: bool) -> Finding | None:
    """`played_on` says that the ledger has grown since the witness's last alarm."""
    if found.back:
        return _back(found, held, played_on)
    if found.breach:
        return _alarm(found, found.breach, held)
    if found.inserted:
        title = f"A merge put {count(len(found.inserted), 'event')} before play that you had seen"
        return Finding(title, _inserted_lines(found.inserted))
    return None


def seal_notices(reports: Sequence[SealReport], before: SealCounts) -> Iterator[Finding]:
    now = SealCounts.of(reports)
    if now.missing > before.missing:
        more = now.missing - before.missing
        places = sorted(number for each in reports for number in each.missing_before)
        yield Finding(
            f"{count(more, 'sealed throw')} went missing",
            [
                f"Dice were thrown and not recorded, most lately just before @{places[-1]}.",
                "Ask the GM why. A crash or a restored backup does this, and so does throwing "
                "dice away.",
            ],
        )
    if now.seals > max(before.seals, 1):
        new = [each.number for each in reports[max(before.seals, 1) :]]
        yield Finding(
            "The dice were sealed again",
            [
                f"That was at {numbers(new, most=6)}. A throw that was discarded just before a "
                "new seal leaves no trace.",
                "Ask the GM why. A new machine or a merged copy needs one.",
            ],
        )


def _back(found: Testimony, held: Seen, played_on: bool) -> Finding:
    reach = max(each.number for each in found.back)
    title, lines = BACK, [f"The ledger again holds all that it saw up to @{reach}, unchanged."]
    if found.breach and played_on:
        title += ", but later play is gone"
        lines.append(
            f"Play had gone on in the other copy, to its @{held.pins[-1].number}. "
            "Ask the GM to merge that copy, if it should count."
        )
    if found.inserted:
        lines.append(f"A merge put {count(len(found.inserted), 'event')} before some of it.")
        lines += _inserted_lines(found.inserted)
    return Finding(title, lines)


def _inserted_lines(inserted: list[Inserted]) -> list[str]:
    listed = [f"@{each.number} {each.text} [entered by {each.by}]" for each in inserted]
    if len(listed) > MOST_INSERTED:
        listed = [*listed[:MOST_INSERTED], f"And {len(listed) - MOST_INSERTED:,} more."]
    why = "That is usual after a side session, but is also how play could be backdated."
    return [f"{why} Did these happen?", *listed]


def _alarm(found: Testimony, breach: Breach, held: Seen) -> Finding:
    seen, head = held.pins[-1], found.tip.number
    unchanged, changed = found.parting
    lines = [] if breach.verdict == "unproven" else [CAUSE]
    if breach.verdict == "unproven":
        title = "The ledger can no longer be verified"
        lines.append(
            f"Damage or a faulty merge hides whether all up to @{seen.number} is as it was."
        )
    elif changed:
        title = "The ledger was rewritten" + (", and cut short" if head < seen.number else "")
        if changed == unchanged + 1:
            lines.append(f"@{changed} was no longer as this device saw it.")
        else:
            after = f"after @{unchanged} and " if unchanged else ""
            lines.append(f"Something {after}at or before @{changed} was not as this device saw it.")
    elif unchanged == head:
        title = "The ledger was cut short"
    else:
        title = "The ledger was cut short, and may have been rewritten"
    if head < seen.number:
        lines.append(
            f"This device saw it reach @{seen.number}, and then found it ending at @{head}."
        )
    if held.receipt and breach.receipt_holds:
        lines.append(f"The receipt for @{held.receipt.number} still matched.")
    lines.append(WHAT_TO_DO)
    small_print = ""
    if held.receipt != seen:
        small_print = f"No audit had yet covered @{seen.number}, whose code was {seen.digest}."
    return Finding(title, lines, alarm=True, small_print=small_print)
