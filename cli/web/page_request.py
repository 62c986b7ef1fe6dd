"""One request for a page: who asks, for what, and the answer to what they sent."""

from attrs import evolve, field, frozen

from cli.render.lines import Line
from cli.render.templating import render
from cli.seats import Seat
from cli.web.answers import Answered
from cli.web.buttons import Buttons
from cli.web.forms import Fields, Forms
from cli.web.player_news import PlayerNews, player_news
from cli.web.site import Site
from cli.web.view import View
from cli.web.when import PRESENT, When
from ledger.model.text import person
from projections.rulings.loose_ends import WHAT_A_LOOSE_END_IS


@frozen
class PageRequest:
    site: Site
    seat: Seat
    page: str
    query: Fields
    view: View
    answer: list[Line]
    is_refusal: bool = False
    """Does the answer say why something was not done?"""
    refused: Fields | None = None
    """What was typed into a form that was refused, for it to come back with."""
    at_fault: str = ""
    """The field that the refusal is about."""
    when: When = PRESENT
    buttons: Buttons = field(init=False)

    @buttons.default
    def _buttons(self) -> Buttons:
        return Buttons(self.view, self.seat, self.refused)

    @property
    def answered(self) -> Answered:
        """What the form that led here was answered."""
        if self.refused:
            return Answered()
        return self.site.answers.of(self.query.get("said", ""))

    def news(self) -> list[PlayerNews]:
        return [each for each in player_news(self.view) if each.player == person(self.seat.name)]

    def refusing(self, lines: list[Line]) -> "PageRequest":
        return evolve(self, answer=lines, is_refusal=True)

    def render(self, template: str, /, **values: object) -> str:
        return render(
            f"web/{template}.html",
            request=self,
            seat=self.seat,
            when=self.when,
            what_a_loose_end_is=WHAT_A_LOOSE_END_IS,
            forms=Forms(self.view, self.refused),
            player=person(self.seat.name),
            **values,
        )
