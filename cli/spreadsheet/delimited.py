"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from cli.render.cells import unguarded
from cli.spreadsheet.grid import (
    MOST_COLUMNS,
    MOST_ROWS,
    TITLE_ROWS,
    Cells,
    Grid,
    cleaned,
    has_header,
    no_header,
    too_many_rows,
    under_header,
)
from ledger.errors import Refusal

DELIMITERS = ",;\t|"
LONGEST_LINE = 100_000


class _Misshapen(csv.Error):
    """About the row just read. Any other error is about the one that could not be."""


def read_delimited(text: str, name: str) -> Grid:
    # Counted before any row is kept. A spreadsheet may pad the end with rows of bare commas.
    filled = re.finditer(r"[^\s,;|\"][^\r\n]*", text)
    if next(islice(filled, MOST_ROWS + TITLE_ROWS, None), None):
        raise too_many_rows(name)
    # A sniffer would guess from the prose. The header is the one row whose cells are known.
    for delimiter in DELIMITERS:
        if has_header(_split(text[:200_000], delimiter, name, trial=True)):
            return under_header(_split(text, delimiter, name), name)
    raise no_header(name)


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
