"""Asking for what a line left out, and leading from a miss through death to rebirth."""

from attrs import evolve

from cli.parsing.dice import read_dice
from cli.prompt.grammar import TypedCommand
from cli.render.lines import Line
from cli.shell import registry
from cli.terminal.completion import KINDS
from cli.terminal.invocation import Ask, Invocation
from ledger.commands.base import Remedy
from ledger.commands.decide.moments import fatal_miss
from ledger.commands.decide.remedies import refusal_of
from ledger.commands.play import Die
from ledger.errors import Refusal
from ledger.events.play import Throw
from ledger.mismatch import Kind
from ledger.replay.history import History
from ledger.replay.lookup import find_character
from ledger.replay.state import Table
from ledger.rules.common import unable
from ledger.rules.death import death_dice, killing_miss
from ledger.text import dice_count

_GAME_FLAGS = ("--moment", "--defining", "--skill", "--archetype", "--tokens")
_DICE_FLAGS = ("--dice", "--highest", "--gm-dice", "--gm-highest")


def carry_out(call: Invocation, ask: Ask, typed: TypedCommand) -> None:
    """Whoever has had to be asked anything is asked for the dice too."""
    table = call.history().table
    asked = not typed.has("--help") and _fill_in(ask, typed, table)
    with_dice = (asked or typed.dice_unsaid) and typed.throws
    while True:
        dice = _dice(call, ask, typed, table) if with_dice else []
        try:
            registry.run(call, typed.command, evolve(typed, flags=typed.flags + dice).words())
            return
        except Refusal as refusal:
            if not dice or refusal.fact not in (Kind.DICE, Kind.GM_DICE):
                raise
            _again(call, refusal.cause)


def what_follows(history: History, number: int, ask: Ask) -> TypedCommand | str | None:
    """After our own command: the next one, or a line that was typed in place of an answer."""
    entry = history.entry(number)
    event = entry.event
    if entry.after or not isinstance(event, Throw):
        return None
    character = history.table.characters.get(event.character)
    if character is None:
        return None
    who = [f"@{character.number}"]
    if not character.alive:
        return TypedCommand("rebirth", who)
    if killing_miss(character) == entry.number:
        question, typed = f"Does it kill {character.name}?", TypedCommand("die", who)
    elif entry.number in character.opportunities:
        question, typed = "Take it now?", TypedCommand("opportunity", who)
    else:
        return None
    answer = ask(f"{question} [y/N] ").strip()
    if answer.lower() in ("y", "yes"):
        return typed
    return None if answer.lower() in ("", "n", "no") else answer


def _fill_in(ask: Ask, typed: TypedCommand, table: Table) -> bool:
    given = len(typed.arguments) + len(typed.flags)
    arguments, flags = registry.shape(typed.command)
    for index, argument in enumerate(arguments):
        if argument.required and index == len(typed.arguments):
            typed.arguments.append(_answer(ask, argument.help))
        if argument.required and KINDS.get(argument.name) == "character":
            _check_name(typed, typed.arguments[index], table)
    wanted = [flag for flag, option in flags.items() if option.required]
    if typed.command == "roll":
        wanted.append("--target")
    if typed.command == "join" and not typed.has(*_GAME_FLAGS):
        wanted.append("--moment")
    for flag in wanted:
        if not typed.has(flag):
            typed.flags.append(
                (flag, _answer(ask, "Target" if flag == "--target" else flags[flag].help))
            )
    return len(typed.arguments) + len(typed.flags) > given


def _check_name(typed: TypedCommand, name: str, table: Table) -> None:
    """Before any question, so that nobody spells out play that cannot happen."""
    if typed.has("--after", "--after-session"):
        return
    character = find_character(table, name)
    for mismatch in unable(character) if typed.throws else ():
        raise refusal_of(table, mismatch)
    if typed.command == "die" and not typed.has("--story"):
        fatal_miss(character, Remedy("Make it a death by story", Die(name, "", story=True), "how"))


def _answer(ask: Ask, help_text: str) -> str:
    answer = ask(f"{help_text.partition(':')[0].partition('.')[0]}: ").strip()
    if not answer:
        raise Refusal("No answer was given, so nothing was stored.", "Up recalls the line.")
    return answer


def _dice(
    call: Invocation, ask: Ask, typed: TypedCommand, table: Table
) -> list[tuple[str, str | None]]:
    if table.rules.dice != "either" or typed.has(
        *_DICE_FLAGS, "--after", "--after-session", "--help"
    ):
        return []
    if typed.command == "die":
        character = find_character(table, typed.arguments[0])
        sides = (("--dice", character.name), ("--gm-dice", "The GM"))
        answers = {
            flag: _faces(call, ask, f"{who} throws {dice_count(due)}", due)
            for (flag, who), due in zip(sides, death_dice(character), strict=True)
            if due
        }
    else:
        answers = {"--dice": _faces(call, ask, "Dice")}
    return [(flag, faces) for flag, faces in answers.items() if faces]


def _faces(call: Invocation, ask: Ask, question: str, due: int | None = None) -> str:
    while answer := ask(f"{question} (Enter rolls for you): ").strip():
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
