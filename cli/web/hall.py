"""What all requests share: one open campaign, and the little that is said but not recorded."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from typing import NamedTuple

from cli.desk import Desk
from cli.web.links import Links
from ledger.campaign import Campaign
from ledger.events.moments import CharacterDied, FateTempted
from ledger.events.tokens import ChallengeFaced
from ledger.history import History
from ledger.rules.fate import allows_target


class Call(NamedTuple):
    """The GM has asked for a roll. It lapses when the character rolls or dies."""

    target: int
    action: str


class Hall:
    def __init__(self, desk: Desk, links: Links, address: str) -> None:
        self.desk = desk
        self.links = links
        self.address = address
        self.sitting = secrets.token_hex(4)
        """Tells this run of the server from the last, whose stored forms it does not remember."""
        self.calls: dict[int, Call] = {}
        self.offers: dict[int, int] = {}
        """Each character who would pay a token, with the one whom they would help."""
        self.title = ""
        self.version = ""
        """Changes whenever any page would."""
        self._head = 0
        self._lock = threading.RLock()

    @contextmanager
    def reading(self) -> Iterator[History]:
        """The shared table is mutable, so it is read and written by one request at a time."""
        with self._lock:
            self.desk.follow_file()
            history = self.desk.history()
            self._lapse(history)
            tip = self.desk.campaign.store.hash_of(history.head)
            self.title = history.table.title
            self.version = digest(tip, self.calls, self.offers, self.sitting, self.links.players)
            yield history

    @contextmanager
    def apart(self) -> Iterator[Campaign]:
        """For pages that replay the whole ledger, which must not hold up a roll."""
        with closing(Campaign.open(self.desk.path)) as campaign:
            yield campaign

    def url(self, secret: str) -> str:
        return f"{self.address}/t/{secret}/"

    def _lapse(self, history: History) -> None:
        """Play answers a call or an offer, whichever process recorded it."""
        table, seen, self._head = history.table, self._head, history.head
        new = history.source.entries(seen, history.head) if self.calls or self.offers else ()
        for play in (entry.event for entry in new if entry.after is None):
            if isinstance(play, FateTempted | CharacterDied):
                self.calls.pop(play.character, None)
            elif isinstance(play, ChallengeFaced):
                self.offers = {a: b for a, b in self.offers.items() if b != play.character}
        self.calls = {
            number: call
            for number, call in self.calls.items()
            if number in table.characters and allows_target(table, call.target)
        }


def digest(*values: object) -> str:
    return sha256(ascii(values).encode()).hexdigest()[:16]
