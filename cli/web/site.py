"""What all requests share: one open campaign, its service, the links, and the latest answers."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from attrs import evolve

from cli.seats.announcements import announcements
from cli.seats.service import AnotherCampaign, TableService
from cli.seats.staleness import digest
from cli.web.answers import Answers
from cli.web.links import Links
from cli.web.view import View
from ledger.campaign import Campaign
from ledger.model.errors import Damage, Refusal
from ledger.replay.history import History
from ledger.storage.inspection import Inspection
from ledger.storage.originals import holds
from ledger.storage.store import Store


class Site:
    def __init__(self, campaign: Campaign, links: Links, address: str) -> None:
        self.campaign = campaign
        self.path = campaign.path
        self.links = links
        self.address = address
        self.service = TableService(campaign, links.identity)
        self.answers = Answers()
        self.on_loss: Callable[[int, int], None] = lambda seen, head: None
        """Told once when a file that lacks the last event `seen` has taken the ledger's place."""
        self._title = ""
        head = campaign.store.head()
        self._seen = head, campaign.store.hash_of(head)
        self._first_hash = campaign.store.hash_of(1)

    @contextmanager
    def turn(self) -> Iterator[View]:
        """Hold the service's lock, to change the ledger, the calls or the links. Render nothing."""
        with self.service.turn():
            yield self._catch_up()

    @contextmanager
    def viewing(self) -> Iterator[View]:
        """A view for a page. It has a connection of its own, and so shares no lock with play."""
        with ExitStack() as connection:
            with self.turn() as view:
                try:
                    history = view.history
                    store = connection.enter_context(closing(Store.open(self.path)))
                    if store.hash_of(history.head) != view.store.hash_of(history.head):
                        raise Refusal("The ledger has just been replaced.", "Load the page again.")
                    view = evolve(view, found=History(store, history.head, table=history.table))
                except (Refusal, Damage, OSError) as error:
                    view = self._unreadable(error)
            yield view

    def look(self) -> str:
        """Catch up, check that the campaign is still ours, and give its version."""
        with self.turn() as view:
            return view.version

    def url(self, secret: str) -> str:
        return f"{self.address}/t/{secret}/"

    def _catch_up(self) -> View:
        try:
            history, pending = self.service.now()
            tip = self.campaign.store.hash_of(history.head)
            self._notice_loss(history.head, tip)
        except (Refusal, Damage, OSError) as error:
            if self._starts_differently():
                raise AnotherCampaign from None
            return self._unreadable(error)
        self._title = history.table.title
        version = digest(tip, pending, self.links.players)
        return View(version, self._title, history, pending, announcements(history.table, pending))

    def _notice_loss(self, head: int, tip: bytes) -> None:
        number, last = self._seen
        if last != tip and not holds(self.campaign.store, number, last):
            self.on_loss(number, head)
        self._seen = head, tip

    def _unreadable(self, error: Exception) -> View:
        return View(digest(str(error)), self._title, error)

    def _starts_differently(self) -> bool:
        """Is a file that cannot be replayed another campaign's?"""
        # Damage may have hit our first event or its hash, but hardly both.
        with suppress(Refusal, Damage, OSError), closing(Inspection(self.path)) as file:
            for _, _, body, stored in file.rows(0, 1):
                return stored != self._first_hash and self.links.identity.encode() not in body
        return False
