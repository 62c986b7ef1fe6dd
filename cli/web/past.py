"""Pages as they were after an earlier event, or at the end of a session."""

from collections.abc import Callable
from urllib.parse import urlencode

from attrs import evolve
from starlette.responses import RedirectResponse, Response

from cli.parsing.numbers import read_number
from cli.web.page_request import PageRequest
from cli.web.when import When
from ledger.replay.history import History
from ledger.replay.sessions import end_of_session

Page = Callable[[PageRequest], str | Response]
_OF_THE_TIME = ("at", "at-session", "corrected")


def with_a_past(present: Page, past: Page | None = None) -> Page:
    """A page that also answers `?at=N` and `?at-session=N`, by `past` if that is given."""

    def page(request: PageRequest) -> str | Response:
        query = request.query
        corrected = "corrected" in query
        if session := query.get("at-session"):
            when = _end_of(request.view.history, session, corrected)
            others = [each for each in query.multi_items() if each[0] not in _OF_THE_TIME]
            fields = urlencode([*others, *when.query.items()])
            return RedirectResponse(f"./{request.page}?{fields}", 303)
        if not query.get("at"):
            return present(request)
        now = request.view.history
        when = When(now.find(read_number(query["at"]), last=now.head), corrected)
        return (past or present)(evolve(request, when=when))

    return page


def _end_of(now: History, session: str, corrected: bool) -> When:
    last, _ = end_of_session(now, session)
    # If that play came late or was moved, the table never saw the session end there.
    in_its_turn = now.place(last) == (last,)
    return When(last, corrected or not in_its_turn)
