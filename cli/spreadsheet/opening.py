"""From a file to its grid."""

from cli.parsing.text import decode
from cli.spreadsheet.delimited import read_delimited
from cli.spreadsheet.grid import Grid

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def grid_of(data: bytes, name: str, encoding: str | None = None, sheet: str | None = None) -> Grid:
    if data.startswith(_WORKBOOKS) or name.lower().endswith((".xlsx", ".ods")):
        from cli.spreadsheet.sheets import read_workbook

        return read_workbook(data, name, sheet)
    text, doubt = decode(data, name, encoding)
    return read_delimited(text, name)._replace(doubt=doubt)
