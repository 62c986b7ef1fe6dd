"""The one write path: lock, catch up, decide, append."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from ledger.dice import Roller, fair_roller
from ledger.draft import Draft
from ledger.errors import Damage, Refusal
from ledger.history import History
from ledger.reader import SNAPSHOT_EVERY, Reader
from ledger.storage import schema
from ledger.storage.connection import plain_errors
from ledger.storage.store import Store

Clock = Callable[[], datetime]


class Campaign:
    def __init__(
        self,
        store: Store,
        roller: Roller | None = None,
        clock: Clock = lambda: datetime.now(UTC),
        snapshot_every: int = SNAPSHOT_EVERY,
    ) -> None:
        self.store = store
        self.roller = roller or fair_roller()
        self.clock = clock
        self.before_commit: Callable[[], None] = lambda: None
        """Called at the last moment at which an interruption still stores nothing."""
        self._reader = Reader(store, snapshot_every)

    @classmethod
    def open(cls, path: Path) -> "Campaign":
        return cls(Store.open(path))

    def close(self) -> None:
        self.store.close()

    def history(self) -> History:
        """The campaign as it is now. Its table is shared, and moves on with the next command."""
        history = self._reader.catch_up()
        if not history.table.identity:
            raise Damage(1, "is missing: the ledger has no start.")
        return history

    @contextmanager
    def writing(self, by: str, seen: int | None = None) -> Iterator[Draft]:
        """Store all that the block records, or nothing. `seen` is a preview's head."""
        committed = False
        self.store.begin()
        try:
            for fault in self.store.guard_faults():
                step = "Nothing was stored. `moth rebuild` verifies the events, and mends this."
                raise Damage(None, fault, step)
            recorded = self.clock().astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
            draft = Draft(self._reader, self.roller, recorded, by)
            if seen is not None and seen != draft.head:
                raise Refusal(
                    f"The ledger has moved from @{seen} to @{draft.head} since the preview.",
                    "Nothing was stored. Run it again to see what it would do now.",
                )
            yield draft
            draft.settle()
            if not draft.discarded:
                self._reader.before_commit()
                self.before_commit()
                self.store.commit()
                committed = True
        finally:
            if not committed:
                self._reader.forget()
                self.store.rollback()

    def rebuild(self) -> int:
        """Verify every event, then make the guards, views and snapshot afresh."""
        self.store.begin()
        try:
            with plain_errors(self.store.path):
                schema.derive(self.store.db)
            self._reader.forget()
            head = self._reader.catch_up(saving=True).head
            self.store.commit()
        finally:
            self.store.rollback()
        return head
