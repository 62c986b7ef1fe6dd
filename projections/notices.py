"""What is legal, but often a slip, and so is pointed out when it is entered."""

from collections.abc import Iterator

from ledger.model.text import numbers
from ledger.play.moments.events import CharacterDied, FateTempted
from ledger.replay.lookup import current_event
from ledger.replay.sessions import Calendar, local_time
from ledger.results import Result
from ledger.rulings.events import PlayCorrected
from ledger.sealing.commands import Seal
from ledger.sealing.events import DiceSealed
from ledger.sealing.spent import links_skipped
from projections.wording.facts import only_marks_as_played
from projections.wording.seals import WHY_MISSING, not_in_this_ledger


def notices(result: Result) -> list[str]:
    return [
        *_future_days(result),
        *_old_miss(result),
        *_needless_as_played(result),
        *_about_seals(result),
        *_missing_throws(result),
    ]


def _future_days(result: Result) -> Iterator[str]:
    ahead: dict[int, str] = {}
    for entry in result.entries:
        corrected = entry.event.on if isinstance(entry.event, PlayCorrected) else None
        day = max(entry.on or "", corrected or "")
        if day and day > local_time(entry.recorded)[:10]:
            ahead[entry.number] = day
    if ahead:
        yield f"{max(ahead.values())} is in the future. Check the date of {numbers(ahead, most=4)}."


def _old_miss(result: Result) -> Iterator[str]:
    """Only for a death given by itself: a file says what happened, whenever it was."""
    if not result.entries or len(result.entries) > 2:
        return
    history, entry = result.history, result.entries[0]
    if isinstance(entry.event, CharacterDied) and (miss := entry.event.miss):
        calendar, roll = Calendar(history), current_event(history, miss)
        then = calendar.session_of(history.entry(miss))
        if then != calendar.session_of(entry) and isinstance(roll, FateTempted):
            when = f"in session {then}" if then else "before the first session"
            yield f'This death is from an old miss: @{miss}, "{roll.action}", {when}.'


def _needless_as_played(result: Result) -> Iterator[str]:
    if len(result.entries) != 1 or not isinstance(ruling := result.entries[0].event, PlayCorrected):
        return
    history = result.history
    if only_marks_as_played(history, result.entries[0]):
        if ruling.target in history.table.loose_ends:
            yield f"@{ruling.target} is still a loose end. To let it stand, uphold it."
        else:
            yield (
                f"@{ruling.target} did not need marking as played. "
                "To close a dispute and let play stand, uphold it."
            )


def _about_seals(result: Result) -> Iterator[str]:
    if not any(isinstance(entry.event, DiceSealed) for entry in result.entries):
        return
    earlier, now = result.change.before.table.seal, result.history.table.seal
    if isinstance(result.command, Seal):
        if earlier:
            yield (
                f"The dice were sealed already, at @{earlier.number}. Sealing again is normal at a "
                "handover to another machine. The audit counts the seals, since a discarded throw "
                "cannot be seen after a new one, so tell the table why."
            )
    elif now is None:
        yield "The other copy's seal does not hold here. Seal the dice again in this one."
    elif now == earlier:
        yield f"The other copy's seal does not hold here. The dice stay under @{now.number}."
    else:
        yield (
            f"The other copy's seal, @{now.number}, now holds here. If it was made on another "
            "machine, seal again before the next throw. That is normal at a handover."
        )


def _missing_throws(result: Result) -> Iterator[str]:
    if result.change.merging:  # It throws nothing.
        return
    if missing := links_skipped(result.change.before, result.entries):
        yield f"Before this throw, {not_in_this_ledger(missing)}, as the audit shows. {WHY_MISSING}"
