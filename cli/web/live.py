"""Pushing changes to every open page, as server-sent events, or by answering its polls.

Each message holds the whole shared part of the table, rendered once. So a phone that slept needs
no backlog: the first message after it reconnects brings it up to date.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import orjson

from cli.render.lines import printable
from cli.render.templating import render
from cli.seats.service import AnotherCampaign
from cli.seats.staleness import digest
from cli.web.front_page import shared
from cli.web.panel import panel_stamps
from cli.web.player_news import player_news
from cli.web.scheduler import Dropped, in_a_thread
from cli.web.site import Site
from cli.web.view import View
from cli.web.when import PRESENT
from ledger.model.errors import Damage, Refusal
from projections.rulings.loose_ends import WHAT_A_LOOSE_END_IS

WATCH_SECONDS = 0.1
HEARTBEAT_SECONDS = 15
T = TypeVar("T")


class Live:
    def __init__(self, site: Site) -> None:
        self._site = site
        self.version = ""
        self.news = b""
        self._changed = asyncio.Event()
        self._refreshing = asyncio.Lock()
        self._another_campaign = False
        self._closed = asyncio.Event()

    async def watch(self) -> None:
        """Poll the ledger, since other processes give no signal when they write."""
        with suppress(Dropped):
            while not self._closed.is_set():
                await self.unless_closed(self.refresh())
                await asyncio.sleep(WATCH_SECONDS)

    def close(self) -> None:
        """End every stream, and give up on all work that is still awaited."""
        self._closed.set()
        self._wake()

    async def unless_closed(self, work: Awaitable[T]) -> T:
        """Await the work, but drop it if the table closes first."""
        working = asyncio.ensure_future(work)
        closing = asyncio.create_task(self._closed.wait())
        try:
            await asyncio.wait([working, closing], return_when=asyncio.FIRST_COMPLETED)
            if not working.done():
                raise Dropped
            return working.result()
        finally:
            working.cancel()
            closing.cancel()

    async def refresh(self) -> None:
        async with self._refreshing:
            try:
                news = await in_a_thread(self._news)
            except AnotherCampaign:
                self._another_campaign = True
                self._wake()
                return
            self._another_campaign = False
            if news and news["version"] != self.version:
                self.version = str(news["version"])
                self.news = orjson.dumps(news)
                self._wake()

    async def stream(self, link_works: Callable[[], bool]) -> AsyncIterator[bytes]:
        yield b"retry: 1000\n\n"
        sent = b""
        while link_works() and not (self._closed.is_set() or self._another_campaign):
            changed = self._changed
            if sent is not self.news:
                sent = self.news
                yield b"data: " + sent + b"\n\n"
            try:
                await asyncio.wait_for(changed.wait(), HEARTBEAT_SECONDS)
            except TimeoutError:
                yield b"event: heartbeat\ndata:\n\n"

    def _wake(self) -> None:
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()

    def _news(self) -> dict[str, object] | None:
        if self._site.look() == self.version:
            return None
        with self._site.viewing() as view:
            try:
                return {
                    "version": view.version,
                    "head": view.history.head,
                    "title": printable(view.title),
                    "html": _shared_html(view),
                    "calls": [tuple(each) for each in player_news(view)],
                    "stamps": panel_stamps(view),
                }
            except (Refusal, Damage, OSError) as error:
                trouble = f"The ledger cannot be read: {_cause(error)}"
                return {"version": digest(trouble), "trouble": trouble}


def _cause(error: Exception) -> str:
    """Players see it on every page, so the details of damage are left to the audit."""
    if isinstance(error, Damage) and error.number:
        return f"it is damaged at @{error.number}."
    return str(error).splitlines()[0]


def _shared_html(view: View) -> str:
    """Each page takes from it the regions that it has."""
    values = shared(view.history, view.pending)
    values |= {"when": PRESENT, "what_a_loose_end_is": WHAT_A_LOOSE_END_IS}
    return "".join(render(f"web/{each}.html", **values) for each in ("shared", "to_rule", "latest"))
