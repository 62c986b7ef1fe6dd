"""The log, a page at a time."""

from cli.web.forms import number_in
from cli.web.visit import Visit
from projections.log import Filter, Log

LOG_PAGE = 100


def log(visit: Visit) -> str:
    query = visit.query
    who, until = number_in(query, "who") or None, number_in(query, "until") or None
    wanted = Filter(
        who, search=query.get("search", ""), last=LOG_PAGE + 1, until=until, folded=True
    )
    with visit.site.apart() as campaign:
        history = campaign.history()
        rows = list(Log(history).rows(wanted))[::-1]
        older = rows[LOG_PAGE - 1].number - 1 if len(rows) > LOG_PAGE else None
        del rows[LOG_PAGE:]
        return visit.render("log", rows=rows, older=older, wanted=wanted, table=history.table)
