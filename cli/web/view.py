"""The table at one moment. All of a page is made from one, so its parts cannot disagree."""

from attrs import Factory, field, frozen

from cli.seats import PendingCalls
from cli.seats.announcements import Announcement
from ledger.replay.history import History
from ledger.storage.store import Store


@frozen
class View:
    version: str
    """Changes whenever any page would. Views of one version are equal."""
    title: str = field(eq=False)
    found: History | Exception = field(eq=False)
    """The history, or why the ledger cannot be read. The audit must open even then."""
    pending: PendingCalls = field(eq=False, default=Factory(PendingCalls))
    announcements: list[Announcement] = field(eq=False, default=Factory(list))

    def must_be_readable(self) -> None:
        if isinstance(self.found, Exception):
            raise self.found

    @property
    def history(self) -> History:
        if isinstance(self.found, Exception):
            raise self.found
        return self.found

    @property
    def store(self) -> Store:
        store = self.history.store
        assert isinstance(store, Store)
        return store

    @property
    def head(self) -> int:
        """The last event that has a page. A ledger that cannot be read has none."""
        return 0 if isinstance(self.found, Exception) else self.found.head
