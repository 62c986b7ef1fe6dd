"""A ruling on a page: previewed with the table's choices set apart, and then as stored."""

from attrs import evolve

from cli.render.lines import Line, offered, styled
from cli.render.play import play_lines
from cli.render.preview import stored_lines
from cli.render.results import SAMPLE_DICE, answer_to
from cli.seats.remedies import always_previewed, packed
from cli.web.form_commands import command_of
from cli.web.forms import Fields
from cli.web.page_request import PageRequest
from ledger.facade import Batch, tried
from ledger.results import AlreadyStored, NeedsConfirmation, Stored
from ledger.rulings.commands import AnyRuling, Correct
from projections.notices import notices
from projections.rulings.consequences import Consequences, consequences, effects_of, late_place
from projections.rulings.death_choices import DeathChoice, death_choices
from projections.rulings.hidden_throws import WHY_HIDDEN, hidden_preview
from projections.rulings.questions import unsettled


def preview(request: PageRequest, result: NeedsConfirmation, posted: Fields) -> str:
    """The page that asks whether to store."""
    effects, hidden, play, choices = None, None, [], []
    if not result.revises:  # Several steps of plain play, from one button.
        play = [line for line in play_lines(result.entries, result.history) if not line.remedy]
    elif result.hidden:
        hidden = hidden_preview(result.hidden)
    else:
        effects = consequences(result)
        choices = _choices(effects)
    if not choices and "instead" in posted:
        choices = _choices_first_offered(request, posted)
    possibilities = result.hidden.possibilities if result.hidden else ()
    changes = [result.change, *(each.change for each in choices)]
    changes += (each.change for each in possibilities)
    return request.render(
        "preview",
        result=result,
        effects=effects,
        play=play,
        notices=[*notices(result), *([SAMPLE_DICE] if result.throws and not hidden else [])],
        place=late_place(result.history, result.entries[0]) if effects else "",
        hidden=hidden,
        why_hidden=WHY_HIDDEN,
        loosens=any(each.loosened for each in changes),
        choices={packed(choice): choice for choice in choices},
        posted=posted,
    )


def stored_answer(result: Stored) -> list[Line]:
    """The answer without what was just read in its preview, and with settling as the next step."""
    command = result.command
    if isinstance(result, AlreadyStored) or not always_previewed(command):
        return styled(answer_to(result).lines)
    rerolled = isinstance(command, Correct) and command.reroll
    if isinstance(command, AnyRuling | Batch) and not rerolled:
        effects = effects_of(result.change)
        answer = [*stored_lines(effects.stored), *offered(effects.still_corrected)]
    else:
        answer = [line for line in styled(answer_to(result).lines) if not line.remedy]
    if unsettled(result.history):
        answer.append(Line("Settle what is left", "settle"))
    return answer


def _choices(effects: Consequences) -> list[DeathChoice]:
    """The table's choices, if there are several."""
    choices = [each for each in effects.remedies if isinstance(each, DeathChoice)]
    return choices if len(choices) > 1 else []


def _choices_first_offered(request: PageRequest, posted: Fields) -> list[DeathChoice]:
    """A death that is kept raises no choices, so these are those of the ruling first asked for."""
    form = Fields([(name, value) for name, value in posted.multi_items() if name != "instead"])
    asked = request.seat.signed(command_of(form))
    change = tried(request.view.history, asked)
    choices = death_choices(asked, change) if change else []
    return [evolve(each, previewed=packed(each) == posted["instead"]) for each in choices]
