"""The time that a page shows, and links that stay in it."""

from typing import NamedTuple
from urllib.parse import urlencode

from ledger.replay.history import History


class When(NamedTuple):
    """Just after the event `at`, or without one the present."""

    at: int = 0
    corrected: bool = False
    """With the rulings that came later."""

    @property
    def query(self) -> dict[str, object]:
        query: dict[str, object] = {"at": self.at} if self.at else {}
        if self.corrected:
            query["corrected"] = "on"
        return query

    def history(self, now: History) -> History:
        return now.at(self.at, self.corrected) if self.at else now

    def link(self, page: str, **query: object) -> str:
        """The address of a page at this time."""
        fields = urlencode(query | self.query)
        return f"{page}?{fields}" if fields else page


PRESENT = When()
