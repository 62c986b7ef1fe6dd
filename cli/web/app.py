"""The routes, and the checks that every request passes first."""

from contextlib import suppress
from urllib.parse import parse_qsl, urlencode

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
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
from cli.web.forms import Fields
from cli.web.live import Live
from cli.web.pages import PAGES, Visit
from cli.web.posting import Declined, Done, Previewed, Submissions
from cli.web.site import Site
from ledger.errors import Damage, Refusal

LARGEST_REQUEST = 256 * 1024
MOST_FIELDS = 2_000
ASSETS = {"table.css": "text/css", "table.js": "text/javascript"}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    # The address is the secret. With no-referrer, browsers would hide the Origin from us too.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
NO_LINK = "This table opens only by a link from its GM. Ask for yours: it may have been replaced."


def build(site: Site, live: Live, hosts: list[str]) -> Starlette:
    submissions = Submissions(site)

    async def enter(request: Request) -> Response:
        response = await route(request)
        response.headers.update(HEADERS)
        return response

    async def route(request: Request) -> Response:
        secret, page = request.path_params.get("secret", ""), request.path_params.get("page", "")
        seat = site.links.seat(secret)
        if seat is None:
            return PlainTextResponse(NO_LINK, 404)
        if not request.url.path.startswith(f"/t/{secret}/"):
            return RedirectResponse(f"/t/{secret}/")
        if page == "live":
            stream = live.stream(lambda: site.links.seat(secret) is not None)
            return StreamingResponse(stream, media_type="text/event-stream")
        if page in ASSETS:
            return Response(render(f"web/{page}"), media_type=ASSETS[page])
        posted = None
        if request.method == "POST":
            if _from_elsewhere(request):
                return PlainTextResponse("Refused: this was sent by another site.", 403)
            try:
                text = (await request.body()).decode()
                posted = Fields(parse_qsl(text, True, errors="strict", max_num_fields=MOST_FIELDS))
            except ValueError:
                return PlainTextResponse("That is not a form of this table. Load it again.", 400)
        query = Fields(request.query_params.multi_items())
        response = await run_in_threadpool(_respond, site, submissions, seat, page, query, posted)
        if posted is not None:
            await live.refresh()
        return response

    paths = ("/t/{secret}/{page}", "/t/{secret}/", "/t/{secret}", "/{anything:path}")
    return Starlette(
        routes=[Route(path, enter, methods=["GET", "POST"]) for path in paths],
        middleware=[
            Middleware(TrustedHostMiddleware, allowed_hosts=hosts, www_redirect=False),
            Middleware(RequestBodyLimitMiddleware, max_body_size=LARGEST_REQUEST),
        ],
    )


def _from_elsewhere(request: Request) -> bool:
    """Browsers send Sec-Fetch-Site only to secure origins and loopback, but Origin to all."""
    own = f"http://{request.headers['host']}"
    site = request.headers.get("sec-fetch-site", "same-origin")
    return request.headers.get("origin", own) != own or site != "same-origin"


def _respond(
    site: Site,
    submissions: Submissions,
    seat: Seat,
    page: str,
    query: Fields,
    posted: Fields | None,
) -> Response:
    def visit(answer: list[Line], refused: Fields | None = None) -> Visit:
        # The audit's page must open on a ledger that no other page can read.
        with suppress(Refusal, Damage), site.reading():
            pass
        return Visit(site, seat, page, query, site.version, answer, refused)

    said = submissions.said(query.get("said", ""))
    try:
        if page not in PAGES:
            raise Refusal("There is no such page.", "Go back to the table.")
        match None if posted is None else submissions.post(seat, posted):
            case Done(key, joined):
                onward = {**query, "said": key} | ({"who": str(joined)} if joined else {})
                return RedirectResponse(f"./{page}?{urlencode(onward)}", 303)
            case Previewed(lines, seen, warning):
                text = visit(warning).render("preview", lines=lines, seen=seen, posted=posted)
                return HTMLResponse(text, 409 if warning else 200)
            case Declined(lines, status):
                return HTMLResponse(PAGES[page](visit(lines, posted)), status)
        return HTMLResponse(PAGES[page](visit(said)))
    except Refusal as refusal:
        lines = refusal_lines(refusal)
        status = 403 if isinstance(refusal, Forbidden) else 404
    except (Damage, OSError) as damage:
        step = "The audit lists every problem. The GM can go back to a backup."
        lines, status = [Line(f"The ledger cannot be read: {damage}", "bad"), Line(step)], 503
    return HTMLResponse(visit([*said, *lines]).render("base"), status)
