"""Pages as they were after an earlier event, whose links stay there."""

import re
from collections.abc import Callable
from html import escape
from typing import NamedTuple
from urllib.parse import urlencode

from cli.parsing.numbers import read_number
from cli.web.forms import Fields
from cli.web.page_request import PageRequest
from ledger.replay.history import History

# Users' text cannot match, since its quotation marks are escaped. A link that begins with "./"
# leaves the past.
_LINK = re.compile(r'href="(log|event|deaths|lives|keepsake)\b\??([^"#]*)')
_PRESENT_ONLY = re.compile(r'href="(?:audit|settle)\b[^"]*')


class When(NamedTuple):
    """The time that an address asks for. With no `at`, it is the present."""

    at: str = ""
    corrected: bool = False

    @classmethod
    def of(cls, query: Fields) -> "When":
        return cls(query["at"], "corrected" in query) if query.get("at") else cls()

    @property
    def query(self) -> dict[str, str]:
        query = {"at": self.at} if self.at else {}
        if self.corrected:
            query["corrected"] = "on"
        return query

    def history(self, now: History) -> History:
        return now.at(self.number(now), self.corrected) if self.at else now

    def number(self, now: History) -> int:
        return now.find(read_number(self.at), last=now.head)


def with_a_past(
    present: Callable[[PageRequest], str], past: Callable[[PageRequest], str] | None = None
) -> Callable[[PageRequest], str]:
    """A page that also answers `?at=N`, by `past` if that is given."""

    def page(visit: PageRequest) -> str:
        when = When.of(visit.query)
        if not when.at:
            return present(visit)
        return _staying(when, (past or present)(visit))

    return page


def _staying(when: When, html: str) -> str:
    """Keep a page's links in the past. Done to the finished page, no macro can forget it."""
    time = escape(urlencode(when.query))

    def in_the_past(link: re.Match[str]) -> str:
        page, query = link.groups()
        return f'href="{page}?{query}&amp;{time}' if query else f'href="{page}?{time}'

    return _LINK.sub(in_the_past, _PRESENT_ONLY.sub('href="log', html))
