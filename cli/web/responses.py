"""A page as a response: what was asked for, what became of a form, or what went wrong."""

from attrs import evolve, frozen
from starlette.responses import HTMLResponse, Response

from cli.render.lines import Line, refusal_lines
from cli.seats import Forbidden, Seat
from cli.web.forms import Fields
from cli.web.page_request import PageRequest
from cli.web.pages import PAGES
from cli.web.previews import preview
from cli.web.site import Site
from cli.web.submissions import Declined, Previewed
from ledger.model.errors import Damage, Refusal


@frozen
class Unfinished:
    """A form that was posted and stored nothing, with the reason."""

    fields: Fields
    outcome: Declined | Previewed | Exception


def respond(
    site: Site, seat: Seat, page: str, query: Fields, unfinished: Unfinished | None = None
) -> Response:
    answer = list(site.answers.of(query.get("said", "")).lines)
    with site.viewing() as view:
        request = PageRequest(site, seat, page, query, view, answer)
        try:
            response = _page(request, unfinished)
        except Refusal as refusal:
            status = 403 if isinstance(refusal, Forbidden) else 404
            response = _error_page(request, refusal_lines(refusal), status)
        except (Damage, OSError) as damage:
            cause = Line(f"The ledger cannot be read: {damage}", "bad")
            step = Line("The audit lists every problem. The GM can go back to a backup.")
            response = _error_page(request, [cause, step], 503)
    site.look()  # The file may have been swapped while the page was read.
    return response


def _page(request: PageRequest, unfinished: Unfinished | None) -> Response:
    if request.page not in PAGES:
        raise Refusal("There is no such page.", "Go back to the table.")
    page = PAGES[request.page]
    if unfinished is None:
        return _as_response(page(request), 200)
    outcome = unfinished.outcome
    if isinstance(outcome, Exception):
        raise outcome
    if isinstance(outcome, Declined):
        request = evolve(
            request.refusing(outcome.lines), refused=outcome.typed, at_fault=outcome.fact
        )
        return _as_response(page(request), outcome.status)
    request = request.refusing(outcome.warning)
    text = preview(request, outcome.result, unfinished.fields)
    return HTMLResponse(text, 409 if outcome.warning else 200)


def _as_response(page: str | Response, status: int) -> Response:
    return page if isinstance(page, Response) else HTMLResponse(page, status)


def _error_page(request: PageRequest, lines: list[Line], status: int) -> Response:
    return HTMLResponse(request.refusing([*request.answer, *lines]).render("base"), status)
