"""The rows of house rules, hand adjustments, sessions and notes."""

from collections.abc import Callable, Iterator
from typing import Any

from cli.spreadsheet import values
from cli.spreadsheet.kinds.kind import (
    Cells,
    ExportPoint,
    RowKind,
    SheetPart,
    character_in,
    in_column,
    needed,
)
from ledger.model.house import rule_name
from ledger.model.mismatch import Condition, MissingSkill
from ledger.model.names import pick_word
from ledger.model.state import Table
from ledger.model.text import comparable, series
from ledger.play.party.commands import BeginSession, Edit, Note, SetHouseRule
from ledger.play.party.events import HouseRuleSet, NoteWritten, SessionBegan, SheetEdited


def _read_rule(table: Table, cells: Cells) -> SetHouseRule:
    name = in_column("What", rule_name, cells.get("What", ""))
    return SetHouseRule(name, cells.get("Value", ""))


def _write_rule(point: ExportPoint, rule: HouseRuleSet) -> Iterator[Cells]:
    if rule.name != "dice":  # Imported dice are all entered, so that rule waits until the last row.
        yield rule_row(rule.name, rule.value)


def rule_row(name: str, value: str) -> Cells:
    return {"Kind": RULE.name, "What": name, "Value": value}


RULE: RowKind[HouseRuleSet] = RowKind(
    name="rule",
    other_names=("house rule",),
    columns={"What": "the house rule", "Value": "its value"},
    event=HouseRuleSet,
    read=_read_rule,
    write=_write_rule,
    blames="Value",
    spoils_everyone=True,
)

# Each Choice of an edit row, from its Value to the fields of `Edit`.
_EDITS: dict[str, Callable[[str], dict[str, Any]]] = {
    "rename": lambda value: {"rename": value},
    "player": lambda value: {"player": value},
    "add skill": lambda value: {"add_skills": values.items(value)},
    "drop skill": lambda value: {"drop_skills": values.items(value)},
    "archetype": lambda value: {"archetype": value},
    "tokens": lambda value: {"tokens": values.whole_number(value)},
    "moment": lambda value: {"moment": value},
    "retire": lambda value: {"retired": True},
    "return": lambda value: {"retired": False},
}


def _read_edit(table: Table, cells: Cells) -> Edit:
    character = character_in(table, cells)
    typed = comparable(needed(cells, "Choice")).replace("-", " ")
    choice = in_column("Choice", pick_word, typed, tuple(_EDITS), "edit")
    return Edit(character.number, **in_column("Value", _EDITS[choice], cells.get("Value", "")))


def _write_edit(point: ExportPoint, edit: SheetEdited) -> Iterator[Cells]:
    """One row for each change that took effect."""
    character = point.table.characters[edit.character]
    name, old_name = character.name, point.earlier[edit.character].name
    obstacles = {each.detail for each in point.mismatches}
    if old_name != name:
        yield edit_row(old_name, "rename", name)
    if edit.player is not None:
        yield edit_row(name, "player", edit.player)
    if point.number in character.defining:
        yield edit_row(name, "moment", edit.moment)
    if edit.tokens is not None:
        yield edit_row(name, "tokens", edit.tokens)
    if character.tokens is not None:
        dropped = [s for s in edit.drop_skills if MissingSkill(comparable(s)) not in obstacles]
        if dropped:
            yield edit_row(name, "drop skill", values.as_list_cell(dropped))
        if edit.add_skills and Condition.ONE_SKILL_TWICE not in obstacles:
            yield edit_row(name, "add skill", values.as_list_cell(edit.add_skills))
        if edit.archetype is not None:
            yield edit_row(name, "archetype", edit.archetype)
    was_so_already = obstacles & {Condition.RETIRED_ALREADY, Condition.NOT_RETIRED}
    if edit.retired is not None and not was_so_already:
        yield edit_row(name, "retire" if edit.retired else "return")


def edit_row(name: str, choice: str, value: object = None) -> Cells:
    return {"Kind": EDIT.name, "Character": name, "Choice": choice, "Value": value}


EDIT: RowKind[SheetEdited] = RowKind(
    name="edit",
    columns={"Character": "whose sheet", "Choice": series(_EDITS, "or"), "Value": "the new value"},
    event=SheetEdited,
    read=_read_edit,
    write=_write_edit,
    blames="Value",
    depends_on=SheetPart.OTHER,
)


def _read_session(table: Table, cells: Cells) -> BeginSession:
    return BeginSession(cells.get("What", ""))


def _write_session(point: ExportPoint, session: SessionBegan) -> Iterator[Cells]:
    yield {"What": session.title}


SESSION = RowKind(
    name="session",
    columns={"What": "its title"},
    event=SessionBegan,
    read=_read_session,
    write=_write_session,
)


def note_text(cells: Cells) -> str:
    text: str = cells.get("What") or cells.get("Notes", "")
    return text


def _read_note(table: Table, cells: Cells) -> Note:
    about = character_in(table, cells).number if "Character" in cells else None
    return Note(note_text(cells), about)


def _write_note(point: ExportPoint, note: NoteWritten) -> Iterator[Cells]:
    about = point.table.characters.get(note.about or 0)
    yield {"What": note.text, "Character": about.name if about else None}


NOTE = RowKind(
    name="note",
    columns={"What": "the text", "Character": "whom it is about, if anyone"},
    event=NoteWritten,
    read=_read_note,
    write=_write_note,
    depends_on=SheetPart.OTHER,
    spoils=SheetPart.NOTHING,
)

KINDS = (RULE, EDIT, SESSION, NOTE)
