"""One row as commands. A refusal that leaves here names its column."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from cli.spreadsheet import values
from cli.spreadsheet.columns import EDITS
from ledger.model.commands import Name, PlayCommand
from ledger.model.dice import entered
from ledger.model.errors import Refusal
from ledger.model.house import rule_name
from ledger.model.names import pick_word
from ledger.model.outcomes import Choice
from ledger.model.state import Character, Table
from ledger.model.text import comparable
from ledger.play.moments.commands import Die, Rebirth, Roll, rebirth_choice
from ledger.play.moments.events import as_outcome
from ledger.play.party.commands import BeginSession, Edit, Join, Note, SetHouseRule
from ledger.play.tokens.commands import Challenge, Recover, Rest, SetTrigger, TakeOpportunity
from ledger.replay.lookup import find_character

Value = TypeVar("Value")
Cells = Mapping[str, Any]
"""A row whose dice, numbers and yes-or-no cells have been read."""

NO_DICE = entered(())
_BLAMED = {"rule": "Value", "edit": "Value", "opportunity": "Choice"}


class CellRefusal(Refusal):
    def __init__(self, column: str, refusal: Refusal) -> None:
        super().__init__(refusal.cause, refusal.next_step, refusal.remedies)
        self.column = column


def at(column: str, read: Callable[..., Value], *arguments: Any) -> Value:
    try:
        return read(*arguments)
    except Refusal as refusal:
        raise CellRefusal(column, refusal) from None


def commands_of(
    table: Table, kind: str, cells: Cells, paper: Sequence[Cells]
) -> list[tuple[PlayCommand, str]]:
    """Each with the column that a refusal of it would be about, if the kind of row tells.

    `paper` holds the defining and gathered rows that follow a join.
    """
    command = _command(table, kind, cells, paper)
    commands = [(command, _BLAMED.get(kind, ""))]
    if isinstance(command, Challenge) and "Choice" in cells:
        commands.append((TakeOpportunity(command.character, cells["Choice"]), "Choice"))
    if (
        cells.get("Notes")
        and kind not in ("roll", "challenge")
        and (cells.get("What") or kind != "note")
    ):
        about = None if kind in ("rest", "recover") else cells.get("Character")
        renamed = command.rename if isinstance(command, Edit) else None
        commands.append((Note(cells["Notes"], renamed or about), "Notes"))
    return commands


def _command(table: Table, kind: str, cells: Cells, paper: Sequence[Cells]) -> PlayCommand:
    what = cells.get("What", "")
    if kind == "join":
        return _join(cells, paper)
    if kind == "session":
        return BeginSession(what)
    if kind == "rule":
        return SetHouseRule(at("What", rule_name, what), cells.get("Value", ""))
    if kind == "trigger":
        return SetTrigger(what, _needed(cells, "Tokens"), cells.get("Archetype", ""))
    if kind == "note":
        about = character_in(table, cells).number if "Character" in cells else None
        return Note(what or cells.get("Notes", ""), about)
    if kind in ("rest", "recover"):
        return _regain(table, kind, cells)
    return _OF_ONE_CHARACTER[kind](table, character_in(table, cells), cells)


def _each(cell: str, find: Callable[[str], Value]) -> list[Value]:
    """Commas separate too, but only where the text with its commas names nothing."""
    try:
        return [find(item) for item in values.items(cell)]
    except Refusal:
        if ";" in cell or "," not in cell:
            raise
        return [find(item) for item in values.items(cell, commas=True)]


def _needed(cells: Cells, column: str) -> Any:
    if column not in cells:
        raise CellRefusal(column, Refusal("It is blank.", "This kind of row needs it."))
    return cells[column]


def character_in(table: Table, cells: Cells) -> Character:
    return at("Character", find_character, table, _needed(cells, "Character"))


def _characters(table: Table, column: str, cell: str) -> list[int]:
    return at(column, _each, cell, lambda name: find_character(table, name).number)


def _unless_none(cell: str) -> str:
    return "" if comparable(cell) == "none" else cell


def _join(cells: Cells, paper: Sequence[Cells]) -> Join:
    return Join(
        _needed(cells, "Character"),
        player=cells.get("Player", ""),
        moment=cells.get("What"),
        skills=values.items(cells.get("Using", ""), commas=True),
        archetype=cells.get("Archetype", ""),
        tokens=cells.get("Tokens"),
        deaths=cells.get("Deaths", 0),
        defining=[
            (row.get("What", ""), at("Value", values.whole_number, row.get("Value", "")))
            for row in paper
            if row["Kind"] == "defining"
        ],
        gathered=[
            (row.get("What", ""), at("Result", as_outcome, row.get("Result", "")))
            for row in paper
            if row["Kind"] == "gathered"
        ],
    )


def _roll(table: Table, character: Character, cells: Cells) -> PlayCommand:
    cell = cells.get("Using", "")
    using: Sequence[Name] | None = None
    if comparable(cell) in ("all", "none", "unaided"):
        using = "all" if comparable(cell) == "all" else ()
    elif cell:
        texts = {number: held.text for number, held in character.defining.items()}
        what = f"Defining Moment of {character.name}"
        using = at("Using", _each, cell, lambda item: values.named(item, texts, what))
    return Roll(
        character.number,
        _needed(cells, "What"),
        _needed(cells, "Target"),
        using,
        dice=cells.get("Dice", NO_DICE),
        moment=cells.get("Moment"),
        result=cells.get("Notes", ""),
        as_played=cells.get("As played", False),
    )


def _death(table: Table, character: Character, cells: Cells) -> PlayCommand:
    throws = cells.get("Dice", NO_DICE), cells.get("GM dice", NO_DICE)
    story, as_played = cells.get("Story", False), cells.get("As played", False)
    return Die(character.number, _needed(cells, "What"), *throws, story, None, as_played)


def _rebirth(table: Table, character: Character, cells: Cells) -> PlayCommand:
    choice = None
    if "Choice" in cells or "What" in cells:
        typed = comparable(_needed(cells, "Choice")).replace("_", "-").replace(" ", "-")
        kind = Choice(at("Choice", pick_word, typed, tuple(Choice), "choice"))
        subject = None if kind is Choice.PASS else _needed(cells, "What")
        if subject and character.death and comparable(subject) != "last":
            held = character.moments if kind is Choice.PROMOTE else character.defining
            texts = {number: each.text for number, each in held.items()}
            what = "gathered moment" if kind is Choice.PROMOTE else "Defining Moment"
            subject = at("What", values.named, subject, texts, what)
        choice = rebirth_choice(kind, subject, cells.get("Moment", ""))
    return Rebirth(character.number, choice, cells.get("As played", False))


def _challenge(table: Table, character: Character, cells: Cells) -> PlayCommand:
    def skill(typed: str) -> str:
        return pick_word(typed, character.skills, f"skill of {character.name}")

    return Challenge(
        character.number,
        skills=at("Using", _each, _unless_none(cells.get("Using", "")), skill),
        helpers=_characters(table, "Helpers", _unless_none(cells.get("Helpers", ""))),
        action=_needed(cells, "What"),
        no_gear=cells.get("No gear", False),
        dice=_needed(cells, "Dice"),
        result=cells.get("Notes", ""),
        as_played=cells.get("As played", False),
    )


def _opportunity(table: Table, character: Character, cells: Cells) -> PlayCommand:
    return TakeOpportunity(character.number, _needed(cells, "Choice"), cells.get("What", ""))


def _regain(table: Table, kind: str, cells: Cells) -> PlayCommand:
    who = _needed(cells, "Character")
    if kind == "recover":
        return Recover(_characters(table, "Character", who), _needed(cells, "What"))
    everyone = comparable(who) in {"all", "everyone"} - table.names.keys()
    named = [] if everyone else _characters(table, "Character", who)
    return Rest(named, everyone, cells.get("What", ""))


def _edit(table: Table, character: Character, cells: Cells) -> PlayCommand:
    typed = comparable(_needed(cells, "Choice")).replace("-", " ")
    choice, value = at("Choice", pick_word, typed, EDITS, "edit"), cells.get("Value", "")
    change: dict[str, Any] = {choice: value}
    if choice in ("retire", "return"):
        change = {"retired": choice == "retire"}
    elif choice.endswith("skill"):
        change = {f"{choice.replace(' ', '_')}s": values.items(value)}
    elif choice == "tokens":
        change = {"tokens": at("Value", values.whole_number, value)}
    return Edit(character.number, **change)


_OF_ONE_CHARACTER = {
    "roll": _roll,
    "death": _death,
    "rebirth": _rebirth,
    "challenge": _challenge,
    "opportunity": _opportunity,
    "edit": _edit,
}
