"""A read-only view of a campaign up to one event. Every projection starts from one."""

import sys
from collections.abc import Iterator
from typing import NamedTuple, Protocol

from ledger.model.arguments import checked
from ledger.model.commands import Number
from ledger.model.errors import Refusal
from ledger.model.events import Entry, Part, Play
from ledger.model.state import Table
from ledger.replay.revisions import Revisions, amended, is_earned_moment, moved_by, narrated, reach
from ledger.replay.story import evolve, note_ruling, story
from ledger.rulings.events import PlayCorrected, PlayMoved, ResultNarrated

Place = tuple[int, ...]
"""Sorts in story order: an event's number, or the place that it follows and one step more."""

END = sys.maxsize
_PART = -END
"""The step to a part, which nothing comes before. Moves step by minus their number, so that the
latest is first, and late entries by their number."""


class Snapshot(NamedTuple):
    through: int
    """The table holds the story up to this event, and the late entries that follow it."""
    head: int
    """The rulings up to this event are in it."""
    table: Table


class EventStore(Protocol):
    """Where entries come from. Ranges run from just after `start` up to and including `end`."""

    def entries(self, start: int, end: int) -> Iterator[Entry]: ...

    def revisions(self, start: int, end: int) -> Iterator[Entry]:
        """At least the undos, redos, corrections, moves, late entries and gaps."""

    def moves(self, end: int) -> Iterator[Entry]: ...

    def entry(self, number: int) -> Entry | None: ...

    def snapshot(self, head: int, before: int) -> Snapshot | None:
        """One that was made by `head`, and stops short of `before`."""


