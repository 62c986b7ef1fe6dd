"""Disputing play, and letting it stand."""

from ledger.model.commands import Name, Number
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
    targets = _named(history, command.events)
    if not targets:
        raise Refusal("No event was named to uphold.", "The audit lists what is open.")
    accepted = _open_on(history, targets)
    loose = {each.number for each in accepted}
    for number in targets:
        if number not in loose and number not in history.table.open_disputes:
            cause = f"@{number} is neither disputed nor a loose end."
            raise Refusal(cause, "The audit lists what is open.")
    reason = tidy(command.reason, "reason")
    return PlayUpheld(targets, closes_disputes=True, accepted=accepted, reason=reason)


def accept_loose_ends(history: History, command: AcceptLooseEnds) -> PlayUpheld:
    if command.events and command.character is not None:
        raise Refusal("Loose ends are named by events or by a character.", "Leave one out.")
    if command.events:
        accepted = _of_events(history, _named(history, command.events))
    else:
        accepted = _of_a_sheet(history, command.character)
    targets = tuple(dict.fromkeys(each.number for each in accepted))
    reason = tidy(command.reason, "reason")
    return PlayUpheld(targets, closes_disputes=False, accepted=accepted, reason=reason)


def _named(history: History, events: tuple[Number, ...]) -> tuple[int, ...]:
    numbers = dict.fromkeys(map(history.find, events))
    return tuple(_standing(history, number, "upheld") for number in numbers)


def _open_on(history: History, targets: tuple[int, ...]) -> tuple[Accepted, ...]:
    """Their loose ends, and those of them that are notes which a ruling has put in doubt."""
    loose = history.table.loose_ends
    accepted = [Accepted(n, mismatch.key) for n in targets for mismatch in loose.get(n, ())]
    if any(isinstance(history.entry(number).event, NoteWritten) for number in targets):
        notes = doubtful_notes(history)
        accepted += (Accepted(n, keeping_key(notes[n])) for n in targets if n in notes)
    return tuple(accepted)


def _of_events(history: History, targets: tuple[int, ...]) -> tuple[Accepted, ...]:
    accepted = _open_on(history, targets)
    if sound := sorted(set(targets) - {each.number for each in accepted}):
        raise Refusal(f"@{sound[0]} is no loose end.", "The audit lists what is open.")
    return accepted


def _of_a_sheet(history: History, name: Name | None) -> tuple[Accepted, ...]:
    """Or of every sheet, if none is named."""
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
    return accepted


def _standing(history: History, number: int, verb: str) -> int:
    as_play(history.entry(number), verb)
    if number in history.table.left_out:
        raise does_not_stand(number, history.table.left_out)
    return number
