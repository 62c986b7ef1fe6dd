"""The events table: reading verified entries, and appending under the write lock."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from ledger.model.errors import Damage, Refusal
from ledger.model.events import Entry
from ledger.replay.history import Snapshot
from ledger.replay.revisions import FIRST_PASS_KINDS
from ledger.rulings.events import CopyMerged, PlayMoved
from ledger.sealing.events import DiceSealed
from ledger.storage import schema, snapshots
from ledger.storage.chain import CHANGED, GENESIS, Row, chained, link, missing, verified
from ledger.storage.codec import Unreadable, decode
from ledger.storage.connection import connect, new_file, open_ledger, plain_errors
from ledger.storage.formats import format_of

# Reading in batches holds no lock between them, so a long audit never keeps a writer waiting.
BATCH = 2_000
SELECT = (
    "SELECT number, type, coalesce(CAST(body AS BLOB), x''), coalesce(CAST(hash AS BLOB), x'') "
    "FROM events WHERE number > ? AND number <= ?"
)
_TAGS = ", ".join(sorted(f"'{kind.TAG}'" for kind in FIRST_PASS_KINDS))
REVISING = f""" AND (type IN ({_TAGS}) OR CAST(body AS TEXT) LIKE '%after"%')"""
"""Picks the rows that the first pass of a replay needs, and perhaps a few more."""


class Store:
    """Raises `Damage` at the first fault in whatever it reads."""

    def __init__(self, db: Database, path: Path, unfinished: bool = False) -> None:
        self.db = db
        self.path = path
        self.turn = threading.RLock()
        """Held by the thread that uses the connection, and for the whole of a transaction, so
        that no other thread reads rows which may yet be rolled back."""
        self._found_damage = False
        self._fixed = unfinished
        """It must not connect again: it is not at its path yet, or has been closed."""

    @classmethod
    def open(cls, path: Path) -> "Store":
        return cls(open_ledger(path), path)

    @classmethod
    @contextmanager
    def create(cls, path: Path, keep: bool = True) -> Iterator["Store"]:
        """An empty store, which appears at `path` only if the block ends well."""
        with new_file(path, keep) as scratch, plain_errors(path), connect(scratch, "rwc") as db:
            with db.atomic():
                schema.create(db)
            yield cls(db, path, unfinished=True)

    def close(self) -> None:
        with self.turn:
            self._fixed = True
            self.db.close()
            self._distrust_snapshot()

    def reconnect(self) -> None:
        """See the file that is at the path now.

        One that was copied over it can have the same inode and change counter, and then SQLite
        would trust its cached pages, and write them back.
        """
        with self.turn:
            if self._fixed or self.db.conn.in_transaction:
                return
            old, self.db = self.db, open_ledger(self.path)
            old.close()
            self._distrust_snapshot()

    def report(self, damage: Damage) -> None:
        self._found_damage = True
        raise damage

    def query(self, sql: str, *values: object) -> list[Any]:
        with self.turn, plain_errors(self.path):
            return self.db.execute(sql, values).fetchall()

    def head(self) -> int:
        return int(self.query("SELECT coalesce(max(number), 0) FROM events")[0][0])

    def hash_of(self, number: int) -> bytes:
        return (
            next((row[3] for row in self.rows(number - 1, number)), GENESIS) if number else GENESIS
        )

    def mark(self, head: int) -> str:
        """Changes if the events up to `head` are replaced, or if anyone lifts a guard."""
        counter = self.query("PRAGMA schema_version")[0][0]
        return f"{self.hash_of(head).decode(errors='replace')}:{counter}"

    def rows(self, start: int, end: int, where: str = "") -> Iterator[Row]:
        return chain.from_iterable(self.batches(start, end, where))

    def batches(self, start: int, end: int, where: str) -> Iterator[list[Row]]:
        while start < end:
            batch = self.query(f"{SELECT}{where} ORDER BY number LIMIT {BATCH}", start, end)
            yield batch
            start = max(batch[-1][0], start + 1) if len(batch) == BATCH else end

    def entries(self, start: int, end: int) -> Iterator[Entry]:
        return verified(self.rows(start, end), start, end, self.hash_of(start), self.report)

    def moves(self, end: int) -> Iterator[Entry]:
        return self.revisions(0, end if self.format() > 1 else 0, f" AND type = '{PlayMoved.TAG}'")

    def merges(self, start: int, end: int) -> Iterator[Entry]:
        return self.revisions(start, end, f" AND type = '{CopyMerged.TAG}'")

    def seals(self, end: int) -> Iterator[Entry]:
        has_any = self.format() >= DiceSealed.SINCE_FORMAT
        return self.revisions(0, end if has_any else 0, f" AND type = '{DiceSealed.TAG}'")

    def revisions(self, start: int, end: int, where: str = REVISING) -> Iterator[Entry]:
        for number, _, body, _ in self.rows(start, end, where):
            try:
                yield decode(body)
            except Unreadable as error:
                self.report(Damage(number, f"cannot be read: {error}."))

    def entry(self, number: int) -> Entry | None:
        rows = list(self.rows(max(number - 2, 0), number)) if 0 < number < 2**62 else []
        if not rows or rows[-1][0] != number:
            return None
        previous = rows[0][3] if len(rows) > 1 else GENESIS
        entry = next(verified(rows[-1:], number - 1, number, previous, self.report), None)
        return entry if entry and entry.number == number else None

    def guard_faults(self) -> list[str]:
        with self.turn, plain_errors(self.path):
            return schema.guard_faults(self.db)

    def derive(self) -> None:
        with plain_errors(self.path):
            schema.derive(self.db)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the write lock. What the block does not commit is rolled back."""
        with self.turn:
            self._begin()
            try:
                yield
            finally:
                with plain_errors(self.path):
                    self.db.rollback()
                self._distrust_snapshot()

    def _begin(self) -> None:
        with plain_errors(self.path):
            # Deleting the journal is the commit, and only EXTRA waits until that is on the disk.
            self.db.execute("PRAGMA synchronous = EXTRA")
            self.db.execute("PRAGMA fullfsync = ON")  # On macOS, fsync stops at the drive's cache.
            # If another tool turned on WAL, a copy of the one file could lack the newest events.
            with suppress(sqlite3.OperationalError):
                if self.db.journal_mode == "wal":
                    self.db.disable_wal()
            # A deferred transaction would fail at once under contention.
            self.db.execute("BEGIN IMMEDIATE")

    def append(self, entries: Sequence[Entry], as_rows: Sequence[Row] = ()) -> None:
        self.append_rows(as_rows or chained(entries, self.hash_of(self.head())))
        self.raise_format(entries)

    def format(self) -> int:
        return int(self.query("PRAGMA user_version")[0][0])

    def raise_format(self, entries: Iterable[Entry]) -> None:
        """For entries that have just been appended."""
        needed = max((format_of(entry, self.entry) for entry in entries), default=1)
        if needed > 1 and needed > self.format():
            self.query(f"PRAGMA user_version = {needed}")
            self.derive()  # The views of an older release know none of its events.

    def verify(self) -> None:
        """The file's structure and the whole chain, without decoding an event."""
        for fault in self.structure_faults():
            self.report(fault)
        previous, expected = GENESIS, 1
        for number, _, body, stored in self.rows(0, self.head()):
            if number != expected:
                self.report(missing(expected, number - 1))
            if link(previous, body) != stored:
                self.report(Damage(number, CHANGED))
            previous, expected = stored, number + 1

    def structure_faults(self) -> Iterator[Damage]:
        for (number,) in self.query("SELECT number FROM events WHERE number < 1 LIMIT 10"):
            yield Damage(None, f"A row numbered {number} was put before the first event.")
        for (finding,) in self.query("PRAGMA quick_check(3)"):
            if finding != "ok":
                yield Damage(None, f"SQLite finds the file damaged: {finding}")

    def _distrust_snapshot(self) -> None:
        """Once damage is found, no command may skip past it. Moving the schema counter breaks the
        snapshot's checksum, and touches no page that holds an event."""
        if self._found_damage:
            self._found_damage = False
            with suppress(Refusal, Damage), closing(Store.open(self.path)) as store:
                if store.snapshot_through():
                    with store.locked():
                        store.query("CREATE VIEW distrusted AS SELECT 1")
                        store.query("DROP VIEW distrusted")
                        store.commit()

    def append_rows(self, rows: Iterable[Row]) -> None:
        with plain_errors(self.path):
            insert = "INSERT INTO events VALUES (?, ?, CAST(? AS TEXT), CAST(? AS TEXT))"
            self.db.conn.executemany(insert, rows)

    def commit(self) -> None:
        with plain_errors(self.path):
            self.db.commit()

    def snapshot_through(self) -> int:
        saved = self.saved(state="x''")
        return saved.through if saved else 0

    def saved(self, state: str = "state") -> snapshots.Saved | None:
        """The snapshot, if it was made by this code from these events."""
        try:
            rows = self.query(f"SELECT through, head, seal, {state} FROM snapshot LIMIT 1")
        except Damage:  # The table is safe to drop.
            return None
        if not rows or tuple(map(type, rows[0])) != (int, int, str, bytes):
            return None
        saved = snapshots.Saved(*rows[0])
        in_force = 0 < saved.through <= saved.head and saved.checksum.startswith(
            f"{self._circumstances(saved.through, saved.head)}/"
        )
        return saved if in_force else None

    def snapshot(self, head: int, before: int) -> Snapshot | None:
        saved = self.saved()
        if saved is None or saved.head > head or saved.through >= before:
            return None
        if saved.checksum != snapshots.checksum(saved.checksum.partition("/")[0], saved.state):
            return None
        table = snapshots.load(saved.state)
        return Snapshot(saved.through, saved.head, table) if table else None

    def save(self, snapshot: Snapshot) -> None:
        through, head, table = snapshot
        state = snapshots.dump(table)
        self.query("CREATE TABLE IF NOT EXISTS snapshot (through, head, seal, state)")
        self.query("DELETE FROM snapshot")
        checksum = snapshots.checksum(self._circumstances(through, head), state)
        self.query("INSERT INTO snapshot VALUES (?, ?, ?, ?)", through, head, checksum, state)

    def _circumstances(self, through: int, head: int) -> str:
        return f"{through}:{self.mark(head)}:{snapshots.code_version()}"
