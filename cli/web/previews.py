"""A ruling on a page: previewed with the table's choices set apart, and then as stored."""

from attrs import evolve

from cli.render.lines import Line
from cli.render.preview import CHOICES, stored_lines
from cli.seats.remedies import always_previewed, packed
from cli.web.commands import command_of
from cli.web.forms import Fields
from cli.web.visit import Visit
from ledger.facade import Batch, tried
from ledger.model.text import count
from ledger.results import AlreadyStored, Stored
from ledger.rulings.commands import AnyRuling, Correct
from projections.rulings.consequences import stored_events
from projections.rulings.death_choices import DeathChoice, death_choices
from projections.rulings.questions import unsettled


def preview(visit: Visit, lines: list[Line], seen: str, posted: Fields | None) -> str:
    """The page that asks whether to store. Other remedies apply only afterwards."""
    choices = [line.remedy for line in lines if isinstance(line.remedy, DeathChoice)]
    if posted and not choices and "instead" in posted:
        choices = _choices_first_offered(visit, posted)
    return visit.render(
        "preview",
        lines=[line for line in lines if line is not CHOICES and not line.remedy],
        choices={packed(choice): choice for choice in choices},
        seen=seen,
        posted=posted,
    )


def as_stored(result: Stored, lines: list[Line]) -> list[Line]:
    """The answer without what was just read in its preview, and with settling as the next step."""
    command = result.command
    if isinstance(result, AlreadyStored) or not always_previewed(command):
        return lines
    rerolled = isinstance(command, Correct) and command.reroll
    if isinstance(command, AnyRuling | Batch) and not rerolled:
        answer = stored_lines(stored_events(result.change))
    else:
        answer = [line for line in lines if not line.remedy]
    if left := len(unsettled(result.history)):
        answer.append(Line(f"Settle the {count(left, 'question')} left", "settle"))
    return answer


def _choices_first_offered(visit: Visit, posted: Fields) -> list[DeathChoice]:
    """A death that is kept raises no choices, so these are those of the ruling first asked for."""
    form = Fields([(name, value) for name, value in posted.multi_items() if name != "instead"])
    asked = visit.seat.signed(command_of(form))
    change = tried(visit.view.history, asked)
    choices = death_choices(asked, change) if change else []
    return [evolve(each, previewed=packed(each) == posted["instead"]) for each in choices]
