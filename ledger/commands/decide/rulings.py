"""Dispute, uphold, undo and redo."""

from ledger.commands.base import Name
from ledger.commands.decide.facts import take_back
from ledger.commands.decide.keeping import kept_rebirths
from ledger.commands.rulings import AcceptLooseEnds, Dispute, Redo, Undo, Uphold
from ledger.errors import Refusal
from ledger.events import Entry
from ledger.events.base import PlayBase
from ledger.events.moments import CharacterReborn
from ledger.events.party import CampaignStarted, NoteWritten
from ledger.events.play import Part
from ledger.events.rulings import (
    Accepted,
    CopyMerged,
    CopyPreferred,
    PlayCorrected,
    PlayDisputed,
    PlayMoved,
    PlayRedone,
    PlayUndone,
    PlayUpheld,
    ResultNarrated,
)
from ledger.replay.history import History
from ledger.replay.lookup import find_character
from ledger.replay.notes import doubtful_notes, keeping_key
from ledger.replay.state import Why
from ledger.rules.rulings import as_play, check_undo, held_down
from ledger.text import required, tidy


def dispute(history: History, command: Dispute) -> PlayDisputed:
    number = _standing(history, history.find(command.event), "disputed")
    return PlayDisputed(number, required(command.reason, "reason"))


def uphold(history: History, command: Uphold) -> PlayUpheld:
    loose, disputed = history.table.loose_ends, history.table.open_disputes
    targets = tuple(dict.fromkeys(map(history.find, command.events)))
    if not targets:
        raise Refusal("No event was named to uphold.", "The audit lists what is open.")
    of_notes = any(isinstance(history.entry(number).event, NoteWritten) for number in targets)
    notes = doubtful_notes(history) if of_notes else {}
    for number in targets:
        if (
            _standing(history, number, "upheld")
            not in loose.keys() | disputed.keys() | notes.keys()
        ):
            cause = f"@{number} is neither disputed nor a loose end."
            raise Refusal(cause, "The audit lists what is open.")
    accepted = tuple(Accepted(n, mismatch.key) for n in targets for mismatch in loose.get(n, ()))
    accepted += tuple(Accepted(n, keeping_key(notes[n])) for n in targets if n in notes)
    return PlayUpheld(targets, True, accepted, tidy(command.reason, "reason"))


def accept_loose_ends(history: History, command: AcceptLooseEnds) -> PlayUpheld:
    name = command.character
    character = None if name is None else find_character(history.table, name)
    accepted = tuple(
        Accepted(number, mismatch.key)
        for number, found in history.table.loose_ends.items()
        for mismatch in found
        if character is None or mismatch.character == character.number
    )
    if not accepted:
        cause = f"{character.name} has no loose ends." if character else "There are no loose ends."
        raise Refusal(cause, "To close a dispute, uphold it by number.")
    targets = tuple(dict.fromkeys(each.number for each in accepted))
    return PlayUpheld(targets, False, accepted, tidy(command.reason, "reason"))


def undo(history: History, command: Undo) -> PlayUndone:
    if command.event != "last" and command.character is not None:
        raise Refusal("An undo names an event or a character, not both.", "Leave one out.")
    if command.event == "last" and command.character is None and not command.since:
        _refuse_after_correction(history)
    last = _latest(history, command.character) if command.event == "last" else None
    number = history.find(command.event, last)
    check_undo(history.entry(number))
    # What has only fallen may be undone, so that it does not return with its cause.
    fall = history.table.down.get(number)
    if fall and fall.why is Why.UNDONE:
        raise held_down(number, history.table.down)
    later = _standing_after(history, number, command.keep_rebirth) if command.since else []
    kept = kept_rebirths(history, {number, *later}) if command.keep_rebirth else ()
    return PlayUndone((number, *later), tidy(command.reason, "reason"), kept)


def redo(history: History, command: Redo) -> PlayRedone:
    undos = history.table.undos
    if not undos and command.event == "last":
        raise Refusal("There is no undo to take back.", "The log lists past ones.")
    undo = _undo_of(history, history.find(command.event, last=max(undos, default=0)))
    return PlayRedone(undo, undos[undo], tidy(command.reason, "reason"))


def _standing(history: History, number: int, verb: str) -> int:
    as_play(history.entry(number), verb)
    if number in history.table.down:
        raise held_down(number, history.table.down)
    return number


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
        for entry in history.store.entries(
            min(place[0], *history.moves, history.head) - 1, history.head
        )
        if isinstance(entry.event, PlayBase)
        and not isinstance(entry.event, Part)
        and not (but_rebirths and isinstance(entry.event, CharacterReborn))
        and entry.number not in history.table.down
        and history.place(entry.number, entry) > place
    ]


def _undo_of(history: History, number: int) -> int:
    table = history.table
    if number in table.undos:
        return number
    fall = table.down.get(number)
    if fall is None:
        was_undo = isinstance(history.entry(number).event, PlayUndone)
        state = "has been taken back already" if was_undo else "is not undone"
        raise Refusal(f"@{number} {state}.", "The log lists the undos.")
    if fall.why is not Why.UNDONE:
        raise held_down(number, table.down)
    return fall.source


def _came_with_a_merge(history: History, first: Entry) -> bool:
    if isinstance(first.event, ResultNarrated):  # A merge may end by saying which of two holds.
        taken = history.entry(first.number - 1).merged
        if taken and history.entry(taken.merge).recorded == first.recorded:
            return True
    return bool(first.merged) or isinstance(first.event, CopyPreferred)


def _refuse_after_correction(history: History) -> None:
    """Whoever asks for an undo here means the correction, not the unrelated play before it."""
    first = history.entry(history.entry(history.head).command)
    while isinstance(first.event, CopyMerged) and not first.event.taken:
        first = history.entry(history.entry(first.number - 1).command)
    if _came_with_a_merge(history, first):
        cause = "The latest events came with a merge, which cannot be taken back as a whole."
        raise Refusal(cause, "To undo play, give its number.")
    if isinstance(first.event, PlayCorrected | PlayMoved):
        what = "move" if isinstance(first.event, PlayMoved) else "correction"
        raise Refusal(
            f"The latest event is the {what} @{first.number}, and rulings are not undone.",
            "To undo play, give its number.",
            take_back(history, first),
        )
