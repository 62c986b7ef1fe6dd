"""The log, a page at a time."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from itertools import groupby
from operator import itemgetter

from attrs import evolve

from cli.web.forms import number_in
from cli.web.past import When
from cli.web.visit import Visit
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


def log(visit: Visit) -> str:
    when = When.of(visit.query)
    try:
        return _page(visit, when.history(visit.view.history), {})
    except Damage as damage:
        with closing(Inspection(visit.site.path)) as file:
            file.report(damage)
            return _page(visit, when.history(History(file, file.head())), file.faults)


def _page(visit: Visit, history: History, faults: Mapping[int | str, Damage]) -> str:
    query, table = visit.query, history.table
    search, session = query.get("search", ""), query.get("session")
    sought = number_in(query, "n") or event_number(search.strip())
    wanted = Filter(last=LOG_PAGE + 1, until=number_in(query, "until") or None, folded=True)
    if sought:
        wanted = evolve(wanted, until=sought + NEWER)
    else:
        who, when = number_in(query, "who"), session and find_session(table, session)
        wanted = evolve(wanted, character=who or None, session=when or None, search=search)
    rows = list(Log(history).rows(wanted))
    older = rows[-LOG_PAGE].number - 1 if len(rows) > LOG_PAGE else None
    del rows[:-LOG_PAGE]
    filters = {"search": wanted.search, "who": wanted.character, "session": wanted.session}
    missing = sought and sought > history.head
    # A moment may share the row of its roll.
    before = [row.number for row in rows if sought and not missing and row.number <= sought]
    return visit.render(
        "log",
        days=_days(rows),
        older=older,
        newer=wanted.until + LOG_PAGE if wanted.until and wanted.until < history.head else None,
        wanted=wanted,
        filters={name: value for name, value in filters.items() if value},
        when=When.of(query).query,
        missing=missing and f"There is no event @{sought}. The last is @{history.head}.",
        marked=max(before, default=None),
        faults=faults,
        table=table,
    )


def _days(rows: Sequence[LogRow]) -> list[tuple[tuple[int | None, str], list[LogRow]]]:
    """By session and date, newest first. A ruling bears its own date, and begins no new day."""
    keyed: list[tuple[tuple[int | None, str], LogRow]] = []
    for row in rows:
        follows = keyed and keyed[-1][0][0] == row.session and not isinstance(row.facts, Play)
        keyed.append((keyed[-1][0] if follows else (row.session, row.date), row))
    return [(day, [row for _, row in its]) for day, its in groupby(keyed[::-1], itemgetter(0))]
