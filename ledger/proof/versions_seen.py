"""Play as a ruling's author saw it. In another copy, that may lack corrections made here."""

from ledger.merging.identities import identities
from ledger.merging.original_chains import OriginalRow, original_rows
from ledger.model.events import Entry
from ledger.replay.history import History
from ledger.replay.revisions import amended
from ledger.rulings.events import PlayCorrected
from ledger.storage.originals import sound_originals
from ledger.storage.store import Store


class VersionsSeen:
    """The originals that merges kept are read once, and only if a ruling needs them."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._originals: dict[str, OriginalRow] | None = None
        self._numbers: dict[str, int] = {}

    def before(self, ruling: Entry, play: Entry) -> Entry:
        """`play` is given as it was stored."""
        corrections = self._history.table.corrections.get(play.number, ())
        seen = [number for number in corrections if number < ruling.number]
        if seen and ruling.merged and (row := self._original(ruling.merged.hash)):
            shared = [number for number in seen if number <= row.branch.root]
            since = (self._numbers.get(each.identity, 0) for each in row.chain())
            seen = [*shared, *(number for number in since if number in seen)]
        latest = self._history.ruling(seen[-1]) if seen else None
        if latest and isinstance(latest.event, PlayCorrected):
            return amended(play, latest.event)
        return play

    def _original(self, identity: str) -> OriginalRow | None:
        """None if it is damaged, which the audit reports elsewhere."""
        store, head = self._history.store, self._history.head
        if not isinstance(store, Store):  # A draft keeps none.
            return None
        if self._originals is None:
            rows = list(original_rows(sound_originals(store, head, lambda damage: None)))
            self._originals = {row.identity: row for row in rows if row.is_first_storing}
            root = min((row.branch.root for row in rows), default=head)
            self._numbers = identities(store, root, head).numbers
        return self._originals.get(identity)
