"""Rows of text under known columns, whatever kind of file they came from."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import time
from itertools import chain, islice
from typing import NamedTuple

from cli.parsing.dates import resembles_a_day
from cli.render.cells import unfenced
from cli.spreadsheet.columns import COLUMNS, KIND_NAMES, column_of, kind_of
from cli.spreadsheet.values import BLANKS
from ledger.model.errors import Refusal

MOST_ROWS = 250_000
MOST_COLUMNS = 200
TITLE_ROWS = 50
"""How far down the header may be."""
HELP_SHEET = "Help"

_TOTAL = re.compile(r"(grand |sub-? ?)?totals?\b:?")
_TALLY = re.compile(
    rf"{_TOTAL.pattern}|(sum|count|average|summe|gesamt|somme|suma|totale|totaal):?"
)
_RULED = re.compile(r"[-=*#~—–]{2}|([-=*#~—–]) .* \1$")


class RawRow(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: list[str]


class ErrorCell(str):
    """A cell that holds a spreadsheet's error, such as #N/A, and not text that looks like one."""


class TimedDay(str):
    """A workbook's date, which reads as its day and keeps its time."""

    time: time


class Row(NamedTuple):
    number: int
    cells: dict[str, str]
    """Only those that are filled."""
    stray: str = ""
    """A cell under no header, and its text. It usually means that the row has slipped."""


class Grid(NamedTuple):
    rows: list[Row]
    skipped: list[str]
    """Headers that are not ours."""
    left_out: list[RawRow]
    """Titles, banners, totals, and rows that fill none of our columns."""
    absent: Sequence[str] = ()
    """Our columns that it has no header for."""
    sheet: str | None = None
    unread_sheets: Sequence[str] = ()
    hidden: Sequence[int] = ()
    struck: Sequence[int] = ()
    unseen: Sequence[str] = ()
    """What the file may hold that we cannot see."""
    doubt: str = ""
    """About its encoding."""


def has_header(rows: Iterable[RawRow]) -> bool:
    return any(is_header(cells) for _, cells in islice(rows, TITLE_ROWS))


def no_header(name: str) -> Refusal:
    return Refusal(
        f"{name} has no header row with a Kind column.",
        "Name the columns Date, Character, Kind, What, Target, Dice and GM dice. "
        "`moth import --template` writes these and the rarer ones. "
        f"Under Kind, write {KIND_NAMES}.",
    )


def under_header(rows: Iterator[RawRow], name: str) -> Grid:
    left_out: list[RawRow] = []
    while not is_header((row := next(rows)).cells):
        left_out.append(row)
    top, header = row
    titles = len(left_out)
    columns = [column_of(cell) for cell in header]
    for column in filter(None, columns):
        if columns.count(column) > 1:
            cause = f"{name}, row {top}: two columns are called {column}."
            raise Refusal(cause, "Rename or remove one.")
    found: list[Row] = []
    for number, cells in chain([RawRow(top, header)], rows):
        below = len(found) + len(left_out) - titles
        if below >= MOST_ROWS or any(cells[MOST_COLUMNS:]):
            check_size(f"{name}, at row {number},", below + 1, len(cells))
        if cells == header:  # Repeated at the top of each printed page.
            continue
        filled = {c: unfenced(cell) for c, cell in zip(columns, cells, strict=False) if c and cell}
        stray = _first_stray(header, number, cells)
        if (stray or filled) and not _is_banner_or_total(header, cells, filled):
            found.append(Row(number, filled, stray))
        else:
            left_out.append(RawRow(number, cells))
    skipped = [cell for cell, column in zip(header, columns, strict=True) if cell and not column]
    return Grid(found, skipped, left_out, [each for each in COLUMNS if each not in columns])


def _is_banner_or_total(header: list[str], cells: list[str], filled: dict[str, str]) -> bool:
    if kind_of(filled.get("Kind", "")) or resembles_a_day(filled.get("Date", "")):
        return False
    (x, label), *others = ((x, cell) for x, cell in enumerate(cells) if cell)
    if isinstance(label, ErrorCell) or label.lower() in BLANKS or filled.keys() == {"Session"}:
        return False
    heading = header[x] if x < len(header) else ""
    column = column_of(heading)
    # Under Character or What, "Total darkness" is more likely play that lacks its Kind.
    if _TOTAL.match(label.lower()) and (column in ("Date", "Session", "Kind") or not heading):
        return True
    if _TALLY.fullmatch(label.lower()):
        return not any(cell[0].isalpha() for _, cell in others)
    at_the_left = not any(header[:x]) and column not in ("Kind", "What", "Notes")
    return not others and (at_the_left or column == "Date" or bool(_RULED.match(label)))


def _first_stray(header: list[str], number: int, cells: list[str]) -> str:
    for x, cell in enumerate(cells):
        if not cell or (x < len(header) and header[x]):
            continue
        only_counts_rows = cell.isdigit() and not any(header[:x])
        if not only_counts_rows:
            return f'Cell {_letters(x)}{number}, "{cell[:40]}",'
    return ""


def cleaned(cell: str) -> str:
    return " ".join(cell.split()).strip("\u200b\ufeff ")


def is_header(cells: list[str]) -> bool:
    columns = set(map(column_of, cells))
    return "Kind" in columns and len(columns - {None}) > 1


def check_size(name: str, rows: int, columns: int) -> None:
    if rows > MOST_ROWS:
        raise Refusal(f"{name} has more than {MOST_ROWS:,} rows.", "Split it into several.")
    if columns > MOST_COLUMNS:
        raise Refusal(f"{name} has more than {MOST_COLUMNS} columns.", "Delete those not needed.")


def _letters(x: int) -> str:
    return (_letters(x // 26 - 1) if x >= 26 else "") + chr(ord("A") + x % 26)
