"""xlsx, through openpyxl."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from typing import Any, BinaryIO

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from cli.files import AS_EXPORTED
from cli.spreadsheet import grid
from cli.spreadsheet.columns import COLUMNS, KINDS
from ledger.errors import Refusal
from ledger.names import pick_word
from ledger.text import series

LARGEST_UNPACKED = 200 * 2**20
LAST_ROW = 1_048_576
_WIDTHS = {"Date": 12, "Character": 20, "What": 40, "Using": 30, "Notes": 40, "Moment": 30}
_UNCALCULATED = re.compile(rb"(?:</f>|<f [^>]*/>)(?:<v ?/>|<v></v>)?</c>")
_EMPTY_TEXT = re.compile(rb'<c [^>]*t="str"[^>]*>.*?</c>')


def read_workbook(data: bytes, name: str, sheet: str | None) -> grid.Grid:
    try:
        uncalculated = _check_archive(data, name)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # About styles and extensions, which are not read.
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            logs = {page.title: page for page in book.worksheets if grid.has_header(_rows(page))}
            if not logs:
                raise grid.no_header(name)
            if sheet is None and len(logs) > 1:
                titles = series(f'"{title}"' for title in logs)
                raise Refusal(f"{name} has several logs: {titles}.", "Choose one with --sheet.")
            title = next(iter(logs)) if sheet is None else pick_word(sheet, tuple(logs), "sheet")
            if vars(logs[title])["_worksheet_path"] in uncalculated:
                raise Refusal(
                    f'The sheet "{title}" of {name} has formulas that were never calculated, '
                    "which would be read as blank.",
                    "Open it in a spreadsheet and save it again.",
                )
            return grid.under_header(_rows(logs[title]), name)
    except Refusal:
        raise
    except Exception as error:  # A broken file surfaces as any of a dozen parsers' errors.
        cause = f"{name} cannot be read as an xlsx workbook ({type(error).__name__})."
        raise Refusal(cause, "Open it in a spreadsheet, and save it as .xlsx or CSV.") from error


def write_workbook(file: BinaryIO, rows: Iterable[Sequence[object]]) -> None:
    book = Workbook(write_only=True)
    page: Any = book.create_sheet("Log")
    page.freeze_panes = "A2"
    for index, column in enumerate(COLUMNS, 1):
        dimension = page.column_dimensions[get_column_letter(index)]
        dimension.width = _WIDTHS.get(column, 11)
        if column in ("Dice", "GM dice", "Value"):
            dimension.number_format = "@"  # As text, 3,5 and 3-5 stay as they are typed.
    kinds = DataValidation(type="list", formula1=f'"{",".join(KINDS)}"', allow_blank=True)
    letter = get_column_letter(COLUMNS.index("Kind") + 1)
    kinds.add(f"{letter}2:{letter}{LAST_ROW}")
    page.data_validations.append(kinds)
    page.append([_text_cell(page, column, bold=True) for column in COLUMNS])
    for row in rows:
        page.append(
            [_text_cell(page, v) if isinstance(v, str) and v[:1] in "=#" and v else v for v in row]
        )

    help_page: Any = book.create_sheet("Help")
    help_page.column_dimensions["A"].width = 14
    for kind, meanings in KINDS.items():
        told = " ".join(f"{column}: {meaning}." for column, meaning in meanings.items())
        help_page.append([_text_cell(help_page, kind, bold=True), told])
    book.save(file)
    with zipfile.ZipFile(file, "a") as archive:
        archive.comment = AS_EXPORTED


def _text_cell(page: Any, text: str, bold: bool = False) -> object:
    """openpyxl would store =… as a formula and #N/A as an error."""
    cell = WriteOnlyCell(page, text)
    cell.data_type = "s"
    cell.quotePrefix = not bold
    if bold:
        cell.font = Font(bold=True)
    return cell


def _check_archive(data: bytes, name: str) -> list[str]:
    """Refuses what is too large, and gives the pages that have uncalculated formulas."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never unpacks more than a member declares, so the declared sizes can be trusted.
        if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
            cause = f"{name} unpacks to more than {LARGEST_UNPACKED // 2**20} MB."
            raise Refusal(cause, "Split it into several, or save the log as CSV.")
        uncalculated = []
        for member in archive.namelist():
            if member.startswith("xl/worksheets/"):
                with archive.open(member) as page:
                    if _scan_page(page, name):
                        uncalculated.append(member)
        return uncalculated


def _scan_page(page: Any, name: str) -> bool:
    """A pass over the raw XML, for what openpyxl would find slowly or not at all."""
    rows, rest, uncalculated = 0, b"", False
    while chunk := page.read(2**20):
        whole, end, rest = (rest[-(2**20) :] + chunk).rpartition(b"</row>")
        rows += (whole + end).count(b"</v></c></row>") + (whole + end).count(b"</is></c></row>")
        if rows > grid.MOST_ROWS + grid.TITLE_ROWS:
            raise grid.too_many_rows(name)
        if b"<f" in whole and _UNCALCULATED.search(_EMPTY_TEXT.sub(b"", whole)):
            uncalculated = True
    return uncalculated


def _rows(page: Any) -> Iterator[grid.Cells]:
    page.reset_dimensions()  # Some programs state a wrong size, and rows past it would be lost.
    for number, values in enumerate(page.iter_rows(values_only=True), 1):
        if number > LAST_ROW:
            raise ValueError("a row is past the last that a workbook can have")
        if any(cells := [_text(value) for value in values[: grid.MOST_COLUMNS]]):
            yield number, cells


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, datetime | date):
        return value.isoformat()[:10]
    if isinstance(value, time | timedelta):
        return str(value)
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    return grid.cleaned(str(value).replace("_x000D_", " "))
