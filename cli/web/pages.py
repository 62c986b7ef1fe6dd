"""Each page: the projections that it shows, and its template."""

from collections.abc import Callable

from starlette.responses import Response

from cli.parsing.numbers import read_number
from cli.seats import CallsAndOffers
from cli.web import front_page as first_page
from cli.web import stakes
from cli.web.audit_page import audit_page, backup
from cli.web.event_page import event
from cli.web.gm_pages import gm, late, links, settle
from cli.web.log_page import log
from cli.web.past import past_event, with_a_past
from cli.web.replays import body, replayed
from cli.web.visit import Visit
from cli.web.witness import audited, glance

REPLAYS = ("deaths", "lives", "audit", "backup", "keepsake")


def table(visit: Visit) -> str:
    view, query, now = visit.view, visit.query, visit.view.history
    if query.get("at"):
        at = now.find(read_number(query["at"]), last=now.head)
        past = now.at(at, corrected="corrected" in query)
        values = first_page.shared(past, CallsAndOffers())
        return visit.render("past", at=at, head=now.head, **values)
    values = first_page.shared(now, view.said) | first_page.panel(view, visit.seat, query)
    return visit.render("table", **values)


def odds(visit: Visit) -> str:
    return visit.render("odds", odds=stakes.odds(visit.view.history.table, visit.query))


PAGES: dict[str, Callable[[Visit], str | Response]] = {
    "": with_a_past(table),
    "odds": odds,
    "log": with_a_past(log),
    "event": with_a_past(event, past_event),
    "gm": gm,
    "links": links,
    "settle": settle,
    "late": late,
    "keepsake": body,
    **dict.fromkeys(("deaths", "lives"), with_a_past(replayed)),
    "audit": audit_page,
    "backup": backup,
    "witness": glance,
    "receipt": audited,
}
