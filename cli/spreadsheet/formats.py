"""From a file to its grid, and from rows to a file, in whichever format."""

import io
from collections.abc import Iterable
from pathlib import Path

from cli import files
from cli.parsing.text import decode
from cli.render.cells import as_csv, fenced
from cli.spreadsheet.columns import COLUMNS
from cli.spreadsheet.delimited import read_delimited
from cli.spreadsheet.grid import Grid
from cli.spreadsheet.kinds.kind import Cells
from ledger.model.errors import Refusal

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def grid_of(data: bytes, name: str, encoding: str | None = None, sheet: str | None = None) -> Grid:
    if data.startswith(_WORKBOOK_SIGNATURES) or name.lower().endswith((".xlsx", ".ods")):
        from cli.spreadsheet.workbook_reader import read_workbook

        return read_workbook(data, name, sheet)
    text, doubt = decode(data, name, encoding)
    return read_delimited(text, name)._replace(doubt=doubt)


def as_file(file: Path, rows: Iterable[Cells]) -> bytes:
    files.check_destination(file)
    cells = ([_cell(row.get(column)) for column in COLUMNS] for row in rows)
    suffix = file.suffix.lower()
    if suffix == ".xlsx":
        return _as_workbook(file, cells)
    if suffix in (".csv", ".tsv"):
        text = as_csv(COLUMNS, cells, "," if suffix == ".csv" else "\t")
        return text.encode(files.FOR_SPREADSHEETS)
    raise Refusal(f"The format of {file.name} is unknown.", "End it in .csv, .tsv or .xlsx.")


def _as_workbook(file: Path, cells: Iterable[list[object]]) -> bytes:
    from cli.spreadsheet.workbook_writer import write_workbook

    workbook = io.BytesIO()
    try:
        write_workbook(workbook, cells)
    except OSError as error:
        raise Refusal(
            f"{file} cannot be put together in the temporary folder: {error.strerror}.",
            "Free some space there, or export to .csv.",
        ) from error
    return workbook.getvalue()


def _cell(value: object) -> object:
    if value == "":
        return None
    return fenced(value) if isinstance(value, str) else value
