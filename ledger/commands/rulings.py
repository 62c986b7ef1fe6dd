"""Dispute, uphold, undo and redo."""

from collections.abc import Sequence

from ledger.commands.take_back import take_back
from ledger.commands.turn import find_character
from ledger.errors import Refusal
from ledger.events import Entry, Event
from ledger.events.base import PlayBase
from ledger.events.party import CampaignStarted
from ledger.events.play import Part
from ledger.events.rulings import (
    Accepted,
    PlayCorrected,
    PlayDisputed,
    PlayRedone,
    PlayUndone,
    PlayUpheld,
)
from ledger.history import History
from ledger.rules.rulings import as_play, check_undo, held_down
from ledger.state import Why
from ledger.text import required, tidy


def dispute(history: History, number: int, reason: str) -> list[Event]:
    as_play(history.entry(number), "disputed")
    if number in history.table.down:
        raise held_down(number, history.table.down)
    return [PlayDisputed(number, required(reason, "reason"))]


def uphold(history: History, numbers: Sequence[int], reason: str = "") -> list[Event]:
    table = history.table
    loose, disputed = table.loose_ends, table.open_disputes
    targets = tuple(dict.fromkeys(numbers))
    for number in targets:
        as_play(history.entry(number), "upheld")
        if number in table.down:
            raise held_down(number, table.down)
        if number not in loose and number not in disputed:
            raise Refusal(
                f"@{number} is neither disputed nor a loose end.",
                "`moth audit` lists what is open.",
            )
    accepted = tuple(Accepted(n, mismatch.key) for n in targets for mismatch in loose.get(n, ()))
    return [PlayUpheld(targets, True, accepted, tidy(reason, "reason"))]


def uphold_loose_ends(history: History, name: str | None = None, reason: str = "") -> list[Event]:
    """Accept the loose ends on one sheet, or on all. Disputes stay open."""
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
    return [PlayUpheld(targets, False, accepted, tidy(reason, "reason"))]


def undo(history: History, number: int, reason: str = "") -> list[Event]:
    _check_strike(history, number)
    return [PlayUndone((number,), tidy(reason, "reason"))]


def undo_latest(history: History, name: str | None = None, reason: str = "") -> list[Event]:
    """Strike the latest play that stands: of one character, or of all."""
    character = None if name is None else find_character(history.table, name)
    if character is None:
        _refuse_after_correction(history)
    for entry in history.standing_play():
        play = as_play(entry, "undone")
        if isinstance(play, CampaignStarted):
            break
        if character is None or character.number in (entry.number, *play.owners):
            return undo(history, entry.number, reason)
    raise Refusal("No play stands that could be undone.", "`moth log` shows what has happened.")


def undo_since(history: History, number: int, reason: str = "") -> list[Event]:
    _check_strike(history, number)
    place = history.place(number)
    later = [
        entry.number
        for entry in history.source.entries(place[0], history.head)
        if isinstance(entry.event, PlayBase)
        and not isinstance(entry.event, Part)
        and entry.number not in history.table.down
        and history.place(entry.number, entry) > place
    ]
    return [PlayUndone((number, *later), tidy(reason, "reason"))]


def redo(history: History, number: int | None = None, reason: str = "") -> list[Event]:
    undos = history.table.undos
    if not undos and number is None:
        raise Refusal("There is no undo to take back.", "`moth log --type undo` lists past ones.")
    undo = max(undos) if number is None else _undo_of(history, number)
    return [PlayRedone(undo, undos[undo], tidy(reason, "reason"))]


def _undo_of(history: History, number: int) -> int:
    table = history.table
    if number in table.undos:
        return number
    event = history.entry(number).event
    fall = table.down.get(number)
    if fall is None:
        state = "has been taken back already" if isinstance(event, PlayUndone) else "is not undone"
        raise Refusal(f"@{number} {state}.", "`moth log --type undo` lists the undos.")
    if fall.why is not Why.UNDONE:
        raise held_down(number, table.down)
    return fall.source


def _check_strike(history: History, number: int) -> None:
    """What has only fallen may be undone, so that it stays down."""
    check_undo(history.entry(number))
    fall = history.table.down.get(number)
    if fall and fall.why is Why.UNDONE:
        raise held_down(number, history.table.down)


def _refuse_after_correction(history: History) -> None:
    """Whoever types undo here means the correction, not the unrelated play before it."""
    first: Entry = history.entry(history.entry(history.head).command)
    if isinstance(first.event, PlayCorrected):
        raise Refusal(
            f"The latest event is the correction @{first.number}, and rulings are not undone.",
            f"To take it back: `{take_back(history, first.number)}`. "
            "To strike play, give its number.",
        )
