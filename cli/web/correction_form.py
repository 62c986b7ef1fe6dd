"""The correction form: a control for each fact that can be corrected, and what it sends back.

An event's class declares those facts. One that `CONTROLS` does not list is a line of text, or a
choice of character, and is labelled by its name.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from attrs import fields_dict

from cli.parsing.dates import read_day
from cli.web import fact_inputs as inputs
from cli.web.fact_inputs import Input, PresentFact
from cli.web.form_reader import FormReader
from ledger.facade import as_correction, facts_in
from ledger.model.facts import RefersTo, declared_facts
from ledger.model.outcomes import Choice
from ledger.model.state import Table
from ledger.play.moments.events import CharacterReborn, FateTempted
from ledger.replay.history import History
from ledger.replay.lookup import moment_of
from ledger.rulings.commands import Correct
from projections.log import LogRow

# Fields of `Correct` that say how to correct, or that have a form of their own.
_WITHOUT_A_CONTROL = (
    "by",
    "on",
    "event",
    "reroll",
    "as_played",
    "keep_rebirth",
    "reason",
    "character",
    "word",
)


class Control(NamedTuple):
    label: str
    show: Callable[[PresentFact], Input] = inputs.text
    read: Callable[[FormReader, str], object] = FormReader.new
    """From the form and the input's name. None if the fact was left as it was."""
    name: str = ""
    """Of the input, if it is not that of the field."""


def _read_tokens(form: FormReader, name: str) -> object:
    return "none" if form.cleared(name) else form.count(name)


def _read_deaths(form: FormReader, name: str) -> int | None:
    return 0 if form.cleared(name) else form.count(name)


def _read_day(form: FormReader, name: str) -> str | None:
    day = form.new(name)
    return read_day(day) if day else day


# By the field of `Correct`, in the order of the form.
CONTROLS = {
    "text": Control("Wording"),
    "rename": Control("Name"),
    "player": Control("Player"),
    "dice": Control("Dice", inputs.dice, FormReader.dice),
    "gm_dice": Control("The GM's dice", inputs.dice, FormReader.dice),
    "target": Control("Target", inputs.target, FormReader.count),
    "using": Control("Drew on", inputs.using, lambda form, name: form.some(name, "unaided")),
    "story": Control(
        "A death by story, from no miss",
        inputs.tick,
        lambda form, name: form.either(name, "no-story"),
    ),
    "choice": Control("The choice", inputs.rebirth, lambda form, _: form.choice()),
    "skills": Control(
        "Skill", inputs.skills, lambda form, name: form.some(name, "no-skill"), name="skill"
    ),
    "no_gear": Control(
        "The needed gear was missing", inputs.tick, lambda form, name: form.either(name, "gear")
    ),
    "helpers": Control(
        "Helpers", inputs.helpers, lambda form, name: form.some(name, "no-helpers"), name="helper"
    ),
    "benefit": Control("What it gave", inputs.benefit, FormReader.given),
    "trigger": Control("Trigger", inputs.trigger, FormReader.given),
    "archetype": Control("Archetype"),
    "tokens": Control("Tokens", inputs.number, _read_tokens),
    "deaths": Control("Earlier deaths", inputs.number, _read_deaths),
    "about": Control("About", inputs.character_or_campaign),
    "value": Control("Value", inputs.value),
    "outcome": Control("How it went", inputs.outcome, FormReader.given),
    "moment": Control("The moment", inputs.moment),
    "result": Control("Narration"),
    "why_death_fails": Control("Why death fails"),
    "played_on": Control("The day it was played", read=_read_day),
}


def correction_in(form: FormReader) -> Correct:
    facts: dict[str, Any] = {
        field: control.read(form, control.name) for field, control in _controls().items()
    }
    no_real_dice = facts["dice"] is None and facts["gm_dice"] is None
    rolls_if_empty = form.ticked("roll-if-empty")
    return Correct(
        form.n,
        character=form.given("character"),
        reroll=form.ticked("reroll") or (rolls_if_empty and no_real_dice),
        as_played=form.ticked("as-played"),
        keep_rebirth=form.ticked("keep-rebirth"),
        reason=form.text("reason"),
        word=form.word(),
        **facts,
    )


def correction_inputs(history: History, table: Table, row: LogRow) -> Iterator[Input]:
    """The form's inputs, filled in. `table` is that at the event's place."""
    values = _present_values(history, row)
    naming_characters = {
        fact.corrected.by
        for fact in declared_facts(type(row.facts))
        if fact.corrected and fact.refers_to is RefersTo.CHARACTER
    }
    for field, control in _controls().items():
        if field not in values:
            continue
        fact = PresentFact(
            name=control.name,
            label=control.label,
            value=values[field],
            play=row.facts,
            table=table,
            history=history,
        )
        if field in naming_characters and field not in CONTROLS:
            yield inputs.character(fact)
        else:
            yield control.show(fact)


def _controls() -> dict[str, Control]:
    """For every field of `Correct` that replaces a fact, with the name of its input."""
    unlisted = {
        field: Control(field.replace("_", " ").capitalize())
        for field in fields_dict(Correct)
        if field not in CONTROLS and field not in _WITHOUT_A_CONTROL
    }
    return {
        field: control._replace(name=control.name or field.replace("_", "-"))
        for field, control in (CONTROLS | unlisted).items()
    }


def _present_values(history: History, row: LogRow) -> dict[str, Any]:
    """By the field of `Correct` that would replace each."""
    values = facts_in(as_correction(history.current(history.entry(row.number))))
    values["played_on"] = row.date
    if isinstance(row.facts, FateTempted):
        noted = moment_of(history, row.number)
        if noted and noted.number not in history.table.left_out:
            values["moment"] = as_correction(noted).text
        else:
            del values["moment"]
    if isinstance(row.facts, CharacterReborn) and row.facts.choice != Choice.PROMOTE:
        del values["text"]
    return values
