"""What all requests share: one open campaign, the links, and the calls and offers."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from cli.seats import CallsAndOffers, KeptCalls
from cli.seats.stamps import digest
from cli.seats.summons import Summons, summonses
from cli.web.answers import Answers
from cli.web.links import Links
from ledger.campaign import Campaign
from ledger.errors import Damage, Refusal
from ledger.replay.history import History
from ledger.storage.inspection import Inspection


class AnotherCampaign(Exception):
    """The file at the path is not the campaign that the links were made for."""


class Site:
    def __init__(self, campaign: Campaign, links: Links, address: str) -> None:
        self.campaign = campaign
        self.path = campaign.path
        self.links = links
        self.address = address
        self.kept_calls = KeptCalls(links.identity)
        self.said = CallsAndOffers()
        self.summonses: list[Summons] = []
        self.answers = Answers()
        self.title = ""
        self.version = ""
        """Changes whenever any page would."""
        self._first_hash = campaign.store.hash_of(1)
        self._lock = threading.RLock()

    @contextmanager
    def reading(self) -> Iterator[History]:
        """The campaign has one connection, so it is read and written by one request at a time."""
        with self._lock:
            try:
                history = self.campaign.history()
            except (Refusal, Damage, OSError):
                if self._starts_differently():
                    raise AnotherCampaign from None
                raise
            self.must_be_ours(history)
            self.said = self.kept_calls.read(history)
            self.summonses = summonses(history.table, self.said)
            tip = self.campaign.store.hash_of(history.head)
            self.title = history.table.title
            self.version = digest(tip, self.said, self.links.players)
            yield history

    def look(self) -> None:
        """Catch up if possible. The audit must open on a ledger that no other page can read."""
        with suppress(Refusal, Damage, OSError), self.reading():
            pass

    def must_be_ours(self, history: History) -> None:
        if history.table.identity != self.links.identity:
            raise AnotherCampaign

    def _starts_differently(self) -> bool:
        """For a file that cannot be replayed. Damage may have hit our first event, or its hash."""
        with suppress(Refusal, Damage, OSError), closing(Inspection(self.path)) as file:
            for _, _, body, stored in file.rows(0, 1):
                return stored != self._first_hash and self.links.identity.encode() not in body
        return False

    def apart(self) -> Campaign:
        """For pages that replay the whole ledger, which must not hold up a roll."""
        return Campaign.open(self.path)

    def url(self, secret: str) -> str:
        return f"{self.address}/t/{secret}/"
