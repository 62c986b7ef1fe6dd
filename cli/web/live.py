"""Pushing changes to every open page, as server-sent events, or by answering its polls.

Each message holds the whole shared part of the table, rendered once. So a phone that slept needs
no backlog: the first message after it reconnects brings it up to date.
"""

import asyncio
from collections.abc import AsyncIterator, Callable

import orjson
from attrs import astuple
from starlette.concurrency import run_in_threadpool

from cli.render.templating import render
from cli.seats.stamps import digest
from cli.web.front_page import panel_stamps, shared
from cli.web.site import AnotherCampaign, Site
from ledger.errors import Damage, Refusal

WATCH_SECONDS = 0.1
HEARTBEAT_SECONDS = 15


class Live:
    def __init__(self, site: Site) -> None:
        self._site = site
        self.version = ""
        self.news = b""
        self._changed = asyncio.Event()
        self._refreshing = asyncio.Lock()
        self._away = False
        self.closed = False

    async def watch(self, stopping: Callable[[], bool]) -> None:
        """Other processes give no signal when they write, so the ledger is polled."""
        while not stopping():
            await self.refresh()
            await asyncio.sleep(WATCH_SECONDS)
        self.closed = True
        self._wake()

    async def refresh(self) -> None:
        async with self._refreshing:
            try:
                news = await run_in_threadpool(self._news)
            except AnotherCampaign:
                self._away = True
                self._wake()
                return
            self._away = False
            if news and news["version"] != self.version:
                self.version = str(news["version"])
                self.news = orjson.dumps(news)
                self._wake()

    async def stream(self, welcome: Callable[[], bool]) -> AsyncIterator[bytes]:
        yield b"retry: 1000\n\n"
        sent = b""
        while welcome() and not (self.closed or self._away):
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
        site = self._site
        try:
            with site.reading() as history:
                if site.version == self.version:
                    return None
                values = shared(site, history)
                return {
                    "version": site.version,
                    "head": history.head,
                    "html": render("web/shared.html", **values),
                    "calls": [astuple(each) for each in site.summonses],
                    "stamps": panel_stamps(site, history),
                }
        except (Refusal, Damage, OSError) as error:
            trouble = f"The ledger cannot be read: {str(error).splitlines()[0]}"
            return {"version": digest(trouble), "trouble": trouble}
