"""Keeping one history caught up with the store, and the store's snapshot fresh."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.model.errors import Damage
from ledger.play.party.events import SessionBegan
from ledger.replay.history import History, Snapshot
from ledger.replay.pending import SNAPSHOT_EVERY, Pending
from ledger.storage.chain import Row
from ledger.storage.originals import Original, keep_originals, sound_originals
from ledger.storage.store import Store


class Taken(NamedTuple):
    """The bytes that a merge stores just as the other copy has them."""

    rows: Sequence[Row]
    originals: Sequence[Original]


class Reader:
    def __init__(self, store: Store, snapshot_every: int = SNAPSHOT_EVERY) -> None:
        self.store = store
        self._every = snapshot_every
        self._known: History | None = None
        self._made: Snapshot | None = None
        """Made while catching up to `_known`, and not yet saved. A command has several drafts."""
        self._mark = ""
        self._appended = ""

    def follow(self) -> None:
        """If other events have taken the place of those known, histories of those are closed."""
        self.store.reconnect()
        if self._known and not self._mark.startswith(self.store.mark(self._known.head)[:64]):
            old, new = self.store, Store.open(self.store.path)
            new.turn = old.turn  # Other threads may be waiting for it.
            self.store, self._known = new, None
            old.close()

    def catch_up(self) -> History:
        return possible(self.draft()[1])

    def draft(self) -> tuple[Pending, History]:
        """The history as it is now, and a place for the events that may follow it."""
        store, known = self.store, self._known
        pending = Pending(store, store.head(), self._every)
        # Taken first, so that a file which is replaced at any moment fails this check or the next.
        mark = store.mark(pending.head)
        if known and self._mark != store.mark(known.head):
            known = None
        if known is None or known.head != pending.head:
            known = History(store, pending.head, table=pending.fold(known))
            self._known, self._mark, self._made = known, mark, pending.made
        pending.made = self._made
        return pending, known

    def append(self, pending: Pending, history: History, taken: Taken | None = None) -> None:
        """Write a draft's events, and a snapshot if one is due. The caller commits."""
        made, saved = pending.made, self.store.snapshot_through()
        if pending.snapshot_due(made.through if made else saved):
            pending.resume()
        # Other commands read only what follows the snapshot, and would miss decay before it.
        begins = any(type(entry.event) is SessionBegan for entry in pending.added)
        if pending.made or not saved or begins or taken:
            self.store.verify()
            sound_originals(self.store, pending.base, self.store.report)
        self.store.append(pending.added, taken.rows if taken else ())
        keep_originals(self.store, taken.originals if taken else ())
        if pending.made:
            self.store.save(pending.made)
        self._appended = self.store.mark(history.head)

    def committed(self, history: History) -> None:
        self._known = History(self.store, history.head, table=history.table)
        self._mark, self._made = self._appended, None

    def forget(self) -> None:
        self._known = None


def possible(history: History) -> History:
    if history.table.impossible:
        number, mismatch = next(iter(history.table.impossible.items()))
        raise Damage(number, f"is impossible. {mismatch.cause}")
    return history
