"""What all requests share: one open campaign, the links, and the calls and offers."""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from attrs import evolve

from cli.seats import KeptCalls
from cli.seats.stamps import digest
from cli.seats.summons import summonses
from cli.web.answers import Answers
from cli.web.links import Links
from cli.web.view import View
from ledger.campaign import Campaign
from ledger.model.errors import Damage, Refusal
from ledger.replay.history import History
from ledger.storage.inspection import Inspection
from ledger.storage.originals import holds
from ledger.storage.store import Store


class AnotherCampaign(Exception):
    """The file at the path is not the campaign that the links were made for."""


class Site:
    def __init__(self, campaign: Campaign, links: Links, address: str) -> None:
        self.campaign = campaign
        self.path = campaign.path
        self.links = links
        self.address = address
        self.kept_calls = KeptCalls(links.identity)
        self.answers = Answers()
        self.on_loss: Callable[[int, int], None] = lambda seen, head: None
        """Told once when a file that lacks the last event `seen` has taken the ledger's place."""
        self._title = ""
        head = campaign.store.head()
        self._seen = head, campaign.store.hash_of(head)
        self._first_hash = campaign.store.hash_of(1)
        self._lock = threading.Lock()
        """Taken before the campaign's locks and that of the calls, and never while rendering."""

    @contextmanager
    def turn(self) -> Iterator[View]:
        """For changing the ledger, the calls or the links, which one request does at a time."""
        with self._lock:
            yield self._catch_up()

    @contextmanager
    def viewing(self) -> Iterator[View]:
        """For a page. Its view has a connection of its own, so it shares no lock with play."""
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

    def must_be_ours(self, history: History) -> None:
        if history.table.identity != self.links.identity:
            raise AnotherCampaign

    def url(self, secret: str) -> str:
        return f"{self.address}/t/{secret}/"

    def _catch_up(self) -> View:
        try:
            history = self.campaign.history()
            self.must_be_ours(history)
            said = self.kept_calls.read(history)
            tip = self.campaign.store.hash_of(history.head)
            self._notice_loss(history.head, tip)
        except (Refusal, Damage, OSError) as error:
            if self._starts_differently():
                raise AnotherCampaign from None
            return self._unreadable(error)
        self._title = history.table.title
        version = digest(tip, said, self.links.players)
        return View(version, self._title, history, said, summonses(history.table, said))

    def _notice_loss(self, head: int, tip: bytes) -> None:
        number, last = self._seen
        if last != tip and not holds(self.campaign.store, number, last):
            self.on_loss(number, head)
        self._seen = head, tip

    def _unreadable(self, error: Exception) -> View:
        return View(digest(str(error)), self._title, error)

    def _starts_differently(self) -> bool:
        """For a file that cannot be replayed. Damage may have hit our first event, or its hash."""
        with suppress(Refusal, Damage, OSError), closing(Inspection(self.path)) as file:
            for _, _, body, stored in file.rows(0, 1):
                return stored != self._first_hash and self.links.identity.encode() not in body
        return False
