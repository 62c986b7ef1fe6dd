"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from cli.render.cells import ERRORS, unguarded
from cli.spreadsheet import grid
from cli.spreadsheet.columns import column_of, kind_of
from ledger.model.errors import Refusal

DELIMITERS = ",;\t|"
LONGEST_LINE = 100_000
_QUOTES = 'A cell that starts with " must end with one, and any " inside it is written twice.'


class _OpenQuote(csv.Error):
    pass


def read_delimited(text: str, name: str) -> grid.Grid:
    # A sniffer would guess from the prose. The header is the one row whose cells are known.
    for delimiter in DELIMITERS:
        if grid.has_header(_split(text[:200_000], delimiter, name, strict=False)):
            return grid.under_header(_split(text, delimiter, name), name)
    raise grid.no_header(name)


def _split(text: str, delimiter: str, name: str, strict: bool = True) -> Iterator[grid.RawRow]:
    """The rows that hold anything."""
    lines = _bounded(io.StringIO(text.replace("\r\r\n", "\n"), newline=None), delimiter)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    first_line, width, kind_column = 1, 0, 0
    try:
        for number, raw in enumerate(reader, 1):
            if not width and grid.is_header(raw):
                width, kind_column = len(raw), [column_of(cell) for cell in raw].index("Kind")
            if any(_swallows_a_row(cell, delimiter, kind_column) for cell in raw if "\n" in cell):
                raise _OpenQuote
            whole = raw if len(raw) == width else _rejoined(raw, delimiter)
            cells = [grid.cleaned(cell) for cell in whole]
            if any(cells):
                yield grid.RawRow(number, [_as_cell(cell) for cell in cells])
            first_line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            refusal = _explained(error, spans_lines=reader.line_num > first_line)
            raise refusal.at(f"{name}, line {first_line}") from None


def _as_cell(text: str) -> str:
    return grid.ErrorCell(text) if text in ERRORS else unguarded(text)


def _swallows_a_row(cell: str, delimiter: str, kind_column: int) -> bool:
    """Does a later line of this cell look like a row of its own?"""
    # A stray quote further down closes an open one, and then csv sees nothing wrong.
    inner_rows = (line.split(delimiter) for line in cell.split("\n")[1:])
    return any(len(row) > max(kind_column, 2) and kind_of(row[kind_column]) for row in inner_rows)


def _explained(error: csv.Error, spans_lines: bool) -> Refusal:
    # The csv module has only one class of error, so its own can be told apart only by their words.
    if isinstance(error, _OpenQuote) or spans_lines or "end of" in str(error):
        return Refusal("a quote is never closed.", _QUOTES)
    if "expected after" in str(error):
        return Refusal("a quote closes in the middle of a cell.", _QUOTES)
    return Refusal(f"{error}.", "Mend that line, and save again.")


def _bounded(lines: Iterable[str], delimiter: str) -> Iterator[str]:
    padding = re.compile(f'(?<!")" +(?=[{delimiter}]|$)')  # Strict csv takes it for a bad quote.
    for line in lines:
        if len(line) > LONGEST_LINE:
            raise csv.Error(f"it is over {LONGEST_LINE:,} characters long")
        yield padding.sub('"', line.replace("\u00a0", " "))


def _rejoined(cells: list[str], delimiter: str) -> list[str]:
    """Put together each cell that fell apart because a word processor curled its quotes."""
    curled = re.compile("(?<![^\0])“([^“”]*\0[^“”]*)” *(?![^\0])")
    return curled.sub(lambda m: m[1].replace("\0", f"{delimiter} "), "\0".join(cells)).split("\0")
