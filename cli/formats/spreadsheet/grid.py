"""From a file to rows of text under known columns, however the file was saved."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from cli.formats.cells import unguarded
from cli.formats.spreadsheet.columns import column_of
from cli.formats.text import decode, read_bytes
from ledger.errors import Refusal

MOST_ROWS = 250_000
MOST_COLUMNS = 200
LONGEST_LINE = 100_000
TITLE_ROWS = 50
"""How far down the header may be."""
DELIMITERS = ",;\t|"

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


class _Misshapen(csv.Error):
    """About the row just read. Any other error is about the one that could not be."""


def read_grid(path: Path, encoding: str | None = None, sheet: str | None = None) -> Grid:
    return grid_of(read_bytes(path), path.name, encoding, sheet)


def grid_of(data: bytes, name: str, encoding: str | None = None, sheet: str | None = None) -> Grid:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        cause = f"{name} is an old Excel workbook, or has a password."
        raise Refusal(cause, "Save it as .xlsx without a password, or as CSV.")
    if data.startswith(b"PK\x03\x04") or name.lower().endswith(".xlsx"):
        from cli.formats.spreadsheet.workbook import read_workbook

        return read_workbook(data, name, sheet)
    text = decode(data, name, encoding)
    # Counted before any row is kept. A spreadsheet may pad the end with rows of bare commas.
    filled = re.finditer(r"[^\s,;|\"][^\r\n]*", text)
    if next(islice(filled, MOST_ROWS + TITLE_ROWS, None), None):
        raise too_many_rows(name)
    # A sniffer would guess from the prose. The header is the one row whose cells are known.
    for delimiter in DELIMITERS:
        if has_header(_split(text[:200_000], delimiter, name, trial=True)):
            return under_header(_split(text, delimiter, name), name)
    raise no_header(name)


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


def _split(text: str, delimiter: str, name: str, trial: bool = False) -> Iterator[Cells]:
    """The rows that hold anything."""
    number = width = 0
    lines = io.StringIO(text.replace("\r\r\n", "\n").replace("\u00a0", " "), newline=None)
    try:
        for number, cells in enumerate(
            csv.reader(_bounded(lines), delimiter=delimiter, skipinitialspace=True), 1
        ):
            width = max(width, len(cells))
            if width > MOST_COLUMNS and any(cells[MOST_COLUMNS:]):
                raise _Misshapen(f"it has more than {MOST_COLUMNS} columns")
            for cell in cells:
                if "\n" in cell and cell.count(delimiter) >= max(width - 1, 3):
                    raise _Misshapen("a quote is never closed, so it runs on into the next rows")
            if any(cells := [unguarded(cleaned(cell)) for cell in _rejoined(cells, delimiter)]):
                yield number, cells
    except csv.Error as error:
        if not trial:
            row = number if isinstance(error, _Misshapen) else number + 1
            raise Refusal(
                f"{name}, row {row}: {error}.", "Mend that row, and save again."
            ) from None


def _bounded(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        if len(line) > LONGEST_LINE:
            raise csv.Error(f"it is over {LONGEST_LINE:,} characters long")
        yield line


def _rejoined(cells: list[str], delimiter: str) -> list[str]:
    """A word processor curls the quotes around a cell, and then they no longer hold it together."""
    joined: list[str] = []
    index = 0
    while index < len(cells):
        cell, end = cells[index], index
        if cell.startswith("“") and "”" not in cell:
            closing = (n for n in range(index + 1, len(cells)) if cells[n].rstrip().endswith("”"))
            end = next(closing, index)
            if any("“" in later for later in cells[index + 1 : end + 1]):
                end = index
        joined.append(
            cell if end == index else f"{delimiter} ".join(cells[index : end + 1]).strip()[1:-1]
        )
        index = end + 1
    return joined
