"""Notes that a ruling may have made untrue: those about a character, after the play it changed."""

import re
from collections.abc import Iterator

from ledger.model.events import Entry, Throw
from ledger.model.state import Why
from ledger.play.kinds import turned
from ledger.play.moments.events import CharacterReborn
from ledger.play.party.events import NoteWritten, cast_of
from ledger.replay.history import History, Place


def doubtful_notes(history: History, since: int = 0) -> dict[int, int]:
    """Each with the latest such ruling after `since`, until it is kept, reworded or undone."""
    table = history.table
    changes, moves = list(_changes(history, since)), list(_moves(history, since))
    first = min((place[0] for _, place, _ in changes), default=history.head)
    doubtful = {}
    for stored in history.entries_from(first):
        number = stored.number
        if not isinstance(stored.event, NoteWritten) or number in table.left_out:
            continue
        about, place = cast_of(history.current(stored)), history.place(number, stored)
        rulings = [ruling for who, at, ruling in changes if who in about and at < place]
        rulings += (
            ruling
            for who, moved, ruling in moves
            if who in about and _was_moved_past(history, moved, stored)
        )
        ruling = max(rulings, default=0)
        written = max((number, *table.corrections.get(number, ())))
        if ruling > written and keeping_key(ruling) not in table.accepted.get(number, ()):
            doubtful[number] = ruling
    return doubtful


def keeping_key(ruling: int) -> str:
    """Stored by the uphold that keeps a note, so its spelling is part of the file format."""
    return f"note:{ruling}"


def ruling_in(key: str) -> int | None:
    """The way back from a `keeping_key`. None for any other key."""
    found = re.fullmatch("note:([0-9]{1,15})", key)
    return int(found[1]) if found else None


def _changes(history: History, since: int) -> Iterator[tuple[int, Place, int]]:
    """Whose story a ruling changed, where, and its number."""
    table = history.table
    for number, (why, undo) in table.left_out.items():
        if why is Why.UNDONE and undo > since:
            entry = history.current(history.entry(number))
            if isinstance(entry.event, Throw | CharacterReborn):
                yield entry.event.character, history.place(number, entry), undo
    for number, rulings in table.corrections.items():
        if rulings[-1] > since:
            first, *_, now = history.versions(history.entry(number))
            if turned(first.event, now.event):
                for character in {*cast_of(first), *cast_of(now)}:
                    yield character, history.place(number, now), rulings[-1]


def _moves(history: History, since: int) -> Iterator[tuple[int, int, int]]:
    """Whose throw or rebirth was moved, its number, and its latest move's."""
    for number, moves in history.moves.items():
        ruling, _ = moves[-1]
        stored = history.store.entry(number)
        if stored and ruling > since and number not in history.table.left_out:
            play = history.current(stored).event
            if isinstance(play, Throw | CharacterReborn):
                yield play.character, number, ruling


def _was_moved_past(history: History, play: int, note: Entry) -> bool:
    """Did the note follow the play when it was given its place, and does it now come first?"""
    its_place = history.place(note.number, note)
    if play > note.number or history.place(play) < its_place:
        return False
    placed = max([note.number, *(move for move, _ in history.moves.get(note.number, ()))])
    return history.place(play, when=placed) < its_place
