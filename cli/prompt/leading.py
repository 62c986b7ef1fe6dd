"""Asking for what a line left out, and leading from a miss through death to rebirth."""

from attrs import evolve

from cli import registry
from cli.asking import Ask
from cli.completion import KINDS
from cli.desk import Desk
from cli.formats.dice import read_dice
from cli.output import Line
from cli.prompt.grammar import Order
from ledger.commands.moments import fatal_miss
from ledger.commands.turn import find_actor, find_character
from ledger.errors import Refusal
from ledger.events.moments import CharacterDied, FateTempted
from ledger.events.tokens import ChallengeFaced
from ledger.history import History
from ledger.mismatch import Kind
from ledger.rules.death import death_dice, killing_miss
from ledger.state import Table
from ledger.text import dice_count

_GAME_FLAGS = ("--moment", "--defining", "--skill", "--archetype", "--tokens")
_DICE_FLAGS = ("--dice", "--highest", "--gm-dice", "--gm-highest")


def carry_out(desk: Desk, ask: Ask, order: Order) -> None:
    """Whoever has had to be asked anything is asked for the dice too."""
    table = desk.history().table
    asked = not order.has("--help") and _fill_in(ask, order, table)
    with_dice = (asked or order.dice_unsaid) and order.throws
    while True:
        dice = _dice(desk, ask, order, table) if with_dice else []
        try:
            registry.run(desk, order.command, evolve(order, flags=order.flags + dice).words())
            return
        except Refusal as refusal:
            if not dice or refusal.fact not in (Kind.DICE, Kind.GM_DICE):
                raise
            _again(desk, refusal.cause)


def what_follows(history: History, number: int, ask: Ask) -> Order | str | None:
    """After our own command: the next one, or a line that was typed in place of an answer."""
    entry = history.entry(number)
    event = entry.event
    if entry.after or not isinstance(event, FateTempted | CharacterDied | ChallengeFaced):
        return None
    character = history.table.characters.get(event.character)
    if character is None:
        return None
    who = [f"@{character.number}"]
    if not character.alive:
        return Order("rebirth", who)
    if killing_miss(character) == entry.number:
        question, order = f"Does it kill {character.name}?", Order("die", who)
    elif entry.number in character.opportunities:
        question, order = "Take it now?", Order("opportunity", who)
    else:
        return None
    answer = ask(f"{question} [y/N] ").strip()
    if answer.lower() in ("y", "yes"):
        return order
    return None if answer.lower() in ("", "n", "no") else answer


def _fill_in(ask: Ask, order: Order, table: Table) -> bool:
    given = len(order.arguments) + len(order.flags)
    arguments, flags = registry.shape(order.command)
    for index, argument in enumerate(arguments):
        if argument.required and index == len(order.arguments):
            order.arguments.append(_answer(ask, argument.help))
        if argument.required and KINDS.get(argument.name) == "character":
            _check_name(order, order.arguments[index], table)
    wanted = [flag for flag, option in flags.items() if option.required]
    if order.command == "roll":
        wanted.append("--target")
    if order.command == "join" and not order.has(*_GAME_FLAGS):
        wanted.append("--moment")
    for flag in wanted:
        if not order.has(flag):
            order.flags.append(
                (flag, _answer(ask, "Target" if flag == "--target" else flags[flag].help))
            )
    return len(order.arguments) + len(order.flags) > given


def _check_name(order: Order, name: str, table: Table) -> None:
    """Before any question, so that nobody spells out play that cannot happen."""
    if order.has("--after"):
        return
    character = (find_actor if order.throws else find_character)(table, name)
    if order.command == "die" and not order.has("--story"):
        fatal_miss(character)


def _answer(ask: Ask, help_text: str) -> str:
    answer = ask(f"{help_text.partition(':')[0].partition('.')[0]}: ").strip()
    if not answer:
        raise Refusal("No answer was given, so nothing was stored.", "Up recalls the line.")
    return answer


def _dice(desk: Desk, ask: Ask, order: Order, table: Table) -> list[tuple[str, str | None]]:
    if table.rules.dice != "either" or order.has(*_DICE_FLAGS, "--after", "--help"):
        return []
    if order.command == "die":
        character = find_character(table, order.arguments[0])
        sides = (("--dice", character.name), ("--gm-dice", "The GM"))
        answers = {
            flag: _faces(desk, ask, f"{who} throws {dice_count(due)}", due)
            for (flag, who), due in zip(sides, death_dice(character), strict=True)
            if due
        }
    else:
        answers = {"--dice": _faces(desk, ask, "Dice")}
    return [(flag, faces) for flag, faces in answers.items() if faces]


def _faces(desk: Desk, ask: Ask, question: str, due: int | None = None) -> str:
    while answer := ask(f"{question} (Enter rolls for you): ").strip():
        try:
            thrown = read_dice(answer).count
        except Refusal as refusal:
            _again(desk, f"{refusal.cause} {refusal.next_step}")
        else:
            if due in (None, thrown):
                break
            _again(desk, f"That is {dice_count(thrown)}.")
    return answer


def _again(desk: Desk, cause: str) -> None:
    desk.console.say([Line(f"{cause} Try again, or give up with Ctrl-C.", "warn")])
