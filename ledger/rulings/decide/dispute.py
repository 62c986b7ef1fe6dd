"""Disputing play, and letting it stand."""

from ledger.model.errors import Refusal
from ledger.model.text import required, tidy
from ledger.play.party.events import NoteWritten
from ledger.replay.history import History
from ledger.replay.lookup import find_character
from ledger.replay.notes import doubtful_notes, keeping_key
from ledger.rulings.commands import AcceptLooseEnds, Dispute, Uphold
from ledger.rulings.events import Accepted, PlayDisputed, PlayUpheld
from ledger.rulings.rules import as_play, does_not_stand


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
        _standing(history, number, "upheld")
        if not (number in loose or number in disputed or number in notes):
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


def _standing(history: History, number: int, verb: str) -> int:
    as_play(history.entry(number), verb)
    if number in history.table.left_out:
        raise does_not_stand(number, history.table.left_out)
    return number
