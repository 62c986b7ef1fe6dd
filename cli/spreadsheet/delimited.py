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
_OPEN = "a quote is never closed"
_QUOTES = 'A cell that starts with " must end with one, and any " inside it is written twice.'


def read_delimited(text: str, name: str) -> grid.Grid:
    # A sniffer would guess from the prose. The header is the one row whose cells are known.
    for delimiter in DELIMITERS:
        if grid.has_header(_split(text[:200_000], delimiter, name, strict=False)):
            return grid.under_header(_split(text, delimiter, name), name)
    raise grid.no_header(name)


def _split(text: str, delimiter: str, name: str, strict: bool = True) -> Iterator[grid.Cells]:
    """The rows that hold anything."""
    lines = _bounded(io.StringIO(text.replace("\r\r\n", "\n"), newline=None), delimiter)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line, width, kind = 1, 0, 0
    try:
        for number, cells in enumerate(reader, 1):
            if not width and grid.is_header(cells):
                width, kind = len(cells), [column_of(cell) for cell in cells].index("Kind")
            # A stray quote further down closes an open one, and then csv sees nothing wrong.
            for inner in (each for cell in cells if "\n" in cell for each in cell.split("\n")[1:]):
                parts = inner.split(delimiter)
                if len(parts) > max(kind, 2) and kind_of(parts[kind]):
                    raise csv.Error(_OPEN)
            cells = cells if len(cells) == width else _rejoined(cells, delimiter)
            if any(cells := [grid.cleaned(cell) for cell in cells]):
                yield number, [grid.Error(c) if c in ERRORS else unguarded(c) for c in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            cause = str(error) if reader.line_num <= line and "end of" not in str(error) else _OPEN
            cause = "a quote closes in the middle of a cell" if "expected after" in cause else cause
            step = _QUOTES if "quote" in cause else "Mend that line, and save again."
            raise Refusal(f"{name}, line {line}: {cause}.", step) from None


def _bounded(lines: Iterable[str], delimiter: str) -> Iterator[str]:
    padding = re.compile(f'(?<!")" +(?=[{delimiter}]|$)')  # Strict csv takes it for a bad quote.
    for line in lines:
        if len(line) > LONGEST_LINE:
            raise csv.Error(f"it is over {LONGEST_LINE:,} characters long")
        yield padding.sub('"', line.replace("\u00a0", " "))


def _rejoined(cells: list[str], delimiter: str) -> list[str]:
    """A word processor curls the quotes around a cell, and then they no longer hold it together."""
    curled = re.compile("(?<![^\0])“([^“”]*\0[^“”]*)” *(?![^\0])")
    return curled.sub(lambda m: m[1].replace("\0", f"{delimiter} "), "\0".join(cells)).split("\0")
