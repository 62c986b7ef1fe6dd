"""The GM's page for play that was forgotten, with its forms filled from the table at its place."""

from collections.abc import Sequence

from attrs import evolve

from cli.parsing.dates import read_day
from cli.parsing.numbers import read_number
from cli.render.lines import refusal_lines
from cli.web.forms import Form, Forms, number_in
from cli.web.house_rule_forms import rule_forms
from cli.web.page_request import PageRequest
from cli.web.panel import rebirth_labels
from ledger.facade import Batch, rehearse
from ledger.model.commands import Number
from ledger.model.errors import Refusal
from ledger.model.mismatch import Option
from ledger.model.outcomes import Choice
from ledger.model.state import Character, Table
from ledger.play.moments.rules.death import death_dice, killing_miss
from ledger.play.moments.rules.rebirth import rebirth_options
from ledger.play.party.events import cast_of
from ledger.play.tokens.commands import BENEFITS
from ledger.play.tokens.rules.challenge import could_help
from ledger.replay.history import History
from ledger.replay.sessions import end_of_session
from projections.log import Log
from projections.sheets import sheets


def late_page(request: PageRequest) -> str:
    history, query = request.view.history, request.query
    place = {
        name: query[name] for name in ("after-event", "after-session", "on") if query.get(name)
    }
    values: dict[str, object] = {"sessions": history.table.sessions, "table": None}
    if "after-event" in place or "after-session" in place:
        try:
            if "on" in place:
                place["on"] = read_day(place["on"])
            values |= _at_the_place(request, place)
        except Refusal as refusal:
            request = request.refusing(refusal_lines(refusal))
    return request.render("late", place=place, **values)


def _at_the_place(request: PageRequest, place: dict[str, str]) -> dict[str, object]:
    history = request.view.history
    after = read_number(place["after-event"]) if "after-event" in place else None
    table = _table_there(history, after, place.get("after-session"))
    if after is None:
        follows, _ = end_of_session(history, place["after-session"])
    else:
        follows = history.find(after, last=history.head)
    entry = history.entry(follows)
    forms = Forms(request.view, request.refused)

    def late_form(command: str, who: int = 0, variant: str = "") -> Form:
        # It is made for nobody, since it does not rest on anyone's present sheet.
        name = "-".join(str(part) for part in (who, variant, "late") if part)
        form = forms(command, variant=name)
        return evolve(form, hidden=form.hidden | {"who": who} | place)

    character = _opens_on(table, number_in(request.query, "who"), cast_of(history.current(entry)))
    values: dict[str, object] = {
        "table": table,
        "late_form": late_form,
        "character": character,
        "follows": Log(history).row(entry),
        "rule_forms": rule_forms(table.rules),
    }
    if character is None:
        return values
    options = _any_choice(character) if character.alive else rebirth_options(table, character)
    return values | {
        "sheet": sheets(table, [character])[0],
        "helpers": could_help(table, character),
        "miss": killing_miss(character),
        "due": death_dice(character),
        "rebirths": rebirth_labels(character, options),
        "benefits": BENEFITS,
    }


def _opens_on(table: Table, asked_for: int, cast: Sequence[int]) -> Character | None:
    """The one asked for, or else whoever was in the play that this follows, or the first."""
    if asked_for in table.characters:
        return table.characters[asked_for]
    involved = [each for number in cast for each in table.party if each.number == number]
    return next(iter(involved or table.party), None)


def _table_there(history: History, after: Number | None, after_session: str | None) -> Table:
    """As a late entry would find it. A place that it could not take is refused."""
    found: list[Table] = []
    only_looking = Batch(
        lambda draft: found.append(draft.table), after=after, after_session=after_session
    )
    rehearse(history, only_looking)
    return found[0]


def _any_choice(character: Character) -> list[Option]:
    """Before a death's dice are known, any of these may be its rebirth."""
    options = [
        Option(Choice.PROMOTE, number, moment.text, suggested=False)
        for number, moment in character.moments.items()
    ]
    options += [
        Option(choice, number, held.text, suggested=False)
        for choice in (Choice.ADD_TO, Choice.LOSE_FROM)
        for number, held in character.defining.items()
    ]
    return [*options, Option(Choice.PASS, subject=None, text="", suggested=False)]