class History:
    """The campaign up to one event. It never changes: later events make a new one."""

    def __init__(
        self,
        store: EventStore,
        head: int,
        stop: Place = (END,),
        table: Table | None = None,
        until: int = 0,
    ) -> None:
        self.store = store
        self.head = head
        """Later events are ignored, rulings included."""
        self.stop = stop
        """Play from this place on is left out."""
        self.until = until
        """The event that it stops after, if it is today's story up to one."""
        self._table = table
        self._rulings: dict[int, Entry | None] = {}
        self._places: dict[int, Place] = {}
        self._moves: dict[int, list[tuple[int, PlayMoved]]] | None = None

    @property
    def table(self) -> Table:
        """The table at the end of the story."""
        if self._table is None:
            start, table = self.resume(self.stop[0])
            self.advance(table, start, self.head)
            self._table = table
        return self._table

    def replay(self, table: Table, start: int = 0, through: int = END) -> Iterator[Entry]:
        """Fold the story into `table`, yielding each entry just after it has been folded.

        Entries that do not stand are yielded too: `table.left_out` says which, and why.
        """
        revisions = self.revisions(start)
        edge = self.stop[0]
        for entry in story(self.store.entries(start, min(through, self.head)), revisions):
            early = entry.number < edge and entry.number not in revisions.moved
            if early or self.place(entry.number, entry) < self.stop:
                evolve(table, entry, revisions)
                yield entry
            elif not isinstance(entry.event, Play):
                note_ruling(table, entry)

    def revisions(self, start: int) -> Revisions:
        return Revisions.of(self.store.revisions(start, self.head), self.store.entry)

    def advance(self, table: Table, start: int, through: int) -> None:
        for _ in self.replay(table, start, through):
            pass

    def resume(self, before: int = END) -> tuple[int, Table]:
        """Where a replay may begin: at a snapshot that still holds, else at the beginning."""
        snapshot = self.store.snapshot(self.head, before)
        if snapshot and not self.reaches(snapshot.head, snapshot.through):
            return snapshot.through, snapshot.table
        return 0, Table()

    def reaches(self, since: int, through: int) -> bool:
        """Does anything stored after `since` change the story at or before `through`?"""
        for entry in self.store.revisions(since, self.head):
            for target in reach(entry):
                if self.place(target, when=entry.number)[0] <= through:
                    return True
                is_move = isinstance(entry.event, PlayMoved)
                if is_move and self.place(target, when=entry.number + 1)[0] <= through:
                    return True  # Where it went counts as well as where it was.
        return False

    def entries_from(self, root: int) -> Iterator[Entry]:
        """In stored order, at least all that stands at or after that event in the story."""
        return self.store.entries(min(root, *self.moves, self.head) - 1, self.head)

    def table_before(self, place: Place) -> Table:
        """The table in today's story, just before a place."""
        start, table = self.resume(place[0])
        History(self.store, self.head, place).advance(table, start, place[0])
        return table

    @checked
    def at(self, number: int, corrected: bool = False) -> "History":
        """What the table saw after the command that stored an event, or today's story up to it."""
        last = self._end_of_command(number)
        if not corrected:
            return History(self.store, last)
        stop = (*max(self.place(number), self.place(last)), _PART + 1)
        return History(self.store, self.head, stop, until=last)

    def _end_of_command(self, number: int) -> int:
        command = self.entry(number).command
        while number < self.head and (entry := self.store.entry(number + 1)):
            if entry.command != command:
                break
            number += 1
        return number

    @property
    def moves(self) -> dict[int, list[tuple[int, PlayMoved]]]:
        """For each event that was moved, by itself or as a part, the moves and their numbers."""
        # On Python 3.11 a `cached_property` would wait for the store while it holds a lock that
        # all histories share, and so deadlock with a thread that is writing.
        if self._moves is None:
            moves: dict[int, list[tuple[int, PlayMoved]]] = {}
            for entry in self.store.moves(self.head):
                if isinstance(move := entry.event, PlayMoved):
                    for number in moved_by(entry.number, move):
                        moves.setdefault(number, []).append((entry.number, move))
            self._moves = moves
        return self._moves

    def place(self, number: int, entry: Entry | None = None, when: int = END) -> Place:
        """Where an event stands in the story: now, or just before event `when` was stored.

        It walks back through the moves and late entries that the event hangs on, until it comes to
        one that was entered in its turn. A caller that has the entry can save it being read.
        """
        steps: list[int] = []
        late_entries: dict[int, int] = {}
        while True:
            if moves := [each for each in self.moves.get(number, ()) if each[0] < when]:
                when, move = moves[-1]
                if number in move.parts:  # Each part is one step behind the one before it.
                    steps += [_PART] * (move.parts.index(number) + 1)
                steps.append(-when)
                number, entry = move.after, None
                continue
            if number in self._places:
                break
            entry = entry or self.store.entry(number)
            if entry is None or entry.after is None:
                break
            late_entries[number] = len(steps)
            steps.append(_step_to(entry))
            number, when, entry = entry.after, number, None
        place = (*self._places.get(number, (number,)), *reversed(steps))
        # Late entries can hang on each other by the thousand, so each one's place is remembered.
        for late, steps_beyond in late_entries.items():
            self._places[late] = place[: len(place) - steps_beyond]
        return place

    def play_before(self, place: Place) -> int:
        """The play that comes last before a place in the story, whether it stands or not."""
        end = min(place[0], self.head)
        for start in (max(end - 64, 0), 0):
            entries = story(self.store.entries(start, end), self.revisions(start))
            for entry in reversed(list(entries)):
                if isinstance(entry.event, Play) and self.place(entry.number, entry) < place:
                    return entry.number
        return 1

    def entry(self, number: int) -> Entry:
        """An entry as it was stored."""
        entry = self.store.entry(number) if 1 <= number <= self.head else None
        if entry is None:
            raise Refusal(f"There is no event @{number}.", f"Events run from @1 to @{self.head}.")
        return entry

    def ruling(self, number: int) -> Entry | None:
        """Read a ruling once, since an undo may name thousands of events that each ask for it."""
        if number not in self._rulings:
            self._rulings[number] = self.store.entry(number)
        return self._rulings[number]

    def versions(self, entry: Entry) -> list[Entry]:
        """An entry as it was stored, then as it stood after each correction."""
        rulings = map(self.ruling, self.table.corrections.get(entry.number, ()))
        events = (ruling.event for ruling in rulings if ruling)
        return [entry, *(amended(entry, e) for e in events if isinstance(e, PlayCorrected))]

    def current(self, entry: Entry) -> Entry:
        """An entry as it stands now, with its corrections and its narration."""
        if entry.number in self.table.corrections:
            entry = self.versions(entry)[-1]
        if entry.number in self.table.narrations:
            entry = narrated(entry, self.narration(entry.number))
        return entry

    def narration(self, throw: int, when: int = END) -> str:
        """The latest that was stored before event `when`. A throw's own result would hide it."""
        earlier = [number for number in self.table.narrations.get(throw, ()) if number < when]
        latest = self.ruling(earlier[-1]) if earlier else None
        return latest.event.text if latest and isinstance(latest.event, ResultNarrated) else ""

    def around(self, correction: int, target: int) -> tuple[Entry, Entry]:
        """An entry as the table saw it just before one of its corrections, and just after."""
        index = self.table.corrections[target].index(correction)
        versions = self.versions(self.entry(target))[index : index + 2]
        before, after = versions[0], versions[-1]  # A damaged correction gives no version.
        if target not in self.table.narrations:
            return before, after
        next_command = self._end_of_command(correction) + 1
        return (
            narrated(before, self.narration(target, when=correction)),
            narrated(after, self.narration(target, when=next_command)),
        )

    def backwards(self) -> Iterator[Entry]:
        end, size = self.head, 32
        while end > 0:
            yield from reversed(list(self.store.entries(max(end - size, 0), end)))
            end, size = end - size, min(size * 2, 4096)

    def standing_play(self) -> Iterator[Entry]:
        """Newest first, without moments and the other parts of a whole."""
        for entry in self.backwards():
            event = entry.event
            whole = isinstance(event, Play) and not isinstance(event, Part)
            if whole and entry.number not in self.table.left_out:
                yield self.current(entry)

    def find(self, number: Number, last: int | None = None) -> int:
        """Unless told otherwise, "last" is the latest play that stands."""
        if number == "last":
            return last or next(self.standing_play()).number
        return self.entry(number).number


def _step_to(late: Entry) -> int:
    if is_earned_moment(late):
        return _PART
    return -late.number if late.ahead else late.number
