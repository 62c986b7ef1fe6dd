"""Events are frozen facts in the past tense. They refer to things by event number."""

from typing import NamedTuple

from ledger.model.events import PlayBase
from ledger.play.party.events import CharacterJoined
from ledger.play.unions import Play
from ledger.rulings.events import Ruling

Event = Play | Ruling


class MergedFrom(NamedTuple):
    hash: str
    """In the copy that first stored it. Every copy knows the event by this."""
    number: int
    """In the copy that it was taken from."""
    merge: int


class Entry(NamedTuple):
    """An event in the ledger. A tuple, since a replay makes one for every event."""

    number: int
    event: Event
    command: int
    """The number of the first event that the same command stored."""
    recorded: str
    """When it was stored: ISO 8601, in UTC."""
    by: str
    on: str | None = None
    """The day it was played, if one was given."""
    after: int | None = None
    """For a late entry, the event that it follows in the story."""
    origin: str | None = None
    """On the first event from a journal or spreadsheet, that file's fingerprint."""
    ahead: bool = False
    """A late entry that goes ahead of those which follow the same event."""
    merged: MergedFrom | None = None
    request: str | None = None
    """On a command's first event, the digest by which its request is known if it comes again."""


def cast_of(entry: Entry) -> tuple[int, ...]:
    """Every character that play concerns. A character is known by their joining's number."""
    if isinstance(entry.event, CharacterJoined):
        return (entry.number,)
    return entry.event.cast if isinstance(entry.event, PlayBase) else ()
