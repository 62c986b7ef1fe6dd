"""The log, a page at a time."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

from attrs import evolve

from cli.web.forms import Fields, number_in
from cli.web.page_request import PageRequest
from cli.web.places import where_moved
from ledger.model.errors import Damage
from ledger.model.events import Play
from ledger.model.names import event_number
from ledger.replay.history import History
from ledger.replay.sessions import find_session
from ledger.storage.inspection import Inspection
from projections.log import Filter, Log, LogRow

LOG_PAGE = 100
NEWER = 20
"""How many later events are shown above one that was asked for."""


class Day(NamedTuple):
    session: int | None
    date: str
    rows: list[LogRow]


def log_page(request: PageRequest) -> str:
    when = request.when
    try:
        return _page(request, when.history(request.view.history), faults={})
    except Damage as damage:
        with closing(Inspection(request.site.path)) as file:
            file.report(damage)
            return _page(request, when.history(History(file, file.head())), file.faults)


def _page(request: PageRequest, history: History, faults: Mapping[int | str, Damage]) -> str:
    query, head = request.query, history.head
    sought = number_in(query, "n") or event_number(query.get("search", "").strip())
    wanted = _filter(history, query, sought)
    rows = list(Log(history).rows(wanted))
    older = rows[-LOG_PAGE].number - 1 if len(rows) > LOG_PAGE else None
    rows = rows[-LOG_PAGE:]
    marked, missing = None, ""
    if sought and sought > head:
        missing = f"There is no event @{sought}. The last is @{head}."
    elif sought:
        # A moment may share the row of its roll.
        marked = max((row.number for row in rows if row.number <= sought), default=None)
    filters = {"search": wanted.search, "who": wanted.character, "session": wanted.session}
    return request.render(
        "log",
        days=_days(rows),
        older=older,
        newer=wanted.until + LOG_PAGE if wanted.until and wanted.until < head else None,
        wanted=wanted,
        filters={name: value for name, value in filters.items() if value},
        missing=missing,
        marked=marked,
        faults=faults,
        moved=where_moved(history, rows),
        table=history.table,
    )


def _filter(history: History, query: Fields, sought: int | None) -> Filter:
    """For one row more than a page, which tells whether there are older ones."""
    wanted = Filter(last=LOG_PAGE + 1, until=number_in(query, "until") or None, folded=True)
    if sought:
        return evolve(wanted, until=sought + NEWER)
    session = query.get("session")
    return evolve(
        wanted,
        character=number_in(query, "who") or None,
        session=find_session(history.table, session) if session else None,
        search=query.get("search", ""),
    )


def _days(rows: Sequence[LogRow]) -> list[Day]:
    """By session and date, newest first. A ruling bears its own date, and begins no new day."""
    days: list[Day] = []
    for row in rows:
        same_session = bool(days) and days[-1].session == row.session
        if same_session and (days[-1].date == row.date or not isinstance(row.facts, Play)):
            days[-1].rows.insert(0, row)
        else:
            days.append(Day(row.session, row.date, [row]))
    return days[::-1]
