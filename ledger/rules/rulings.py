"""What may be ruled on. Checked before a ruling is stored, and again by the audit."""

from ledger.errors import Refusal
from ledger.events import Entry
from ledger.events.base import PlayBase
from ledger.events.moments import MomentNoted
from ledger.events.party import CampaignStarted
from ledger.events.play import Part, Play, whole_of
from ledger.events.rulings import PlayCorrected, PlayRedone, PlayUndone
from ledger.state import Fall, Why


def as_play(entry: Entry, verb: str) -> Play:
    event = entry.event
    if isinstance(event, PlayBase):
        return event
    if isinstance(event, PlayUndone):
        step = f"To take it back, use `moth redo {entry.number}`."
    elif isinstance(event, PlayRedone):
        step = f"To strike the play again, use `moth undo {event.targets[0]}`."
    elif isinstance(event, PlayCorrected):
        step = f"Correct it back: `moth show {event.target}` has the old values."
    else:
        step = "Name the play that it is about."
    raise Refusal(f"@{entry.number} is a ruling, and only play can be {verb}.", step)


def check_undo(entry: Entry) -> None:
    play = as_play(entry, "undone")
    if isinstance(play, CampaignStarted):
        raise Refusal(
            "The campaign's start cannot be undone.",
            "Reword it with `moth correct 1 --text`, or begin another ledger with `moth init`.",
        )
    if isinstance(play, Part):
        whole = "roll" if isinstance(play, MomentNoted) else "joining"
        raise Refusal(
            f"@{entry.number} cannot be undone apart from its {whole}, @{whole_of(play)}.",
            f"Undo @{whole_of(play)}, or reword this with `moth correct {entry.number} --text`.",
        )


def same_play(before: Play, after: Play) -> bool:
    """A correction changes facts, never whose play it is or what it follows from."""
    return (
        type(before) is type(after)
        and before.owners == after.owners
        and (before.cause == after.cause or before.TAG == "death")
        and getattr(before, "identity", None) == getattr(after, "identity", None)
    )


def held_down(number: int, down: dict[int, Fall]) -> Refusal:
    """Why an event is down, and how to raise it."""
    why, source = down[number]
    if why is Why.UNDONE:
        return Refusal(
            f"@{number} is undone, by @{source}.", f"`moth redo {number}` brings it back."
        )
    if why is Why.CAUSE_CHANGED:
        cause = f"@{number} has fallen, because @{source} was corrected to another outcome."
        return Refusal(cause, f"It returns if @{source} is corrected back.")
    return Refusal(f"@{number} has fallen with @{source}.", held_down(source, down).next_step)
