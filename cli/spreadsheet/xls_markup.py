"""The markup of an old Excel file, through xlrd."""

import io

import xlrd

from cli.spreadsheet.markup import Markup


def xls_markup(data: bytes) -> dict[str, Markup]:
    """By the name of the sheet. Empty if xlrd cannot read the file."""
    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
        return {page.name: _markup(book, page) for page in book.sheets()}
    except Exception:  # It is stricter than calamine, and has no one class of error.
        return {}


def _markup(book: xlrd.book.Book, page: xlrd.sheet.Sheet) -> Markup:
    struck_fonts = {index for index, font in enumerate(book.font_list) if font.struck_out}
    found = Markup(height=page.nrows)
    found.hidden = [range(y + 1, y + 2) for y, row in page.rowinfo_map.items() if row.hidden]
    for y in range(page.nrows):
        for x, cell in enumerate(page.row(y)):
            if cell.ctype == xlrd.XL_CELL_ERROR:
                found.errors[y, x] = xlrd.error_text_from_code.get(int(cell.value), "#N/A")
            fonts = {font for _, font in page.rich_text_runlist_map.get((y, x), ())}
            fonts.add(book.xf_list[page.cell_xf_index(y, x)].font_index)
            if cell.value != "" and fonts & struck_fonts:
                found.struck.add(y + 1)
    return found
