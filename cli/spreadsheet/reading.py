"""The first pass over a row: all that can be checked without the sheets."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from cli.spreadsheet import values
from cli.spreadsheet.columns import HAS_RESULT, KINDS, kind_of, may_fill
from cli.spreadsheet.grid import Error, Row
from cli.spreadsheet.rows import NO_DICE, CellRefusal
from ledger.model.dice import Dice
from ledger.model.errors import Refusal
from ledger.model.text import comparable, series, tidy
from ledger.play.moments.rules.death import judge_death
from ledger.play.moments.rules.fate import judge_roll
from ledger.play.tokens.rules.challenge import judge_challenge

_READERS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(("Dice", "GM dice"), values.dice),
    **dict.fromkeys(("Target", "Tokens", "Deaths"), values.whole_number),
    **dict.fromkeys(("No gear", "Story", "As played"), values.yes_or_no),
}
_PROSE = ("What", "Notes", "Moment", "Character", "Player", "Archetype", "Value")
_OUTCOMES = {"mixed success": "mixed", "full success": "success", "loss": "lose", "fail": "miss"}


class ReadRow(NamedTuple):
    number: int
    kind: str | None
    cells: dict[str, Any]
    faults: list[CellRefusal]


def read_row(row: Row, day_first: bool | None) -> ReadRow:
    kind = kind_of(row.cells.get("Kind", ""))
    cells: dict[str, Any] = {}
    faults = list(_shape_faults(row, kind))
    for column, text in row.cells.items():
        if comparable(text) in values.BLANKS and not (
            column in _PROSE and kind and may_fill(kind, column)
        ):
            continue
        try:
            value = _read(column, text, day_first)
            if value is not False and kind and not may_fill(kind, column):
                step = "Clear the cell. If the row has slipped sideways, move it back."
                raise Refusal(f'A {kind} row has no use for "{text[:40]}" here.', step)
            cells[column] = value
        except Refusal as refusal:
            faults.append(CellRefusal(column, refusal))
    return ReadRow(row.number, kind, cells | ({"Kind": kind} if kind else {}), faults)


def by_value(row: ReadRow) -> Iterator[str]:
    """Ledgers store a hash of this to know a file again, so its spelling never changes."""
    for column, value in sorted(row.cells.items()):
        spelled = (
            " ".join(map(str, (value.source, *value.faces))) if isinstance(value, Dice) else value
        )
        yield f"{column}={spelled}"


def wrong_result(row: ReadRow) -> CellRefusal | None:
    cells = row.cells
    if "Result" not in cells or row.kind not in HAS_RESULT:
        return None
    dice = cells.get("Dice", NO_DICE)
    if row.kind == "roll":
        outcome = str(judge_roll(dice, cells["Target"])) if "Target" in cells else None
    elif row.kind == "death":
        outcome = judge_death(dice, cells.get("GM dice", NO_DICE))
    else:
        outcome = judge_challenge(dice) if dice.count else None
    written = comparable(cells["Result"])
    if outcome in (None, _OUTCOMES.get(written, written)):
        return None
    cause = f'It says "{cells["Result"][:40]}", but the dice give {outcome}.'
    return CellRefusal("Result", Refusal(cause, "Mend the dice, the target or the result."))


def _read(column: str, text: str, day_first: bool | None) -> object:
    if isinstance(text, Error):
        raise Refusal(f"It holds the spreadsheet's error {text}.", "Type the value itself.")
    if column == "Date":
        return values.day(text, day_first)
    return (
        _READERS[column](text)
        if column in _READERS
        else tidy(text, "text")
        if column in _PROSE
        else text
    )


def _shape_faults(row: Row, kind: str | None) -> Iterator[CellRefusal]:
    if row.stray:
        cause = f"{row.stray} is under no header."
        step = "Name its column. Or, if a comma has split a cell, put that cell in straight quotes."
        yield CellRefusal("", Refusal(cause, step))
    if kind is None and row.cells.keys() - {"Date", "Session"}:
        typed = row.cells.get("Kind")
        cause = f'There is no kind "{typed[:40]}".' if typed else "It is blank."
        yield CellRefusal("Kind", Refusal(cause, f"Write {series(KINDS, 'or', most=len(KINDS))}."))
