"""Keeping one table caught up with the store, and the store's snapshot fresh."""

from ledger.errors import Damage
from ledger.history import History, Snapshot
from ledger.state import Table
from ledger.storage.store import Store

SNAPSHOT_EVERY = 400
"""Events between snapshots. One trails the head by a quarter of this, so that undoing a recent
roll does not reach behind it."""


class Reader:
    def __init__(self, store: Store, snapshot_every: int = SNAPSHOT_EVERY) -> None:
        self.store = store
        self.head = 0
        self._every = snapshot_every
        self._lag = snapshot_every // 4
        self._table: Table | None = None
        self._tip = ""
        self._snapshot_at = 0

    @property
    def history(self) -> History:
        history = History(self.store, self.head)
        if self._table is not None:
            history.table = self._table
        return history

    def catch_up(self, saving: bool = False, strict: bool = True) -> History:
        """Fold in what is new. Only a writer, who holds the lock, is `saving` snapshots."""
        table, self._table = self._table, None
        history = History(self.store, self.store.head())
        if table is None or self._replaced() or history.reaches(self.head, self.head):
            table = self._rebuild(history, saving)
        else:
            history.advance(table, self.head, history.head)
        if strict:
            for number, mismatch in table.impossible.items():
                raise Damage(number, f"is impossible. {mismatch.cause}")
        self._table, self.head = table, history.head
        self._tip = self.store.mark(self.head)
        return self.history

    def played(self, head: int) -> None:
        """The table has had new play folded into it already."""
        self.head, self._tip = head, ""

    def before_commit(self) -> None:
        if self._snapshot_due(self.head, self._snapshot_at):
            self._rebuild(History(self.store, self.head), saving=True, through_only=True)
        self._tip = self.store.mark(self.head)

    def forget(self) -> None:
        self._table = None

    def _replaced(self) -> bool:
        """A long-lived reader may find that the file was overwritten, or meddled with."""
        return bool(self._tip) and self._tip != self.store.mark(self.head)

    def _snapshot_due(self, head: int, last: int) -> bool:
        return head - self._lag - last >= self._every

    def _rebuild(self, history: History, saving: bool, through_only: bool = False) -> Table:
        start, table = history.resume()
        if saving and self._snapshot_due(history.head, start):
            through = history.head - self._lag
            history.advance(table, start, through)
            self.store.save(Snapshot(through, history.head, table))
            start = through
        self._snapshot_at = start
        if not through_only:
            history.advance(table, start, history.head)
        return table
