"""Reading xlsx, ods and xls, through calamine."""

import io
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from attrs import evolve
from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    load_workbook,
)

from cli.spreadsheet import grid
from cli.spreadsheet.markup import UNSEEN, Markup, zipped_markup
from ledger.model.errors import Refusal
from ledger.model.names import pick_word
from ledger.model.text import series

LARGEST_UNPACKED = 200 * 2**20


def read_workbook(data: bytes, name: str, sheet: str | None) -> grid.Grid:
    try:
        return _read(data, name, sheet)
    except (Refusal, KeyboardInterrupt):
        raise
    except BaseException as error:  # Any of a dozen parsers' errors, or a panic in calamine.
        if _has_password(data):
            raise Refusal(f"{name} has a password.", "Save a copy without one.") from None
        raise Refusal(
            f"{name} cannot be read as an xlsx, ods or xls workbook. "
            "It is damaged, cut short, or another kind of file.",
            "Open it in a spreadsheet, and save it as .xlsx or CSV.",
        ) from error


def _has_password(data: bytes) -> bool:
    """calamine tells only if it is given a path, whose ending says which format to expect."""
    with suppress(OSError), TemporaryDirectory() as folder:
        for ending in ("ods",) if data.startswith(b"PK") else ("xlsx", "xls"):
            path = Path(folder, f"log.{ending}")
            path.write_bytes(data)
            try:
                load_workbook(path).close()
            except BaseException as error:
                if isinstance(error, PasswordError):
                    return True
    return False


def _read(data: bytes, name: str, sheet: str | None) -> grid.Grid:
    if data.startswith(b"PK"):
        with ZipFile(io.BytesIO(data)) as archive:
            # zipfile never unpacks more than a member declares.
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                cause = f"{name} unpacks to more than {LARGEST_UNPACKED // 2**20} MB."
                raise Refusal(cause, "Split it into several, or save the log as CSV.")
            marks = zipped_markup(archive)
    else:
        from cli.spreadsheet.xls_markup import xls_markup

        marks = xls_markup(data)
    for title, mark in marks.items():
        grid.check_size(f'The sheet "{title}" of {name}', mark.height - grid.TITLE_ROWS, mark.width)
    book = load_workbook(io.BytesIO(data))
    logs, filled = {}, []
    for title in book.sheet_names:
        page, mark = _with_merged_cells(book, title, marks.get(title, Markup(unseen=UNSEEN)))
        if page.start and title != grid.HELP_SHEET and any(_rows(page, mark)):
            filled.append(title)
        if grid.has_header(_rows(page, mark)):
            logs[title] = page, mark
    if not logs:
        raise grid.no_header(name)
    if sheet is None and len(logs) > 1:
        titles = series(f'"{title}"' for title in logs)
        raise Refusal(f"{name} has several logs: {titles}.", "Choose one with --sheet.")
    title = next(iter(logs)) if sheet is None else pick_word(sheet, tuple(logs), "sheet")
    page, mark = logs[title]
    if mark.uncalculated:
        cause = f'The sheet "{title}" of {name} has formulas that were never calculated.'
        raise Refusal(cause, "Open it in a spreadsheet and save it again.")
    found = grid.under_header(_rows(page, mark), name)
    hidden = {number for span in mark.hidden for number in span[: mark.height]}
    return found._replace(
        sheet=title,
        unread_sheets=[other for other in filled if other != title],
        hidden=[row.number for row in found.rows if row.number in hidden],
        struck=[row.number for row in found.rows if row.number in mark.struck],
        unseen=mark.unseen,
    )


def _with_merged_cells(
    book: CalamineWorkbook, title: str, mark: Markup
) -> tuple[CalamineSheet, Markup]:
    try:
        page = book.get_sheet_by_name(title, load_merged_cells=True)
    except MergedCellsNotSupported:  # In an ods file, whose markup has them already.
        return book.get_sheet_by_name(title, load_merged_cells=False), mark
    return page, evolve(mark, merged=page.merged_cell_ranges)


def _rows(page: CalamineSheet, mark: Markup) -> Iterator[grid.RawRow]:
    bottoms = {start: end[0] for start, end in mark.merged}
    merged: dict[int, tuple[int, str]] = {}  # By column: a merged cell's last row, and its text.
    margin = [""] * page.start[1] if page.start else []  # iter_rows leaves out empty columns.
    for y, values in enumerate(page.iter_rows()):
        cells = margin + [_text(value) for value in values]
        for x in range(len(cells)):
            if mark.errors.get((y, x)):
                cells[x] = grid.ErrorCell(mark.errors[y, x])
            if (y, x) in bottoms:
                merged[x] = bottoms[y, x], cells[x]
        if any(cells):  # A row with nothing of its own is only the lower half of the one above.
            for x, (bottom, text) in merged.items():
                if y <= bottom:
                    cells[x] = text
            yield grid.RawRow(y + 1, cells)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, datetime):
        day = grid.TimedDay(value.date().isoformat())
        day.time = value.time()
        return day
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    return grid.cleaned(str(value))
