"""From a file to its grid."""

from pathlib import Path

from cli.parsing.text import decode, read_bytes
from cli.spreadsheet.delimited import read_delimited
from cli.spreadsheet.grid import Grid
from ledger.errors import Refusal


def read_grid(path: Path, encoding: str | None = None, sheet: str | None = None) -> Grid:
    return grid_of(read_bytes(path), path.name, encoding, sheet)


def grid_of(data: bytes, name: str, encoding: str | None = None, sheet: str | None = None) -> Grid:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        cause = f"{name} is an old Excel workbook, or has a password."
        raise Refusal(cause, "Save it as .xlsx without a password, or as CSV.")
    if data.startswith(b"PK\x03\x04") or name.lower().endswith(".xlsx"):
        from cli.spreadsheet.workbook import read_workbook

        return read_workbook(data, name, sheet)
    return read_delimited(decode(data, name, encoding), name)
