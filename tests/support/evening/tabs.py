"""The pages that stay open all evening, and are fetched again as news comes."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

import httpx

from tests.support.evening.places import GM, OPENED_AT

PATIENCE = 20
"""Seconds without an answer, after which a request has hung."""
# The server may close an idle connection just as it is used again. Only a browser would retry.
_ONE_USE = {"Connection": "close"}


class Tab(NamedTuple):
    seat: str
    page: str
    every: int = 40
    """It is fetched at one change in this many. All at each would leave play no time."""

    @property
    def kind(self):
        return self.page.partition("?")[0]


TABS = [
    Tab("Sam", f"event?n={OPENED_AT}", every=3),  # Where a dispute leaves a player.
    Tab(GM, "event"),
    Tab(GM, "?who=2"),
    Tab(GM, "gm"),
    Tab(GM, "links"),
    Tab(GM, "settle"),
    Tab(GM, f"late?after={OPENED_AT}"),
    Tab(GM, "late?after-session=1"),
    Tab(GM, "audit"),
    Tab("Pat", ""),
    Tab("Pat", "odds?command=roll&who=2&unaided=on&target=4"),
    Tab("Pat", "log"),
    Tab("Pat", "lives?who=2"),
    Tab("Pat", "witness"),
    Tab("Pat", "receipt"),
    Tab("Pat", f"throws?after={OPENED_AT}"),
    Tab("Sam", "deaths"),
    Tab("Sam", "keepsake?who=3"),
    Tab("Sam", "backup"),
    Tab("Sam", "checker"),
    Tab("Sam", "chronicle"),
    Tab("Sam", "book?format=md"),
    Tab("Ada", "chronicle?chapter=1"),
    Tab("Ada", f"?at={OPENED_AT}"),
    Tab("Ada", "?at-session=1"),
    Tab("Ada", f"event?n=2&at={OPENED_AT}&corrected=on"),
    Tab("Ada", "log?search=Turn&who=4"),
    Tab("Ada", "news"),
    Tab("Ada", "table.css"),
    Tab("Ada", "table.js"),
]


def ask(guest, page, fields=None):
    """Fetch a page, or post fields to it, and follow the answer."""
    method = "GET" if fields is None else "POST"
    try:
        answer = guest.http.request(method, page, data=fields, headers=_ONE_USE, timeout=PATIENCE)
    except httpx.TimeoutException:
        raise AssertionError(f"{method} /{page} hung: no answer in {PATIENCE} s.") from None
    assert answer.status_code < 500, f"{method} /{page}: {answer.status_code} {answer.text}"
    return answer


class OpenTabs:
    def __init__(self, guests):
        self._guests = guests
        self._behind = {tab: threading.Event() for tab in TABS}
        self._closing = threading.Event()
        self.fetched = Counter()
        self.heard = dict.fromkeys(guests, 0)
        """The last event of which each seat's stream has told."""
        self._news = threading.Condition()
        self._threads = ThreadPoolExecutor(len(TABS) + len(guests))
        self._running = [self._threads.submit(self._refresh, tab) for tab in TABS]
        self._listening = [self._threads.submit(self._listen, seat) for seat in guests]

    def check(self):
        """Raise what has gone wrong in any tab or stream."""
        for each in (*self._running, *self._listening):
            if each.done():
                each.result()

    def await_news_of(self, head):
        with self._news:
            told = self._news.wait_for(lambda: min(self.heard.values()) == head, PATIENCE)
        assert told, f"A stream hung: the ledger is at @{head}, and the seats at {self.heard}."

    def close(self):
        """The streams go on until the server ends them."""
        self._closing.set()
        for behind in self._behind.values():
            behind.set()
        self._threads.shutdown(wait=False)

    def await_last_fetches(self):
        for each in self._running:
            each.result()

    def _listen(self, seat):
        with self._guests[seat].listening() as messages:
            for heard, news in enumerate(messages):
                assert "trouble" not in news, news
                with self._news:
                    self.heard[seat] = news["head"]
                    self.fetched["live"] += 1
                    self._news.notify_all()
                for offset, tab in enumerate(TABS):
                    if tab.seat == seat and (heard + offset) % tab.every == 0:
                        self._behind[tab].set()

    def _refresh(self, tab):
        """As the script does: one fetch at a time, and one more if news came meanwhile."""
        while self._behind[tab].wait():
            self._behind[tab].clear()
            if self._closing.is_set():
                return
            answer = ask(self._guests[tab.seat], tab.page)
            assert answer.status_code == 200, f"{tab}: {answer.status_code} {answer.text}"
            with self._news:
                self.fetched[tab.kind] += 1


@contextmanager
def open_tabs(guests):
    tabs = OpenTabs(guests)
    try:
        yield tabs
    finally:
        tabs.close()
    tabs.await_last_fetches()
    tabs.check()
