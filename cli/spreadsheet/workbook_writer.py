"""Writing xlsx, through openpyxl."""

import re
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, BinaryIO

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from cli.files import AS_EXPORTED
from cli.spreadsheet.columns import COLUMNS, KINDS
from cli.spreadsheet.grid import HELP_SHEET

LAST_ROW = 1_048_576
_WIDTHS = {"Date": 12, "Character": 20, "What": 40, "Using": 30, "Notes": 40, "Moment": 30}
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4})")


def write_workbook(file: BinaryIO, rows: Iterable[Sequence[object]]) -> None:
    """Write the log and its help. Each sheet needs a temporary file, so this may raise OSError."""
    book = Workbook(write_only=True)
    try:
        _add_log(book, rows)
        _add_help(book)
        page: Any
        for page in book.worksheets:  # Now, so that no write can fail while the archive is open.
            page.close()
    except OSError:
        _abandon(book)
        raise
    book.save(file)
    with zipfile.ZipFile(file, "a") as archive:
        archive.comment = AS_EXPORTED


def _abandon(book: Workbook) -> None:
    """Close each sheet's streams. Left to the collector, they fail again and print tracebacks."""
    page: Any
    for page in book.worksheets:
        for stream in (page._rows, page._writer):  # The sheet's own `close` stops at an error.
            if stream is not None:
                with suppress(OSError, ValueError):
                    stream.close()


def _add_log(book: Workbook, rows: Iterable[Sequence[object]]) -> None:
    page: Any = book.create_sheet("Log")
    page.freeze_panes = "A2"
    for index, column in enumerate(COLUMNS, 1):
        dimension = page.column_dimensions[get_column_letter(index)]
        dimension.width = _WIDTHS.get(column, 11)
        if column in ("Dice", "GM dice", "Value"):
            dimension.number_format = "@"  # As text, 3,5 and 3-5 stay as they are typed.
    names = ",".join(kind.name for kind in KINDS)
    kinds = DataValidation(type="list", formula1=f'"{names}"', allow_blank=True)
    letter = get_column_letter(COLUMNS.index("Kind") + 1)
    kinds.add(f"{letter}2:{letter}{LAST_ROW}")
    page.data_validations.append(kinds)
    page.append([_text_cell(page, column, bold=True) for column in COLUMNS])
    for row in rows:
        page.append([_as_text(page, v) if isinstance(v, str) else v for v in row])


def _add_help(book: Workbook) -> None:
    help_page: Any = book.create_sheet(HELP_SHEET)
    help_page.column_dimensions["A"].width = 14
    for kind in KINDS:
        told = " ".join(f"{column}: {meaning}." for column, meaning in kind.columns.items())
        help_page.append([_text_cell(help_page, kind.name, bold=True), told])


def _as_text(page: Any, text: str) -> object:
    """In xlsx, _x000D_ stands for a character. openpyxl does not escape text that looks so."""
    text = _LIKE_AN_ESCAPE.sub("_x005F_", text)
    return _text_cell(page, text) if text.startswith(("=", "#")) else text


def _text_cell(page: Any, text: str, bold: bool = False) -> object:
    """openpyxl would store =… as a formula and #N/A as an error."""
    cell = WriteOnlyCell(page, text)
    cell.data_type = "s"
    cell.quotePrefix = not bold
    if bold:
        cell.font = Font(bold=True)
    return cell
