"""Pages as they were after an earlier event, whose links stay there."""

import re
from collections.abc import Callable
from html import escape
from typing import NamedTuple
from urllib.parse import urlencode

from attrs import evolve

from cli.parsing.numbers import read_number
from cli.render.lines import styled
from cli.render.log import show_lines
from cli.web.forms import Fields
from cli.web.visit import Visit
from ledger.replay.history import History
from projections.show import show

# Users' text cannot match, since its quotation marks are escaped. A link that begins with "./"
# leaves the past.
_LINK = re.compile(r'href="(log|event|deaths|lives|keepsake)\b\??([^"#]*)')
_PRESENT_ONLY = re.compile(r'href="(?:audit|settle)\b[^"]*')


class When(NamedTuple):
    at: str = ""
    corrected: bool = False

    @classmethod
    def of(cls, query: Fields) -> "When":
        return cls(query["at"], "corrected" in query) if query.get("at") else cls()

    @property
    def query(self) -> dict[str, str]:
        return {"at": self.at} | ({"corrected": "on"} if self.corrected else {}) if self.at else {}

    def history(self, now: History) -> History:
        if not self.at:
            return now
        return now.at(now.find(read_number(self.at), last=now.head), self.corrected)


def with_a_past(
    present: Callable[[Visit], str], past: Callable[[Visit], str] | None = None
) -> Callable[[Visit], str]:
    """The links are changed in the finished page, so that no macro can forget to."""

    def page(visit: Visit) -> str:
        when = When.of(visit.query)
        if not when.at:
            return present(visit)
        stay = escape(urlencode(when.query))
        html = _PRESENT_ONLY.sub('href="log', (past or present)(visit))
        return _LINK.sub(lambda to: f'href="{to[1]}?{to[2]}{to[2] and "&amp;"}{stay}', html)

    return page


def past_event(visit: Visit) -> str:
    history = When.of(visit.query).history(visit.view.history)
    shown = show(history, history.find(read_number(visit.query.get("n", "last"))))
    # Today's story up to an event knows of the later rulings, but not of the later play.
    effects = [row for row in shown.effects if history.place(row.number) < history.stop]
    used_by = [number for number in shown.used_by if history.place(number) < history.stop]
    shown = evolve(shown, effects=effects, used_by=used_by)
    lines = [line for line in styled(show_lines(shown)) if not line.remedy]
    return visit.render("past_event", number=shown.row.number, lines=lines, head=history.head)
