"""Whose request runs next. Reading must never starve play, nor one guest the others.

Each kind of work has a lane with one thread, and a seat has one place in each lane's queue. The
rest of its requests wait in the event loop, where they hold no thread and no lock.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import Literal, TypeVar

from cli.seats import Seat
from cli.web.forms import Fields
from cli.web.pages import REPLAYS
from cli.web.rates import Rates
from cli.web.threads import in_a_thread

Lane = Literal["play", "table", "past", "replay", "witness"]
T = TypeVar("T")


class Dropped(Exception):
    """Nobody is waiting for the answer any more, or the table has closed."""


def lane_of(page: str, query: Fields) -> Lane:
    if page == "receipt":
        return "witness"
    if page in REPLAYS:
        return "replay"
    return "past" if page in ("log", "event", "settle", "late") or query.get("at") else "table"


class Turns:
    def __init__(self) -> None:
        self._rates = Rates()
        self._lanes: dict[Lane, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._places: dict[tuple[Lane, Seat], asyncio.Lock] = defaultdict(asyncio.Lock)

    async def take(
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
