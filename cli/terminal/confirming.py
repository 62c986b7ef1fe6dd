"""Putting a preview to a person at a terminal, as one question."""

from collections.abc import Iterator

from attrs import evolve

from cli.render.lines import Line, Lines, offered
from cli.render.preview import (
    LOOSE_END_EXPLAINED,
    brief_lines,
    change_lines,
    event_lines,
    statement_lines,
    stored_lines,
)
from cli.terminal.asking import YES_OR_NO, GaveUp, agrees
from cli.terminal.invocation import Ask, Invocation
from cli.terminal.output import say
from ledger.facade import Batch
from ledger.model.errors import Refusal
from ledger.model.text import series
from ledger.results import NeedsConfirmation, Result, Stored
from projections.notices import notices
from projections.rulings.consequences import Consequences, beside_its_cost, consequences, effects_of
from projections.rulings.death_choices import DeathChoice, fallen_deaths
from projections.wording.names import all_named

DETAILS = ("d", "details")


def agreed_to(call: Invocation, preview: NeedsConfirmation, in_full: Lines) -> NeedsConfirmation:
    """The preview that the person accepts, which may be of another of the table's choices."""
    if call.ask is None:
        call.console.say(in_full, error=call.json)
        raise Refusal("Nothing was stored: this needs confirming.", "Run it again with --yes.")
    if not _is_one_ruling(preview):
        call.console.say(in_full)
        if agrees(call.ask, "Store this?"):
            return preview
        raise _declined()
    effects = consequences(preview)
    choices = [each for each in effects.remedies if isinstance(each, DeathChoice)]
    if len(choices) > 1:
        return _chosen(call, call.ask, preview, choices)
    return _accepted(call, call.ask, preview, effects)


def once_stored(stored: Stored, in_full: list[Line | str]) -> list[Line | str]:
    """Whoever has just read the preview needs only to hear what was stored."""
    if not _is_one_ruling(stored):
        return in_full[:1]
    effects = effects_of(stored.change)
    return [*stored_lines(effects.stored), *offered(effects.still_corrected)]


def _is_one_ruling(result: Result) -> bool:
    """Or one late entry. A merge and a file of play have answers of their own."""
    is_file = isinstance(result.command, Batch) and callable(result.command.commands)
    return result.revises and bool(result.entries) and not (is_file or result.change.merging)


def _accepted(
    call: Invocation, ask: Ask, preview: NeedsConfirmation, effects: Consequences
) -> NeedsConfirmation:
    call.console.say(["Preview:", *event_lines(preview, effects), *brief_lines(effects)])
    call.console.say(_footing(preview, bool(effects.loose_ends)))
    while True:
        answer = _answer(ask, "Store this? [y/N, or d for details] ", [])
        if answer in DETAILS:
            call.console.say(_details(preview))
        elif YES_OR_NO.get(answer):
            return preview
        else:
            raise _declined()


def _chosen(
    call: Invocation, ask: Ask, preview: NeedsConfirmation, choices: list[DeathChoice]
) -> NeedsConfirmation:
    previews = {
        str(choice.number): evolve(preview, command=choice.command, change=choice.change)
        for choice in choices
    }
    details = {f"d{number}": each for number, each in previews.items()}
    asked = next(each for each in choices if each.previewed)
    call.console.say(_menu(preview, choices))
    question = f"Store which? [{series(previews, 'or')}; d1 for details of 1; Enter for none] "
    while True:
        answer = _answer(ask, question, [*previews, *details])
        if answer in previews:
            return previews[answer]
        if answer in details or answer in DETAILS:
            call.console.say(_details(details.get(answer, preview)))
        elif YES_OR_NO.get(answer):
            return previews[str(asked.number)]
        else:
            raise _declined()


def _menu(preview: NeedsConfirmation, choices: list[DeathChoice]) -> Iterator[Line | str]:
    change = preview.change
    yield "Preview:"
    yield from event_lines(preview, effects_of(change))
    deaths = all_named(change.before, list(fallen_deaths(change)))
    effects = [beside_its_cost(choice.change) for choice in choices]
    shared = [each for each in effects[0] if all(each in others for others in effects)]
    yield from statement_lines(shared)
    yield Line(f"  That takes away {deaths}. What survives?", hang=2)
    for choice, own in zip(choices, effects, strict=True):
        name = f"{choice.name} (as asked)" if choice.previewed else choice.name
        yield Line(f"  {choice.number}. {name}. {choice.meaning}.", "title", hang=5)
        yield Line(f"     {choice.cost}.", hang=5)
        yield from (Line(f"     {each.text}", each.tone, 5) for each in own if each not in shared)
    yield from _footing(preview, any(choice.change.loosened for choice in choices))


def _footing(preview: NeedsConfirmation, has_loose_ends: bool) -> Iterator[Line]:
    yield from (Line(f"  {each}", "warn", hang=4) for each in notices(preview))
    if has_loose_ends:
        yield LOOSE_END_EXPLAINED


def _details(preview: NeedsConfirmation) -> Lines:
    return change_lines(preview, effects_of(preview.change))


def _answer(ask: Ask, question: str, choices: list[str]) -> str:
    """Ask until it is one that the question takes. A slip of the finger declines nothing."""

    def plain(typed: str) -> str:
        return "".join(typed.lower().split()).removesuffix(".")

    def fits(typed: str) -> bool:
        return plain(typed) in ("", *YES_OR_NO, *DETAILS, *choices)

    while not fits(typed := ask(question, fits)):
        say([Line(f'"{typed[:40]}" is not one of the answers.', "warn")])
    return plain(typed)


def _declined() -> Refusal:
    return GaveUp("Nothing was stored.", "Run it again if the table changes its mind.")
