"""How much one link may ask for. The limits are far above real play, and are for the internet."""

import math
import time

from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from cli.seats import Seat

LIMITS = {
    "play": parse("120 per minute"),
    "replay": parse("120 per minute"),
    "past": parse("300 per minute"),
    "witness": parse("300 per minute"),
}


class TooFast(Exception):
    def __init__(self, seconds: int) -> None:
        super().__init__(f"This link has asked for too much at once. Try again in {seconds} s.")
        self.seconds = seconds


class Rates:
    def __init__(self) -> None:
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    def spend(self, lane: str, seat: Seat) -> None:
        limit = LIMITS.get(lane)
        if limit and not self._limiter.hit(limit, lane, ascii(seat)):
            free = self._limiter.get_window_stats(limit, lane, ascii(seat)).reset_time
            raise TooFast(max(math.ceil(free - time.time()), 1))
