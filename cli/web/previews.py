"""A ruling on a page: previewed with the table's choices set apart, and then as stored."""

from itertools import takewhile
from typing import NamedTuple

from cli.render.lines import Line
from cli.render.preview import CHOICES, offered_now
from cli.seats.remedies import always_previewed, packed
from cli.web.commands import command_of
from cli.web.forms import Fields
from cli.web.visit import Visit
from ledger.facade import Batch, tried
from ledger.model.commands import Remedy
from ledger.model.text import count
from ledger.results import AlreadyStored, Stored
from ledger.rulings.commands import AnyRuling, Correct
from projections.rulings.death_choices import SHOWN, death_choices
from projections.rulings.questions import unsettled


class Way(NamedTuple):
    name: str
    cost: str
    shown: bool
    """Is it the one that is previewed?"""
    data: str


def preview(visit: Visit, lines: list[Line], seen: str, posted: Fields | None) -> str:
    """Its other remedies apply only once it is stored, and so are left out."""
    ways = [_way(line.remedy) for line in offered_now(lines) if line.remedy]
    if posted and not ways and "instead" in posted:
        ways = _ways_before(visit, posted)
    told = [line for line in lines if line != CHOICES and not line.remedy]
    return visit.render("preview", lines=told, ways=ways, seen=seen, posted=posted)


def as_stored(result: Stored, lines: list[Line]) -> list[Line]:
    """What has just been read in the preview is not repeated. Settling is the next step."""
    command = result.command
    if isinstance(result, AlreadyStored) or not always_previewed(command):
        return lines
    rerolled = isinstance(command, Correct) and command.reroll
    if isinstance(command, AnyRuling | Batch) and not rerolled:
        lines = list(takewhile(lambda line: line.text.startswith("@"), lines))
    left = len(unsettled(result.history))
    settling = [Line(f"Settle the {count(left, 'question')} left", "settle")] * bool(left)
    return [*(line for line in lines if not line.remedy), *settling]


def _ways_before(visit: Visit, posted: Fields) -> list[Way]:
    """A death that is kept raises no choices, so these are those of the ruling first asked for."""
    form = Fields([field for field in posted.multi_items() if field[0] != "instead"])
    asked = visit.seat.signed(command_of(form))
    change = tried(visit.view.history, asked)
    ways = [_way(remedy) for remedy in death_choices(asked, change)] if change else []
    return [way._replace(shown=way.data == posted["instead"]) for way in ways]


def _way(remedy: Remedy) -> Way:
    name, _, cost = remedy.label.partition(". ")
    return Way(name.removesuffix(SHOWN), cost, SHOWN in name, packed(remedy))
