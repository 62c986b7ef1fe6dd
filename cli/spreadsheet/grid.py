"""Rows of text under known columns, whatever kind of file they came from."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from cli.spreadsheet.columns import column_of
from ledger.errors import Refusal

MOST_ROWS = 250_000
MOST_COLUMNS = 200
TITLE_ROWS = 50
"""How far down the header may be."""

Cells = tuple[int, list[str]]
"""A row's number, as a spreadsheet shows it, and its cells."""


class Row(NamedTuple):
    number: int
    cells: dict[str, str]
    """Only those that are filled."""
    stray: str = ""
    """Text under no header, which usually means that the row has slipped."""


class Grid(NamedTuple):
    rows: list[Row]
    skipped: list[str]
    """Headers that are not ours."""


def has_header(rows: Iterable[Cells]) -> bool:
    return any(_is_header(cells) for _, cells in islice(rows, TITLE_ROWS))


def no_header(name: str) -> Refusal:
    return Refusal(
        f"{name} has no header row with a Kind column.",
        "Name the columns Character, Kind, What and so on. `moth import --template` writes them.",
    )


def under_header(rows: Iterator[Cells], name: str) -> Grid:
    number, header = next(row for row in rows if _is_header(row[1]))
    columns = [column_of(cell) for cell in header]
    for column in filter(None, columns):
        if columns.count(column) > 1:
            cause = f"{name}, row {number}: two columns are called {column}."
            raise Refusal(cause, "Rename or remove one.")
    found = []
    for number, cells in rows:
        if cells == header:  # Repeated at the top of each printed page.
            continue
        filled = {
            column: cell for column, cell in zip(columns, cells, strict=False) if column and cell
        }
        stray = next(filter(None, cells[len(header) :]), "")
        if filled or stray:
            found.append(Row(number, filled, stray))
        if len(found) > MOST_ROWS:
            raise too_many_rows(name)
    return Grid(
        found, [cell for cell, column in zip(header, columns, strict=True) if cell and not column]
    )


def cleaned(cell: str) -> str:
    return " ".join(cell.split()).strip("\u200b\ufeff ")


def _is_header(cells: list[str]) -> bool:
    columns = set(map(column_of, cells[:MOST_COLUMNS]))
    return "Kind" in columns and len(columns - {None}) > 1


def too_many_rows(name: str) -> Refusal:
    return Refusal(f"{name} has more than {MOST_ROWS:,} rows.", "Split it into several.")
