"""The routes, and the checks that every request passes first."""

from functools import partial
from urllib.parse import parse_qsl, urlencode

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import Route

from cli.render.templating import render
from cli.seats import Seat
from cli.seats.service import AnotherCampaign
from cli.web.addresses import Reach
from cli.web.forms import Fields, received
from cli.web.live import Live
from cli.web.pages import PAGES
from cli.web.rates import TooFast
from cli.web.responses import Unfinished, respond
from cli.web.scheduler import Dropped, RequestScheduler, lane_of
from cli.web.sealing import asks_to_seal, audit_before_sealing, with_receipt
from cli.web.site import Site
from cli.web.submissions import Declined, Done, Previewed, post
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
ANOTHER_CAMPAIGN = "Another campaign's ledger has taken the place of this link's. Tell the GM."

Outcome = Done | Declined | Previewed | Exception


def build(site: Site, live: Live, reach: Reach) -> Starlette:
    handle = _Handler(site, live, reach).handle
    paths = ("/t/{secret}/{page}", "/t/{secret}/", "/t/{secret}", "/{anything:path}")
    return Starlette(
        routes=[Route(path, handle, methods=["GET", "POST"]) for path in paths],
        middleware=[
            Middleware(TrustedHostMiddleware, allowed_hosts=reach.hosts, www_redirect=False),
            Middleware(RequestBodyLimitMiddleware, max_body_size=LARGEST_REQUEST),
        ],
    )


class _Handler:
    def __init__(self, site: Site, live: Live, reach: Reach) -> None:
        self._site, self._live, self._reach = site, live, reach
        self._scheduler = RequestScheduler()

    async def handle(self, request: Request) -> Response:
        try:
            response = await self._live.unless_closed(self._route(request))
        except AnotherCampaign:
            response = PlainTextResponse(ANOTHER_CAMPAIGN, 404, {"Another-Campaign": "yes"})
        except TooFast as limit:
            response = PlainTextResponse(str(limit), 429, {"Retry-After": str(limit.seconds)})
        except (ClientDisconnect, Dropped):
            response = PlainTextResponse("The table did not get to this. Load it again.", 503)
        response.headers.update(HEADERS)
        return response

    async def _route(self, request: Request) -> Response:
        secret, page = request.path_params.get("secret", ""), request.path_params.get("page", "")
        seat = self._site.links.seat(secret)
        if seat is None:
            return PlainTextResponse(NO_LINK, 404)
        if not request.url.path.startswith(f"/t/{secret}/"):
            return RedirectResponse(f"./{secret}/")
        if page in ("live", "news", *ASSETS):
            await self._scheduler.run("table", seat, self._site.look)
        if page == "live":
            await self._live.refresh()
            stream = self._live.stream(lambda: self._site.links.seat(secret) is not None)
            return StreamingResponse(stream, 200, UNBUFFERED, "text/event-stream")
        if page == "news":
            if request.query_params.get("version") == self._live.version:
                return Response(status_code=204)
            return Response(self._live.news, media_type=JSON)
        if page in ASSETS:
            return Response(render(f"web/{page}"), media_type=ASSETS[page])
        query = received(request.query_params.multi_items())
        if request.method == "POST":
            return await self._receive(request, seat, page, query)
        return await self._show(request, seat, page, query)

    async def _receive(self, request: Request, seat: Seat, page: str, query: Fields) -> Response:
        if _from_elsewhere(request, self._reach):
            return PlainTextResponse("Refused: this was sent by another site.", 403)
        try:
            text = (await request.body()).decode()
            fields = received(parse_qsl(text, True, errors="strict", max_num_fields=MOST_FIELDS))
        except ValueError:
            return PlainTextResponse("That is not a form of this table. Load it again.", 400)
        if page == "audit" and "receipts" in fields:  # A question, too long for an address.
            return await self._show(request, seat, page, fields)
        if page not in PAGES:
            return await self._show(request, seat, page, query)
        # The page that answers it may be a long read, and so waits in a lane of its own.
        outcome = await self._carry_out(seat, fields)
        if isinstance(outcome, Done):
            onward = {**query, "said": outcome.key}
            if outcome.joined:
                onward["who"] = str(outcome.joined)
            return RedirectResponse(f"./{page}?{urlencode(onward)}", 303)
        return await self._show(request, seat, page, query, Unfinished(fields, outcome))

    async def _carry_out(self, seat: Seat, fields: Fields) -> Outcome:
        """A seal's audits wait with the long pages, so that play does not queue behind them."""
        site, run = self._site, self._scheduler.run
        if asks_to_seal(seat, fields):
            declined = await run("replay", seat, partial(audit_before_sealing, site, fields))
            if declined:
                return declined
        outcome = await run("play", seat, partial(_post, site, seat, fields))
        await self._live.refresh()
        if isinstance(outcome, Done) and outcome.seal:
            return await run("replay", seat, partial(with_receipt, site, outcome, outcome.seal))
        return outcome

    async def _show(
        self,
        request: Request,
        seat: Seat,
        page: str,
        query: Fields,
        unfinished: Unfinished | None = None,
    ) -> Response:
        work = partial(respond, self._site, seat, page, query, unfinished)
        return await self._scheduler.run(lane_of(page, query), seat, work, request.is_disconnected)


def _from_elsewhere(request: Request, reach: Reach) -> bool:
    """Was this form sent by another site's page?"""
    # Browsers send Sec-Fetch-Site only to secure origins and loopback, but Origin to all.
    own, origin = reach.origins(request.headers["host"]), request.headers.get("origin")
    site = request.headers.get("sec-fetch-site", "same-origin")
    return origin not in (None, *own) or site != "same-origin"


def _post(site: Site, seat: Seat, fields: Fields) -> Outcome:
    try:
        return post(site, seat, fields)
    except (Refusal, Damage, OSError) as error:  # The page says that the ledger cannot be read.
        return error
