"""The routes, and the checks that every request passes first."""

from functools import partial
from urllib.parse import parse_qsl, urlencode

from attrs import evolve
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import (
    HTMLResponse,
    PlainTextResponse,
    RedirectResponse,
    Response,
    StreamingResponse,
)
from starlette.routing import Route

from cli.render.lines import Line, refusal_lines
from cli.render.templating import render
from cli.seats import Forbidden, Seat
from cli.web.addresses import Reach
from cli.web.forms import Fields
from cli.web.live import Live
from cli.web.pages import PAGES
from cli.web.posting import Declined, Done, Previewed, Submissions
from cli.web.previews import preview
from cli.web.rates import TooFast
from cli.web.site import AnotherCampaign, Site
from cli.web.turns import Dropped, Turns, lane_of
from cli.web.visit import Visit
from ledger.model.errors import Damage, Refusal

LARGEST_REQUEST = 256 * 1024
MOST_FIELDS = 2_000
ASSETS = {"table.css": "text/css", "table.js": "text/javascript"}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    # The address is the secret. With no-referrer, browsers would hide the Origin from us too.
    "Referrer-Policy": "strict-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-store",
}
JSON = "application/json"
UNBUFFERED = {"X-Accel-Buffering": "no"}  # nginx would hold the events back.
NO_LINK = "This table opens only by a link from its GM. Ask for yours: it may have been replaced."
Outcome = Declined | Previewed | Exception


def build(site: Site, live: Live, reach: Reach) -> Starlette:
    submissions, turns = Submissions(site), Turns()

    async def enter(request: Request) -> Response:
        try:
            response = await live.unless_closed(route(request))
        except AnotherCampaign:
            response = PlainTextResponse(NO_LINK, 404)
        except TooFast as limit:
            response = PlainTextResponse(str(limit), 429, {"Retry-After": str(limit.seconds)})
        except (ClientDisconnect, Dropped):
            response = PlainTextResponse("The table did not get to this. Load it again.", 503)
        response.headers.update(HEADERS)
        return response

    async def route(request: Request) -> Response:
        secret, page = request.path_params.get("secret", ""), request.path_params.get("page", "")
        seat = site.links.seat(secret)
        if seat is None:
            return PlainTextResponse(NO_LINK, 404)
        if not request.url.path.startswith(f"/t/{secret}/"):
            return RedirectResponse(f"./{secret}/")
        if page in ("live", "news") or page in ASSETS:
            await turns.take("table", seat, site.look)
        if page == "live":
            await live.refresh()
            stream = live.stream(lambda: site.links.seat(secret) is not None)
            return StreamingResponse(stream, 200, UNBUFFERED, "text/event-stream")
        if page == "news":
            known = request.query_params.get("version") == live.version
            return Response(status_code=204) if known else Response(live.news, media_type=JSON)
        if page in ASSETS:
            return Response(render(f"web/{page}"), media_type=ASSETS[page])
        posted = None
        if request.method == "POST":
            if _from_elsewhere(request, reach):
                return PlainTextResponse("Refused: this was sent by another site.", 403)
            try:
                text = (await request.body()).decode()
                posted = Fields(parse_qsl(text, True, errors="strict", max_num_fields=MOST_FIELDS))
            except ValueError:
                return PlainTextResponse("That is not a form of this table. Load it again.", 400)
        query = Fields(request.query_params.multi_items())
        if posted is not None and page == "audit" and "receipts" in posted:
            query, posted = posted, None  # Only a question, but too long for an address.
        outcome = None
        if posted is not None and page in PAGES:
            outcome = await turns.take("play", seat, partial(_post, submissions, seat, posted))
            await live.refresh()
        if isinstance(outcome, Done):
            who = {"who": str(outcome.joined)} if outcome.joined else {}
            onward = {**query, "said": outcome.key} | who
            return RedirectResponse(f"./{page}?{urlencode(onward)}", 303)
        said = list(site.answers.of(query.get("said", "")).lines)
        respond = partial(_respond, site, seat, page, query, said, posted, outcome)
        return await turns.take(lane_of(page, query), seat, respond, request.is_disconnected)

    paths = ("/t/{secret}/{page}", "/t/{secret}/", "/t/{secret}", "/{anything:path}")
    return Starlette(
        routes=[Route(path, enter, methods=["GET", "POST"]) for path in paths],
        middleware=[
            Middleware(TrustedHostMiddleware, allowed_hosts=reach.hosts, www_redirect=False),
            Middleware(RequestBodyLimitMiddleware, max_body_size=LARGEST_REQUEST),
        ],
    )


def _from_elsewhere(request: Request, reach: Reach) -> bool:
    """Browsers send Sec-Fetch-Site only to secure origins and loopback, but Origin to all."""
    own, origin = reach.origins(request.headers["host"]), request.headers.get("origin")
    site = request.headers.get("sec-fetch-site", "same-origin")
    return origin not in (None, *own) or site != "same-origin"


def _post(submissions: Submissions, seat: Seat, posted: Fields) -> Done | Outcome:
    """Apart from the page that answers it, which may be a long read."""
    try:
        return submissions.post(seat, posted)
    except (Refusal, Damage, OSError) as error:
        return error


def _respond(
    site: Site,
    seat: Seat,
    page: str,
    query: Fields,
    said: list[Line],
    posted: Fields | None,
    outcome: Outcome | None,
) -> Response:
    with site.viewing() as view:
        response = _page(Visit(site, seat, page, query, view, said), posted, outcome)
    site.look()  # The file may have been swapped while the page was read.
    return response


def _page(visit: Visit, posted: Fields | None, outcome: Outcome | None) -> Response:
    text: str | Response
    try:
        if visit.page not in PAGES:
            raise Refusal("There is no such page.", "Go back to the table.")
        match outcome:
            case Exception():
                raise outcome
            case Previewed(lines, seen, warning):
                text = preview(evolve(visit, answer=warning), lines, seen, posted)
                status = 409 if warning else 200
            case Declined(lines, status, typed, fact):
                text = PAGES[visit.page](evolve(visit, answer=lines, refused=typed, at_fault=fact))
            case None:
                text, status = PAGES[visit.page](visit), 200
        return text if isinstance(text, Response) else HTMLResponse(text, status)
    except Refusal as refusal:
        lines = refusal_lines(refusal)
        status = 403 if isinstance(refusal, Forbidden) else 404
    except (Damage, OSError) as damage:
        step = "The audit lists every problem. The GM can go back to a backup."
        lines, status = [Line(f"The ledger cannot be read: {damage}", "bad"), Line(step)], 503
    return HTMLResponse(evolve(visit, answer=[*visit.answer, *lines]).render("base"), status)
