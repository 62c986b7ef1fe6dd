"""One request for a page: who asks, for what, and the answer to what they sent."""

from attrs import frozen

from cli.render.lines import Line
from cli.render.templating import render
from cli.seats import Seat
from cli.web.forms import Fields, Forms
from cli.web.site import Site
from ledger.replay.history import History
from ledger.text import person


@frozen
class Visit:
    site: Site
    seat: Seat
    page: str
    query: Fields
    version: str
    """Taken before the page is read, so that the page is never older than it claims."""
    answer: list[Line]
    refused: Fields | None = None

    def render(self, template: str, history: History | None = None, /, **values: object) -> str:
        forms = history and Forms(self.site, history, self.refused)
        return render(
            f"web/{template}.html",
            visit=self,
            seat=self.seat,
            forms=forms,
            player=person(self.seat.name),
            **values,
        )
