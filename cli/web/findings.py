"""What a witness has found, worded for a player.

A browser keeps it, so it must stay true. What to do about it changes, and is in findings.js.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import frozen

from ledger.model.text import count, numbers
from ledger.proof.seals import SealReport
from projections.auditing.receipt_checks import Inserted
from projections.auditing.witness import Breach, Seen, Testimony

MOST_INSERTED = 20
CAUSE = "An old backup or another copy was put in the ledger's place, or its file was edited."


@frozen
class Finding:
    title: str
    lines: list[str]
    alarm: bool = False
    """The ledger no longer holds the tip that the witness held."""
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
    lines = [f"The ledger again holds all that this device saw up to @{reach}, unchanged."]
    if found.inserted:
        lines.append(f"A merge put {count(len(found.inserted), 'event')} before some of it.")
        lines += _inserted_lines(found.inserted)
    if found.breach and played_on:
        lines.append(
            f"While that was missing, this device saw other play, up to @{held.pins[-1].number}. "
            "Some or all of the other play is now gone."
        )
        title = "The missing play is back, but other play is gone"
        return Finding(title, lines, alarm=True, small_print=_unaudited(held))
    if found.breach:
        lines.append("The version that raised the alarm is gone, with any play that only it had.")
    return Finding("What this device saw is back", lines)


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
        lines.append(f"An older receipt, for @{held.receipt.number}, still matched.")
    return Finding(title, lines, alarm=True, small_print=_unaudited(held))


def _unaudited(held: Seen) -> str:
    seen = held.pins[-1]
    if seen == held.receipt:
        return ""
    return f"No audit had yet covered @{seen.number}, so its receipt shows only that it was there."
