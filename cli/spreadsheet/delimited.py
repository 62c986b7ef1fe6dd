"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from cli.parsing.dates import resembles_a_day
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
    first_line = 1
    columns: list[str | None] = []
    # A program opens a quote right after the delimiter. A typist may leave a space.
    spaced = bool(re.search(f'[{delimiter}] "(?!")', text))
    try:
        for number, raw in enumerate(reader, 1):
            if not columns and grid.is_header(raw):
                columns = [column_of(cell) for cell in raw]
            inner_lines = (line for cell in raw if "\n" in cell for line in cell.split("\n")[1:])
            # A stray quote further down closes an open one, and then csv sees nothing wrong.
            if any(_is_a_row(line.split(delimiter), columns, spaced) for line in inner_lines):
                raise _OpenQuote
            whole = raw if len(raw) == len(columns) else _rejoined(raw, delimiter)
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


def _is_a_row(parts: list[str], columns: list[str | None], spaced: bool) -> bool:
    """Prose has no date in front, and has a space after each comma even if the rows have none."""
    cells = dict(zip(columns, parts, strict=False))
    if len(parts) < 3 or not kind_of(cells.get("Kind", "")):
        return False
    if cells.get("Date", "").strip(" -"):
        return resembles_a_day(cells["Date"])
    return spaced or not all(part.startswith(" ") for part in parts[1:])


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
