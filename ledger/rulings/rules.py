"""What may be ruled on. Checked before a ruling is stored, and again by the audit."""

from ledger.model.commands import Remedy
from ledger.model.errors import Refusal
from ledger.model.events import Action, Entry, Part, Play
from ledger.model.state import Fall, Why
from ledger.model.text import numbers
from ledger.play.moments.events import CharacterDied, MomentNoted
from ledger.play.party.events import CampaignStarted, EventLost
from ledger.rulings.commands import Correct, Redo, Undo
from ledger.rulings.events import PlayCorrected, PlayMoved, PlayRedone, PlayUndone
from ledger.sealing.events import DiceSealed


def as_play(entry: Entry, verb: str) -> Play:
    event = entry.event
    if isinstance(event, Play):
        return event
    if isinstance(event, DiceSealed):
        cause = f"@{entry.number} is a seal, and only play can be {verb}."
        raise Refusal(cause, "A seal holds until the dice are sealed again.")
    remedies = []
    if isinstance(event, PlayUndone):
        remedies.append(Remedy("Take the undo back", Redo(entry.number)))
    elif isinstance(event, PlayRedone):
        remedies.append(Remedy("Undo the play again", Undo(event.targets[0])))
    step = "Name the play that it is about."
    if event.targets:
        step = f"Name the play that it is about, which is {numbers(event.targets, most=3)}."
    if isinstance(event, PlayMoved):
        step = f"To take it back, move @{event.target} again."
    if isinstance(event, PlayCorrected):
        step = f"To take it back, correct @{event.target} to its old values."
    raise Refusal(f"@{entry.number} is a ruling, and only play can be {verb}.", step, remedies)


def check_undo(entry: Entry) -> None:
    play = as_play(entry, "undone")
    if isinstance(play, EventLost):
        raise does_not_stand(entry.number, {entry.number: Fall(Why.LOST, entry.number)})
    if not isinstance(play, CampaignStarted | Part):
        return
    reword = Remedy("Reword it", Correct(entry.number), "text")
    if isinstance(play, CampaignStarted):
        step = "Reword it, or begin another ledger."
        raise Refusal("The campaign's start cannot be undone.", step, [reword])
    part, whole = ("moment", "roll") if isinstance(play, MomentNoted) else ("entry", "joining")
    raise Refusal(
        f"The {part} @{entry.number} cannot be undone apart from its {whole}, @{play.whole}.",
        f"Undo the {whole}, or reword this.",
        [Remedy(f"Undo the {whole}", Undo(play.whole)), reword],
    )


def same_play(before: Play, after: Play) -> bool:
    """A correction never changes what play follows from, and only a throw changes hands."""
    may_change_hands = isinstance(before, Action | MomentNoted)
    return (
        type(before) is type(after)
        and (before.owners == after.owners or may_change_hands)
        and (before.cause == after.cause or isinstance(before, CharacterDied))
        and getattr(before, "identity", None) == getattr(after, "identity", None)
    )


def does_not_stand(number: int, left_out: dict[int, Fall]) -> Refusal:
    """Why an event does not stand, and how to bring it back."""
    why, source = left_out[number]
    if why is Why.UNDONE:
        back = Remedy(f"Bring @{number} back", Redo(number))
        return Refusal(f"@{number} is undone, by @{source}.", "A redo brings it back.", [back])
    if why is Why.LOST:
        return Refusal(f"@{number} was lost to damage.", "Enter it again, as a late entry.")
    if why is Why.CAUSE_CHANGED:
        cause = f"@{number} has fallen, because @{source} was corrected."
        return Refusal(cause, f"It returns if @{source} is corrected back.")
    remedies = does_not_stand(source, left_out).remedies
    return Refusal(f"@{number} has fallen with @{source}.", f"It returns with @{source}.", remedies)
