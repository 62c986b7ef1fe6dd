"""Undo and redo."""

from ledger.model.commands import Name
from ledger.model.errors import Refusal
from ledger.model.events import Entry, Part, Play
from ledger.model.state import Why
from ledger.model.text import tidy
from ledger.play.moments.events import CharacterReborn
from ledger.play.party.events import CampaignStarted
from ledger.replay.history import History
from ledger.replay.lookup import find_character
from ledger.rulings.commands import Redo, Undo
from ledger.rulings.decide.facts import take_back
from ledger.rulings.decide.keep import kept_rebirths
from ledger.rulings.events import (
    CopyMerged,
    CopyPreferred,
    PlayCorrected,
    PlayMoved,
    PlayRedone,
    PlayUndone,
)
from ledger.rulings.rules import as_play, check_undo, does_not_stand
from ledger.sealing.events import DiceSealed


def undo(history: History, command: Undo) -> PlayUndone:
    if command.event != "last" and command.character is not None:
        raise Refusal("An undo names an event or a character, not both.", "Leave one out.")
    if command.event == "last" and command.character is None and not command.since:
        _refuse_after_correction(history)
    last = _latest(history, command.character) if command.event == "last" else None
    number = history.find(command.event, last)
    check_undo(history.entry(number))
    # What has only fallen may be undone, so that it does not return with its cause.
    fall = history.table.left_out.get(number)
    if fall and fall.why is Why.UNDONE:
        raise does_not_stand(number, history.table.left_out)
    later = _standing_after(history, number, command.keep_rebirth) if command.since else []
    kept = kept_rebirths(history, {number, *later}) if command.keep_rebirth else ()
    return PlayUndone((number, *later), tidy(command.reason, "reason"), kept)


def redo(history: History, command: Redo) -> PlayRedone:
    undos = history.table.undos
    if not undos and command.event == "last":
        raise Refusal("There is no undo to take back.", "The log lists past ones.")
    undo = _undo_of(history, history.find(command.event, last=max(undos, default=0)))
    return PlayRedone(undo, undos[undo], tidy(command.reason, "reason"))


def _latest(history: History, name: Name | None) -> int:
    """The latest play that stands: of one character, or of all."""
    character = None if name is None else find_character(history.table, name)
    for entry in history.standing_play():
        play = as_play(entry, "undone")
        if isinstance(play, CampaignStarted):
            break
        if character is None or character.number in (entry.number, *play.owners):
            return entry.number
    raise Refusal("No play stands that could be undone.", "The log shows what has happened.")


def _standing_after(history: History, number: int, but_rebirths: bool) -> list[int]:
    place = history.place(number)
    return [
        entry.number
        for entry in history.entries_from(place[0])
        if isinstance(entry.event, Play)
        and not isinstance(entry.event, Part)
        and not (but_rebirths and isinstance(entry.event, CharacterReborn))
        and entry.number not in history.table.left_out
        and history.place(entry.number, entry) > place
    ]


def _undo_of(history: History, number: int) -> int:
    table = history.table
    if number in table.undos:
        return number
    fall = table.left_out.get(number)
    if fall is None:
        was_undo = isinstance(history.entry(number).event, PlayUndone)
        state = "has been taken back already" if was_undo else "is not undone"
        raise Refusal(f"@{number} {state}.", "The log lists the undos.")
    if fall.why is not Why.UNDONE:
        raise does_not_stand(number, table.left_out)
    return fall.source


def _refuse_after_correction(history: History) -> None:
    """Whoever asks for an undo here means the correction, not the unrelated play before it."""
    first = history.entry(history.entry(history.head).command)
    while _leaves_the_story_alone(first):
        first = history.entry(history.entry(first.number - 1).command)
    if first.merged or isinstance(first.event, CopyPreferred):
        cause = "The latest events came with a merge, which cannot be taken back as a whole."
        raise Refusal(cause, "To undo play, give its number.")
    if isinstance(first.event, PlayCorrected | PlayMoved):
        what = "move" if isinstance(first.event, PlayMoved) else "correction"
        raise Refusal(
            f"The latest event is the {what} @{first.number}, and rulings are not undone.",
            "To undo play, give its number.",
            take_back(history, first),
        )


def _leaves_the_story_alone(entry: Entry) -> bool:
    if isinstance(entry.event, CopyMerged):
        return not entry.event.taken
    return isinstance(entry.event, DiceSealed) and not entry.merged
