"""One request for a page: who asks, for what, and the answer to what they sent."""

from functools import cached_property

from attrs import frozen

from cli.render.lines import Line
from cli.render.templating import render
from cli.seats import Seat
from cli.web.answers import Answered
from cli.web.buttons import Buttons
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

    @property
    def answered(self) -> Answered:
        return self.site.answers.of("" if self.refused else self.query.get("said", ""))

    @cached_property
    def buttons(self) -> Buttons:
        return Buttons(self.site, self.seat, self.refused)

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
