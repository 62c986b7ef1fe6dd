"""One row as a play command. A refusal that leaves here names its column."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from cli.formats.paper import read_outcome
from cli.formats.spreadsheet import values
from cli.formats.spreadsheet.columns import EDITS
from ledger.commands import moments, party, tokens
from ledger.commands.moments import Drawing, Wish
from ledger.commands.turn import Turn, find_character
from ledger.dice import entered
from ledger.errors import Refusal
from ledger.events.moments import Choice
from ledger.house import rule_name
from ledger.names import pick_word
from ledger.state import Character
from ledger.text import fold

Value = TypeVar("Value")
Cells = Mapping[str, Any]
"""A row whose dice, numbers and yes-or-no cells have been read."""

NO_DICE = entered(())


class CellRefusal(Refusal):
    def __init__(self, column: str, refusal: Refusal) -> None:
        super().__init__(refusal.cause, refusal.next_step)
        self.column = column


def at(column: str, read: Callable[..., Value], *arguments: Any) -> Value:
    try:
        return read(*arguments)
    except Refusal as refusal:
        raise CellRefusal(column, refusal) from None


def play_row(turn: Turn, kind: str, cells: Cells, paper: Sequence[Cells]) -> None:
    """`paper` holds the defining and gathered rows that follow a join."""
    what, notes = cells.get("What", ""), cells.get("Notes", "")
    if kind == "join":
        _join(turn, cells, paper)
    elif kind in ("rest", "recover"):
        _regain(turn, kind, cells)
    elif kind == "session":
        party.session(turn, what)
    elif kind == "rule":
        at("What", rule_name, what)
        at("Value", party.house_rule, turn, what, cells.get("Value", ""))
    elif kind == "trigger":
        tokens.trigger(turn, what, _needed(cells, "Tokens"), cells.get("Archetype", ""))
    elif kind == "note":
        about = _character(turn, cells).name if "Character" in cells else None
        party.note(turn, what or notes, about)
    else:
        _DEEDS[kind](turn, _character(turn, cells), cells)
    if notes and kind not in ("roll", "challenge") and (what or kind != "note"):
        own = "Character" in cells and kind not in ("rest", "recover")
        renamed = (
            cells.get("Value") if kind == "edit" and fold(cells["Choice"]) == "rename" else None
        )
        at("Notes", party.note, turn, notes, renamed or cells["Character"] if own else None)


def characters_in(turn: Turn, cell: str) -> list[Character]:
    return _each(cell, lambda name: find_character(turn.table, name))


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


def _character(turn: Turn, cells: Cells) -> Character:
    return at("Character", find_character, turn.table, _needed(cells, "Character"))


def _join(turn: Turn, cells: Cells, paper: Sequence[Cells]) -> None:
    party.join(
        turn,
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
            (row.get("What", ""), at("Result", read_outcome, row.get("Result", "")))
            for row in paper
            if row["Kind"] == "gathered"
        ],
    )


def _roll(turn: Turn, character: Character, cells: Cells) -> None:
    using, drawing = cells.get("Using", ""), None
    if fold(using) in ("all", "none", "unaided"):
        drawing = Drawing(all=fold(using) == "all")
    elif using:
        texts = {number: held.text for number, held in character.defining.items()}
        what = f"Defining Moment of {character.name}"
        numbers = at("Using", _each, using, lambda item: values.named(item, texts, what))
        drawing = Drawing([f"@{number}" for number in numbers])
    moments.roll(
        turn,
        character.name,
        _needed(cells, "What"),
        _needed(cells, "Target"),
        drawing,
        dice=cells.get("Dice", NO_DICE),
        moment=cells.get("Moment"),
        result=cells.get("Notes", ""),
        as_played=cells.get("As played", False),
    )


def _death(turn: Turn, character: Character, cells: Cells) -> None:
    throws = cells.get("Dice", NO_DICE), cells.get("GM dice", NO_DICE)
    story, as_played = cells.get("Story", False), cells.get("As played", False)
    moments.die(turn, character.name, _needed(cells, "What"), *throws, story, as_played=as_played)


def _rebirth(turn: Turn, character: Character, cells: Cells) -> None:
    wish = None
    if "Choice" in cells or "What" in cells:
        typed = fold(_needed(cells, "Choice")).replace("_", "-").replace(" ", "-")
        choice = Choice(at("Choice", pick_word, typed, tuple(Choice), "choice"))
        subject = "" if choice is Choice.PASS else _needed(cells, "What")
        if subject and character.death and fold(subject) != "last":
            held = character.moments if choice is Choice.PROMOTE else character.defining
            texts = {number: each.text for number, each in held.items()}
            what = "gathered moment" if choice is Choice.PROMOTE else "Defining Moment"
            subject = f"@{at('What', values.named, subject, texts, what)}"
        wish = Wish(choice, subject, cells.get("Moment", "") if choice is Choice.PROMOTE else "")
    moments.rebirth(turn, character.name, wish, cells.get("As played", False))


def _challenge(turn: Turn, character: Character, cells: Cells) -> None:
    using, helpers = cells.get("Using", ""), cells.get("Helpers", "")
    what = f"skill of {character.name}"
    skills = at(
        "Using",
        _each,
        "" if fold(using) == "none" else using,
        lambda s: pick_word(s, character.skills, what),
    )
    friends = at("Helpers", characters_in, turn, "" if fold(helpers) == "none" else helpers)
    tokens.challenge(
        turn,
        character.name,
        _needed(cells, "What"),
        skills,
        no_gear=cells.get("No gear", False),
        helpers=[friend.name for friend in friends],
        dice=_needed(cells, "Dice"),
        result=cells.get("Notes", ""),
        as_played=cells.get("As played", False),
    )
    if "Choice" in cells:
        at("Choice", tokens.opportunity, turn, character.name, cells["Choice"])


def _opportunity(turn: Turn, character: Character, cells: Cells) -> None:
    benefit = _needed(cells, "Choice")
    at("Choice", tokens.opportunity, turn, character.name, benefit, cells.get("What", ""))


def _regain(turn: Turn, kind: str, cells: Cells) -> None:
    who = _needed(cells, "Character")
    everyone = (
        kind == "rest" and fold(who) in ("all", "everyone") and fold(who) not in turn.table.names
    )
    names = [] if everyone else [each.name for each in at("Character", characters_in, turn, who)]
    if kind == "rest":
        tokens.rest(turn, names, everyone, cells.get("What", ""))
    else:
        tokens.recover(turn, names, _needed(cells, "What"))


def _edit(turn: Turn, character: Character, cells: Cells) -> None:
    typed = fold(_needed(cells, "Choice")).replace("-", " ")
    choice, value = at("Choice", pick_word, typed, EDITS, "edit"), cells.get("Value", "")
    change: dict[str, Any] = {choice: value}
    if choice in ("retire", "return"):
        change = {"retired": choice == "retire"}
    elif choice.endswith("skill"):
        change = {f"{choice.replace(' ', '_')}s": values.items(value)}
    elif choice == "tokens":
        change = {"tokens": at("Value", values.whole_number, value)}
    at("Value", lambda: party.edit(turn, character.name, **change))


_DEEDS = {
    "roll": _roll,
    "death": _death,
    "rebirth": _rebirth,
    "challenge": _challenge,
    "opportunity": _opportunity,
    "edit": _edit,
}
