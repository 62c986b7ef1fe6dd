"""What the projections that follow a replay have in common."""

from collections.abc import Iterator

from ledger.model.commands import Name
from ledger.model.events import CharacterPlay, Entry, Play
from ledger.model.state import Character, Table
from ledger.play.party.events import cast_of
from ledger.replay.history import History
from ledger.replay.lookup import find_character


def standing(history: History, table: Table) -> Iterator[Entry]:
    """Replay from the first event, yielding the play that took effect."""
    for entry in history.replay(table):
        number = entry.number
        if isinstance(entry.event, Play) and not (
            number in table.left_out or number in table.impossible
        ):
            yield entry


def following(history: History, name: Name) -> Iterator[tuple[Entry, Character]]:
    """The standing play that concerns one character, each with their sheet just after it."""
    table, character = Table(), find_character(history.table, name).number
    for entry in standing(history, table):
        if character in table.characters and character in cast_of(entry):
            yield entry, table.characters[character]


def concerned(history: History, entry: Entry) -> set[int]:
    """The characters that play concerns, or that a ruling's targets do."""
    if isinstance(entry.event, Play):
        return set(cast_of(entry))
    found: set[int] = set()
    for target in filter(None, map(history.store.entry, entry.event.targets)):
        versions = history.versions(target)
        found.update(cast_of(versions[-1]))
        # A throw that changed hands also concerns those whom it was taken from.
        found.update(v.event.character for v in versions if isinstance(v.event, CharacterPlay))
    return found
