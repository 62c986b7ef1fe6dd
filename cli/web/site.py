"""What all requests share: one open campaign, the links, and the calls and offers."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256

from cli.seats import CallsAndOffers
from cli.web.links import Links
from ledger.campaign import Campaign
from ledger.replay.history import History


class Site:
    def __init__(self, campaign: Campaign, links: Links, address: str) -> None:
        self.campaign = campaign
        self.path = campaign.path
        self.links = links
        self.address = address
        self.said = CallsAndOffers()
        self.run = secrets.token_hex(4)
        """Tells this run of the server from the last, whose stored forms it does not remember."""
        self.title = ""
        self.version = ""
        """Changes whenever any page would."""
        self._lock = threading.RLock()

    @contextmanager
    def reading(self) -> Iterator[History]:
        """The campaign has one connection, so it is read and written by one request at a time."""
        with self._lock:
            history = self.campaign.history()
            self.said.lapse(history)
            tip = self.campaign.store.hash_of(history.head)
            self.title = history.table.title
            self.version = digest(tip, self.said, self.run, self.links.players)
            yield history

    def apart(self) -> Campaign:
        """For pages that replay the whole ledger, which must not hold up a roll."""
        return Campaign.open(self.path)

    def url(self, secret: str) -> str:
        return f"{self.address}/t/{secret}/"


def digest(*values: object) -> str:
    return sha256(ascii(values).encode()).hexdigest()[:16]
