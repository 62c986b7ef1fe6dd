"""Reading a ledger that may be damaged: every fault is noted, and reading goes on."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from ledger.model.errors import Damage
from ledger.model.state import Table
from ledger.replay.history import History, Snapshot
from ledger.storage import schema, snapshots
from ledger.storage.chain import Row
from ledger.storage.connection import open_ledger, plain_errors
from ledger.storage.store import BATCH, SELECT, Store

_SMALLEST_EVENT = 100  # Bytes. It bounds the search for events in a file with broken pages.


class Inspection(Store):
    def __init__(self, path: Path, untouched: bool = False) -> None:
        """Damage that it finds blocks writing, unless the file must stay `untouched`."""
        super().__init__(open_ledger(path, damaged=True), path)
        self.faults: dict[int | str, Damage] = {}
        self._untouched = untouched
        self._bound = path.stat().st_size // _SMALLEST_EVENT

    def report(self, damage: Damage) -> None:
        self._found_damage |= not (self._untouched or damage.derived)
        self.faults.setdefault(damage.number or damage.cause, damage)

    def snapshot(self, head: int, before: int) -> Snapshot | None:
        """Nothing that is inspected is taken on trust."""
        return None

    def head(self) -> int:
        try:
            head = super().head()
        except Damage as damage:
            self.report(damage)
            head = self._bound + 1
        if head > self._bound:
            if not self.faults:
                self.report(Damage(None, f"An event is numbered {head}, far beyond the rest."))
            head = max((row[0] for row in self.rows(0, self._bound)), default=0)
        return head

    def batches(self, start: int, end: int, where: str) -> Iterator[list[Row]]:
        while start < end:
            try:
                for batch in super().batches(start, end, where):
                    start = max(start, batch[-1][0] if batch else end)
                    yield batch
                return
            except Damage:
                stop = min(start + BATCH, end)
                yield list(self._one_by_one(start, stop, where))
                start = stop if stop < self._bound else end

    def _one_by_one(self, start: int, end: int, where: str) -> Iterator[Row]:
        exact = SELECT.replace("number > ? AND number <= ?", "number = ?")
        for number in range(start + 1, end + 1):
            try:
                yield from self.query(exact + where, number)
            except Damage as damage:
                self.report(damage)

    def check_file(self) -> None:
        """The faults that are in no one event: guards, stray rows and SQLite's pages."""
        try:
            for fault in self.guard_faults():
                self.report(Damage(None, fault, derived=True))
            for damage in self.structure_faults():
                self.report(damage)
            # Our own connection passes over a malformed schema, at which other commands stop.
            with closing(Store.open(self.path)) as strict:
                strict.head()
        except Damage as damage:
            self.report(damage)

    def check_views(self) -> None:
        """Only other programs read them, so only the audit looks."""
        try:
            with self.turn, plain_errors(self.path):
                faults = schema.view_faults(self.db)
            for fault in faults:
                self.report(Damage(None, fault, derived=True))
        except Damage as damage:
            self.report(damage)

    def snapshot_in_force(self, history: History) -> int | None:
        """The event through which other commands would trust the snapshot."""
        saved = self.saved()
        if saved is None or saved.head > history.head or history.reaches(saved.head, saved.through):
            return None
        return saved.through

    def check_snapshot(self, through: int, replayed: Table) -> None:
        saved = self.saved()
        if saved and saved.through == through and snapshots.load(saved.state) != replayed:
            cause = f"The snapshot at @{through} differs from the replay."
            self.report(Damage(None, cause, derived=True))
