"""The log, a page at a time."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from itertools import groupby
from typing import NamedTuple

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
from projections.log_search import search_words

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
    typed = query.get("search", "").strip()
    sought = number_in(query, "n") or event_number(typed)
    chosen = _filter(history, query)
    # An event that is asked for by number is shown among all its neighbours.
    wanted = Filter(last=chosen.last, until=sought + NEWER, folded=True) if sought else chosen
    rows = list(Log(history).rows(wanted))
    older = rows[-LOG_PAGE].number - 1 if len(rows) > LOG_PAGE else None
    rows = rows[-LOG_PAGE:]
    marked, missing = None, ""
    if sought and sought > head:
        missing = f"There is no event @{sought}. The last is @{head}."
    elif sought:
        # A moment may share the row of its roll.
        marked = max((row.number for row in rows if row.number <= sought), default=None)
    filters = {"search": wanted.words and typed, "who": wanted.character, "session": wanted.session}
    bare_number = event_number(f"@{typed}")
    return request.render(
        "log",
        days=_days(rows),
        older=older,
        newer=wanted.until + LOG_PAGE if wanted.until and wanted.until < head else None,
        typed=typed,
        chosen=chosen,
        go_to=bare_number if bare_number and bare_number <= head else None,
        filters={name: value for name, value in filters.items() if value},
        missing=missing,
        marked=marked,
        faults=faults,
        moved=where_moved(history, rows),
        table=history.table,
    )


def _filter(history: History, query: Fields) -> Filter:
    """For one row more than a page, which tells whether there are older ones."""
    session = query.get("session")
    return Filter(
        character=number_in(query, "who") or None,
        session=find_session(history.table, session) if session else None,
        words=search_words(query.get("search", "")),
        last=LOG_PAGE + 1,
        until=number_in(query, "until") or None,
        folded=True,
    )


def _days(rows: Sequence[LogRow]) -> list[Day]:
    """By session and date, newest first. A ruling bears its own date, and begins no new day."""
    days: list[Day] = []
    for session, in_session in groupby(rows, key=lambda row: row.session):
        run = list(in_session)
        first_play = next((row for row in run if isinstance(row.facts, Play)), run[0])
        days.append(Day(session, first_play.date, []))
        for row in run:
            if isinstance(row.facts, Play) and row.date != days[-1].date:
                days.append(Day(session, row.date, []))
            days[-1].rows.insert(0, row)
    return days[::-1]
