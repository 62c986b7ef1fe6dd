"""Each page by its address, with the function that makes it."""

from collections.abc import Callable

from cli.seats import Forbidden
from cli.web.audit_page import audit_page, backup, checker
from cli.web.chronicle_page import chronicle_file, chronicle_page
from cli.web.event_page import event_page, past_event_page
from cli.web.front_page import front_page, odds_fragment, past_front_page
from cli.web.gm_pages import desk_page, links_page, settle_page
from cli.web.late_page import late_page
from cli.web.log_page import log_page
from cli.web.page_request import PageRequest
from cli.web.past import Page, with_a_past
from cli.web.replays import deaths_page, keepsake, lives_page
from cli.web.sealed_throws import stored_throws
from cli.web.witness import audited, glance

REPLAYS = ("deaths", "lives", "audit", "backup", "keepsake", "chronicle", "book")
"""The pages that read every event."""


def _for_the_gm(page: Callable[[PageRequest], str]) -> Callable[[PageRequest], str]:
    def guarded(request: PageRequest) -> str:
        if not request.seat.gm:
            raise Forbidden("This page is the GM's.", "Go back to the table.")
        return page(request)

    return guarded


PAGES: dict[str, Page] = {
    "": with_a_past(front_page, past_front_page),
    "odds": odds_fragment,
    "log": with_a_past(log_page),
    "event": with_a_past(event_page, past_event_page),
    "gm": _for_the_gm(desk_page),
    "links": _for_the_gm(links_page),
    "settle": _for_the_gm(settle_page),
    "late": _for_the_gm(late_page),
    "keepsake": with_a_past(keepsake),
    "deaths": with_a_past(deaths_page),
    "lives": with_a_past(lives_page),
    "chronicle": with_a_past(chronicle_page),
    "book": with_a_past(chronicle_file),
    "audit": audit_page,
    "backup": backup,
    "checker": checker,
    "witness": glance,
    "receipt": audited,
    "throws": stored_throws,
}
