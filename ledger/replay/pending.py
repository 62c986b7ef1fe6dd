"""Stored events with a draft's laid over them, so that a preview needs nothing written."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import chain

from ledger.model.events import Entry
from ledger.model.state import Table
from ledger.replay.history import EventStore, History, Snapshot
from ledger.replay.revisions import FIRST_PASS_KINDS
from ledger.rulings.events import PlayMoved

SNAPSHOT_EVERY = 400
"""Events between snapshots. One trails the head by a quarter of this, so that undoing a recent
roll does not reach behind it."""


class Pending:
    def __init__(self, store: EventStore, base: int, snapshot_every: int = SNAPSHOT_EVERY) -> None:
        self.base = base
        """The last stored event. Any that are stored later are not seen."""
        self.added: list[Entry] = []
        self.made: Snapshot | None = None
        """A snapshot that is fresher than the store's."""
        self._store = store
        self._every = snapshot_every
        self._revising: list[Entry] = []

    @property
    def head(self) -> int:
        return self.base + len(self.added)

    def add(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self.added.append(entry)
            if type(entry.event) in FIRST_PASS_KINDS or entry.after is not None:
                self._revising.append(entry)

    def entries(self, start: int, end: int) -> Iterator[Entry]:
        stored = self._store.entries(start, min(end, self.base)) if start < self.base else ()
        return chain(stored, self.added[max(start - self.base, 0) : max(end - self.base, 0)])

    def revisions(self, start: int, end: int) -> Iterator[Entry]:
        stored = self._store.revisions(start, min(end, self.base)) if start < self.base else ()
        low, high = (bisect_right(self._revising, n, key=lambda e: e.number) for n in (start, end))
        return chain(stored, self._revising[low:high])

    def moves(self, end: int) -> Iterator[Entry]:
        stored = self._store.moves(min(end, self.base)) if self.base else ()
        own = (e for e in self._revising if type(e.event) is PlayMoved and e.number <= end)
        return chain(stored, own)

    def entry(self, number: int) -> Entry | None:
        if number <= self.base:
            return self._store.entry(number)
        return self.added[number - self.base - 1] if number <= self.head else None

    def snapshot(self, head: int, before: int) -> Snapshot | None:
        if self.made and self.made.head <= head and self.made.through < before:
            return self.made._replace(table=self.made.table.copy())
        return self._store.snapshot(min(head, self.base), before) if self.base else None

    def fold(self, known: History | None = None) -> Table:
        """The table at the head, from an earlier history's if nothing since reaches behind it."""
        history = History(self, self.head)
        if known is None or history.reaches(known.head, known.head):
            start, table = self.resume()
        else:
            start, table = known.head, known.table.copy()
        history.advance(table, start, self.head)
        return table

    def resume(self) -> tuple[int, Table]:
        """The latest place from which a replay can go on. A snapshot that is due is made there."""
        history = History(self, self.head)
        start, table = history.resume()
        if not self.snapshot_due(start):
            return start, table
        through = self.head - self._every // 4
        history.advance(table, start, through)
        self.made = Snapshot(through, self.head, table.copy())
        return through, table

    def snapshot_due(self, last: int) -> bool:
        return self.head - self._every // 4 - last >= self._every
