"""Whose request runs next. Reading must never starve play, nor one guest the others.

Each kind of work has a lane with one thread, and a seat has one place in each lane's queue. The
rest of its requests wait in the event loop, where they hold no thread and no lock.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from threading import Thread
from typing import Literal, TypeVar

from cli.seats import Seat
from cli.web.forms import Fields
from cli.web.pages import REPLAYS
from cli.web.rates import Rates

Lane = Literal["play", "table", "past", "replay", "witness"]
T = TypeVar("T")


class Dropped(Exception):
    """Nobody is waiting for the answer any more, or the table has closed."""


def lane_of(page: str, query: Fields) -> Lane:
    if page == "receipt":
        return "witness"
    if page in REPLAYS:
        return "replay"
    if page in ("log", "event", "settle", "late") or query.get("at"):
        return "past"
    return "table"


class RequestScheduler:
    def __init__(self) -> None:
        self._rates = Rates()
        self._lanes: dict[Lane, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._places: dict[tuple[Lane, Seat], asyncio.Lock] = defaultdict(asyncio.Lock)

    async def run(
        self,
        lane: Lane,
        seat: Seat,
        work: Callable[[], T],
        dropped: Callable[[], Awaitable[bool]] | None = None,
    ) -> T:
        self._rates.spend(lane, seat)
        async with self._places[lane, seat], self._lanes[lane]:
            if dropped and await dropped():
                raise Dropped
            return await in_a_thread(work)


async def in_a_thread(work: Callable[[], T]) -> T:
    """Run blocking work on a daemon thread.

    Python waits for a pool's threads at exit, so Ctrl-C would wait for the longest page. A write
    that has begun still ends, since closing the campaign waits for it.
    """
    outcome: Future[T] = Future()

    def run() -> None:
        if not outcome.set_running_or_notify_cancel():
            return
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(outcome)
