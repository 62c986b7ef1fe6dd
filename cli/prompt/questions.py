"""Asking about a line's slips, and for what it left out."""

from collections.abc import Callable
from functools import partial
from typing import Any

from cli.parsing.dice import read_dice
from cli.parsing.words import Word
from cli.prompt.finding import must_name_an_event
from cli.prompt.places import at_its_place, table_of
from cli.prompt.rebirths import lead_rebirth
from cli.render.lines import Line
from cli.shell import registry
from cli.short_lines.doubts import Doubt
from cli.short_lines.forms import AIDS
from cli.short_lines.grammar import TypedCommand
from cli.short_lines.guessing import meaning_of, read_back
from cli.terminal.asking import agrees, readable
from cli.terminal.completion import Names
from cli.terminal.executing import with_shared_fields
from cli.terminal.invocation import Ask, Invocation
from cli.terminal.options import AskedAs
from ledger.facade import fatal_miss, refusal_of
from ledger.model.commands import Remedy
from ledger.model.errors import Refusal
from ledger.model.mismatch import MismatchKind
from ledger.model.names import Misspelt
from ledger.model.state import Table
from ledger.model.text import dice_count
from ledger.play.acting import unable
from ledger.play.moments.commands import Die
from ledger.play.moments.rules.death import death_dice
from ledger.replay.lookup import find_character

_GAME_FLAGS = ("--moment", "--defining", "--skill", "--archetype", "--tokens")


def confirmed(ask: Ask, words: list[Word], table: Table) -> TypedCommand:
    """What a line means, having asked about whatever looks like a slip."""

    def is_meant(likely: TypedCommand) -> bool:
        return agrees(ask, read_back(likely), likely=True)

    def must_stand(doubt: Doubt) -> None:
        if not agrees(ask, doubt.question):
            raise Refusal("Nothing was stored. Up recalls the line.", doubt.refusal.next_step)

    return meaning_of(words, table, is_meant, partial(_confirm_spelling, ask), must_stand)


def _confirm_spelling(ask: Ask, slip: Misspelt) -> None:
    if not agrees(ask, slip.next_step, likely=True):
        raise Refusal(slip.cause, "Nothing was stored. Up recalls the line.")


def run_typed(call: Invocation, ask: Ask, typed: TypedCommand) -> None:
    call = at_its_place(call, typed)
    while True:
        try:
            return _ask_and_run(call, ask, typed)
        except Misspelt as slip:
            if not typed.respell(slip.typed, slip.meant):
                raise
            _confirm_spelling(ask, slip)


def _ask_and_run(call: Invocation, ask: Ask, typed: TypedCommand) -> None:
    """Fill in `typed` by asking, and run it. Whoever is asked anything is asked for dice too."""
    table = table_of(call)
    if not typed.has("--help"):
        must_name_an_event(call, typed)
        _fill_in(call, ask, typed, table)
    if typed.command == "rebirth" and not typed.flags and len(typed.arguments) == 1:
        lead_rebirth(call, ask, typed.arguments[0])
        return
    while True:
        dice = _dice(call, ask, typed, table) if typed.dice_unsaid and typed.throws else []
        typed.flags += dice
        try:
            registry.run(call, typed.command, typed.words())
            return
        except Refusal as refusal:
            # A death's dice are counted as they are typed, so a miscount there is the line's own.
            if typed.command == "die" or refusal.fact != MismatchKind.DICE:
                raise
            if not dice and typed.command == "challenge":
                step = f"{refusal.next_step} {AIDS}"
                raise Refusal(refusal.cause, step, refusal.remedies, refusal.fact) from None
            if not dice:
                raise
            del typed.flags[-len(dice) :]
            _again(call, refusal.cause)


def _fill_in(call: Invocation, ask: Ask, typed: TypedCommand, table: Table) -> None:
    arguments, flags, takes = registry.shape(typed.command)
    for index, argument in enumerate(arguments):
        named = takes.get(argument.name) is Names.CHARACTERS
        if argument.required and index == len(typed.arguments):
            fits = readable(partial(find_character, table)) if named else None
            typed.arguments.append(_answer(ask, _question(typed.command, argument), fits))
            typed.dice_unsaid = True
        if argument.required and named:
            _check_name(call, typed, typed.arguments[index], table)
    for flag, option in flags.items():
        if option.required and not typed.has(flag):
            typed.flags.append((flag, _answer(ask, _question(typed.command, option))))
    if typed.command == "roll" and not typed.has("--target"):
        typed.flags.append(("--target", _answer(ask, "Target", str.isdigit)))
        typed.dice_unsaid = True
    if typed.command == "join" and not typed.has(*_GAME_FLAGS):
        _fill_sheet(ask, typed)


def _fill_sheet(ask: Ask, typed: TypedCommand) -> None:
    player = "" if typed.has("--player") else ask("Player (Enter for none): ")
    moment = ask("First Defining Moment (Enter for none): ")
    skills = ask("Skills for D6 Tokens, with commas (Enter for none): ").split(",")
    answers = [("--player", player), ("--moment", moment), *(("--skill", s) for s in skills)]
    typed.flags += [(flag, answer.strip()) for flag, answer in answers if answer.strip()]


def _check_name(call: Invocation, typed: TypedCommand, name: str, table: Table) -> None:
    """Before any question, so that nobody spells out play that cannot happen."""
    character = find_character(table, name)
    obstacles = unable(character)
    if typed.throws and obstacles:
        raise refusal_of(table, obstacles[0], late=call.late)
    if typed.command == "die" and not typed.has("--story"):
        by_story = with_shared_fields(Die(name, "", story=True), call)
        fatal_miss(character, Remedy("Make it a death by story", by_story, "how"))


def _question(command: str, parameter: Any) -> str:
    for mark in registry.marks(command, parameter.name):
        if isinstance(mark, AskedAs):
            return mark.question
    return str(parameter.help).removesuffix(".")


def _answer(ask: Ask, question: str, fits: Callable[[str], bool] | None = None) -> str:
    answer = ask(f"{question}: ", fits)
    if not answer:
        raise Refusal("No answer was given, so nothing was stored.", "Up recalls the line.")
    return answer


def _dice(
    call: Invocation, ask: Ask, typed: TypedCommand, table: Table
) -> list[tuple[str, str | None]]:
    if table.rules.dice != "either" or typed.has("--word", "--help"):
        return []
    answers = {}
    if typed.command == "die":
        character = find_character(table, typed.arguments[0])
        sides = (("--", character.name), ("--gm-", "The GM"))
        for (side, who), due in zip(sides, death_dice(character), strict=True):
            if due and not typed.has(f"{side}dice", f"{side}highest"):
                answers[f"{side}dice"] = _faces(call, ask, f"{who} throws {dice_count(due)}", due)
    elif not typed.has("--dice", "--highest"):
        answers["--dice"] = _faces(call, ask, "Dice")
    return [(flag, faces) for flag, faces in answers.items() if faces]


def _faces(call: Invocation, ask: Ask, question: str, due: int | None = None) -> str:
    while answer := ask(f"{question} (Enter rolls for you): ", readable(read_dice)):
        try:
            thrown = read_dice(answer).count
        except Refusal as refusal:
            _again(call, f"{refusal.cause} {refusal.next_step}")
        else:
            if due in (None, thrown):
                break
            _again(call, f"That is {dice_count(thrown)}.")
    return answer


def _again(call: Invocation, cause: str) -> None:
    call.console.say([Line(f"{cause} Try again, or give up with Ctrl-C.", "warn")])
