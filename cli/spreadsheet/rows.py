"""Reading one row: first all that can be checked without the sheets, and then its commands."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from cli.parsing.dates import DateOrder
from cli.spreadsheet import values
from cli.spreadsheet.columns import KIND_NAMES, kind_of, may_fill
from cli.spreadsheet.grid import ErrorCell, Row
from cli.spreadsheet.kinds.joining import with_paper_sheet
from cli.spreadsheet.kinds.kind import CellRefusal, Cells, RowKind
from cli.spreadsheet.kinds.party import NOTE
from ledger.model.commands import PlayCommand
from ledger.model.dice import Dice
from ledger.model.errors import Refusal
from ledger.model.events import Action
from ledger.model.outcomes import OUTCOME_WORDS, DeathOutcome, RollOutcome
from ledger.model.state import Table
from ledger.model.text import comparable, series, tidy
from ledger.play.party.commands import Edit, Join, Note
from ledger.play.tokens.commands import Challenge, TakeOpportunity

_READERS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(("Dice", "GM dice"), values.dice),
    **dict.fromkeys(("Target", "Tokens", "Deaths"), values.whole_number),
    **dict.fromkeys(("No gear", "Story", "As played"), values.yes_or_no),
}
_KEPT_AS_TYPED = ("Session", "Kind", "Using", "Result", "Choice", "Helpers")
_NOT_PROSE = {"Date", *_READERS, *_KEPT_AS_TYPED}
"""In any other column, a dash or "n/a" may be meant."""
_OUTCOMES = {words.brief: outcome for outcome, words in OUTCOME_WORDS.items()} | {
    "full success": RollOutcome.SUCCESS,
    "fail": RollOutcome.MISS,
    "loss": DeathOutcome.LOSE,
}
"""Our own words, and others that people write."""


class ReadRow(NamedTuple):
    number: int
    kind: RowKind[Any] | None
    cells: Cells
    faults: list[CellRefusal]


class RowCommand(NamedTuple):
    command: PlayCommand
    blames: str
    """The column that a refusal of it would be about, if the kind of row tells."""


class Disagreement(CellRefusal):
    """The dice give another result than the row says."""


def read_row(row: Row, date_order: DateOrder | None) -> ReadRow:
    kind = kind_of(row.cells.get("Kind", ""))
    cells: Cells = {}
    faults = list(_shape_faults(row, kind))
    for column, text in row.cells.items():
        fits = kind is not None and may_fill(kind, column)
        if comparable(text) in values.BLANKS and (column in _NOT_PROSE or not fits):
            continue
        try:
            value = _read_cell(column, text, date_order)
            if kind and not fits and value is not False:
                step = "Clear the cell. If the row has slipped sideways, move it back."
                raise Refusal(f'A {kind.name} row has no use for "{text[:40]}" here.', step)
            cells[column] = value
        except Refusal as refusal:
            faults.append(CellRefusal(column, refusal))
    if kind:
        cells["Kind"] = kind.name
    return ReadRow(row.number, kind, cells, faults)


def commands_of(table: Table, row: ReadRow, paper: Sequence[ReadRow]) -> list[RowCommand]:
    """Its own command, and those for any opportunity and note that ride on it."""
    kind, cells = row.kind, row.cells
    if kind is None or kind.read is None:
        return []
    command = kind.read(table, cells)
    if isinstance(command, Join):
        command = with_paper_sheet(command, [each.cells for each in paper])
    commands = [RowCommand(command, kind.blames)]
    if isinstance(command, Challenge) and "Choice" in cells:
        commands.append(RowCommand(TakeOpportunity(command.character, cells["Choice"]), "Choice"))
    if cells.get("Notes") and not _holds_its_notes(kind, cells):
        about = None if kind.of_several else cells.get("Character")
        if isinstance(command, Edit) and command.rename:
            about = command.rename
        commands.append(RowCommand(Note(cells["Notes"], about), "Notes"))
    return commands


def by_value(row: ReadRow) -> Iterator[str]:
    """The row in one spelling. That never changes: ledgers store its hash, to know a file again."""
    for column, value in sorted(row.cells.items()):
        if isinstance(value, Dice):
            yield f"{column}={' '.join(map(str, (value.source, *value.faces)))}"
        else:
            yield f"{column}={value}"


def wrong_result(row: ReadRow) -> CellRefusal | None:
    if "Result" not in row.cells or row.kind is None or row.kind.judge is None:
        return None
    outcome, written = row.kind.judge(row.cells), comparable(row.cells["Result"])
    meant = _OUTCOMES.get(written, written)
    if outcome is None or outcome == meant:
        return None
    words = [each.value for each in type(outcome)]
    if meant not in words:
        cause = f'"{row.cells["Result"][:40]}" is not a word for the result of a {row.kind.name}.'
        step = f"Write {series(words, 'or')}, or leave it blank."
        return CellRefusal("Result", Refusal(cause, step))
    cause = f'It says "{row.cells["Result"][:40]}", but the dice give {outcome}.'
    return Disagreement("Result", Refusal(cause, "Mend the dice, the target or the result."))


def _holds_its_notes(kind: RowKind[Any], cells: Cells) -> bool:
    """Notes are an action's narration, and the text of a note that has no What."""
    if kind is NOTE:
        return not cells.get("What")
    return kind.event is not None and issubclass(kind.event, Action)


def _read_cell(column: str, text: str, date_order: DateOrder | None) -> object:
    if isinstance(text, ErrorCell):
        raise Refusal(f"It holds the spreadsheet's error {text}.", "Type the value itself.")
    if column == "Date":
        return values.day(text, date_order)
    if column in _READERS:
        return _READERS[column](text)
    if column in _KEPT_AS_TYPED:
        return text
    return tidy(text, "text")


def _shape_faults(row: Row, kind: RowKind[Any] | None) -> Iterator[CellRefusal]:
    if row.stray:
        cause = f"{row.stray} is under no header."
        step = "Name its column. Or, if a comma has split a cell, put that cell in straight quotes."
        yield CellRefusal("", Refusal(cause, step))
    if kind is None and row.cells.keys() - {"Date", "Session"}:
        typed = row.cells.get("Kind")
        cause = f'There is no kind "{typed[:40]}".' if typed else "It is blank."
        yield CellRefusal("Kind", Refusal(cause, f"Write {KIND_NAMES}."))
