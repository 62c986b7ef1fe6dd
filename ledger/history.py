"""A read-only view of a campaign up to one event. Every projection starts from one."""

import re
import sys
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple, Protocol

from ledger.errors import Refusal
from ledger.events import Entry
from ledger.events.base import PlayBase
from ledger.events.play import Part
from ledger.events.rulings import PlayCorrected
from ledger.state import Table
from ledger.story import Revisions, amended, evolve, hugs_its_roll, note_ruling, reach, story

Place = tuple[int, ...]
"""Sorts in story order: an event's number, or for a late entry its anchor's place and its own."""

END = sys.maxsize


class Snapshot(NamedTuple):
    through: int
    """The table holds the story up to this event, and the late entries that follow it."""
    head: int
    """The rulings up to this event are in it."""
    table: Table


class Source(Protocol):
    """Where entries come from. Ranges run from just after `start` up to and including `end`."""

    def entries(self, start: int, end: int) -> Iterator[Entry]: ...

    def revisions(self, start: int, end: int) -> Iterator[Entry]:
        """At least the undos, redos, corrections and late entries."""

    def entry(self, number: int) -> Entry | None: ...

    def snapshot(self, head: int, before: int) -> Snapshot | None:
        """One that was made by `head`, and stops short of `before`."""


class History:
    def __init__(self, source: Source, head: int, stop: Place = (END,)) -> None:
        self.source = source
        self.head = head
        """Later events are ignored, rulings included."""
        self.stop = stop
        """Play from this place on is left out."""
        self._places: dict[int, Place] = {}

    @cached_property
    def table(self) -> Table:
        """The table at the end of the story."""
        start, table = self.resume(self.stop[0])
        self.advance(table, start, self.head)
        return table

    def replay(self, table: Table, start: int = 0, through: int = END) -> Iterator[Entry]:
        """Fold the story into `table`, yielding each entry just after it has been folded.

        Entries that are down are yielded too: `table.down` says which, and why.
        """
        revisions = Revisions.of(self.source.revisions(start, self.head))
        edge = self.stop[0]
        for entry in story(self.source.entries(start, min(through, self.head)), revisions):
            if entry.number < edge or self.place(entry.number, entry) < self.stop:
                evolve(table, entry, revisions)
                yield entry
            elif not isinstance(entry.event, PlayBase):
                note_ruling(table, entry.number, entry.event)

    def advance(self, table: Table, start: int, through: int) -> None:
        for _ in self.replay(table, start, through):
            pass

    def resume(self, before: int = END) -> tuple[int, Table]:
        """Where a replay may begin: at a snapshot that still holds, else at the beginning."""
        snapshot = self.source.snapshot(self.head, before)
        if snapshot and not self.reaches(snapshot.head, snapshot.through):
            return snapshot.through, snapshot.table
        return 0, Table()

    def reaches(self, since: int, through: int) -> bool:
        """Does anything stored after `since` change the story at or before `through`?"""
        return any(
            self.place(target)[0] <= through
            for entry in self.source.revisions(since, self.head)
            for target in reach(entry)
        )

    def table_before(self, place: Place) -> Table:
        """The table in today's story, just before a place."""
        start, table = self.resume(place[0])
        History(self.source, self.head, place).advance(table, start, place[0])
        return table

    def at(self, number: int, corrected: bool = False) -> "History":
        """What the table saw after the command that stored an event, or today's story up to it."""
        command = self.entry(number).command
        last = number
        while last < self.head and (entry := self.source.entry(last + 1)):
            if entry.command != command:
                break
            last += 1
        if not corrected:
            return History(self.source, last)
        return History(self.source, self.head, (*max(self.place(number), self.place(last)), 1))

    def place(self, number: int, entry: Entry | None = None) -> Place:
        entry = entry or self.source.entry(number)
        path: list[int] = []
        while entry and entry.after is not None and entry.number not in self._places:
            path.append(0 if hugs_its_roll(entry) else entry.number)
            number, entry = entry.after, self.source.entry(entry.after)
        place = (*self._places.get(number, (number,)), *reversed(path))
        if path and path[0]:
            self._places[path[0]] = place
        return place

    def entry(self, number: int) -> Entry:
        """An entry as it was stored."""
        entry = self.source.entry(number) if 1 <= number <= self.head else None
        if entry is None:
            raise Refusal(
                f"There is no event @{number}.",
                f"Events run from @1 to @{self.head}: see `moth log`.",
            )
        return entry

    def versions(self, entry: Entry) -> list[Entry]:
        """An entry as it was stored, then as it stood after each correction."""
        rulings = (self.source.entry(n) for n in self.table.corrections.get(entry.number, ()))
        events = (ruling.event for ruling in rulings if ruling)
        return [entry, *(amended(entry, e) for e in events if isinstance(e, PlayCorrected))]

    def current(self, entry: Entry) -> Entry:
        return self.versions(entry)[-1] if entry.number in self.table.corrections else entry

    def backwards(self) -> Iterator[Entry]:
        end, size = self.head, 32
        while end > 0:
            yield from reversed(list(self.source.entries(max(end - size, 0), end)))
            end, size = end - size, min(size * 2, 4096)

    def standing_play(self) -> Iterator[Entry]:
        """Newest first, without moments and the other parts of a whole."""
        for entry in self.backwards():
            event = entry.event
            whole = isinstance(event, PlayBase) and not isinstance(event, Part)
            if whole and entry.number not in self.table.down:
                yield self.current(entry)

    def number(self, typed: str, last: int | None = None) -> int:
        """Read 12, @12 or last. Unless told otherwise, last is the latest play that stands."""
        word = typed.strip().lower()
        if word == "last":
            return last or next(self.standing_play()).number
        if not re.fullmatch("@?[0-9]{1,15}", word):
            raise Refusal(f'"{typed}" is not an event number.', "Write it as 12, @12 or last.")
        return self.entry(int(word.lstrip("@"))).number
