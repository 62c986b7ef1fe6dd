"""Telling a row's own error from the echo of an earlier row's."""

from difflib import get_close_matches

from cli.spreadsheet import values
from cli.spreadsheet.kinds.joining import JOIN
from cli.spreadsheet.kinds.kind import SheetPart
from cli.spreadsheet.kinds.party import EDIT
from cli.spreadsheet.kinds.tokens import REST
from cli.spreadsheet.rows import ReadRow
from ledger.model.errors import Refusal
from ledger.model.state import Table
from ledger.model.text import comparable
from ledger.replay.lookup import find_character

_EVERYONE = ""


class FailedRows:
    """What the rows that have failed so far leave in doubt."""

    def __init__(self) -> None:
        self._spoiled: dict[str, SheetPart] = {}
        """By comparable name."""
        self._unjoined: list[str] = []
        """The names that a failed joining or rename may have been about."""

    @property
    def spoil_everyone(self) -> bool:
        return _EVERYONE in self._spoiled

    def add(self, table: Table, row: ReadRow) -> None:
        kind = row.kind
        if kind in (JOIN, EDIT, None):
            self._unjoined += [comparable(row.cells.get(c, "")) for c in ("Character", "Value")]
        if kind is JOIN:
            names = [full_name(table, name) for name in _cast(row)]
        else:
            names = [_likeliest_name(table, name) for name in _cast(row)]
        if (kind and kind.spoils_everyone) or (kind is REST and names == ["all"]):
            names = [_EVERYONE]
        self._spoil(names, kind.spoils if kind else SheetPart.ALL)

    def add_wrong_purse(self, table: Table, row: ReadRow) -> None:
        self._spoil([_likeliest_name(table, name) for name in _cast(row)], SheetPart.PURSE)

    def explain(self, table: Table, row: ReadRow) -> bool:
        """Could they be why this row fails?"""
        if row.kind is None:
            return self._cast_doubt_on(table, row, SheetPart.NOTHING)
        return row.kind is not JOIN and self._cast_doubt_on(table, row, row.kind.depends_on)

    def explain_wrong_purse(self, table: Table, row: ReadRow) -> bool:
        return self._cast_doubt_on(table, row, SheetPart.PURSE)

    def _spoil(self, names: list[str], part: SheetPart) -> None:
        for name in names:
            self._spoiled[name] = self._spoiled.get(name, SheetPart.NOTHING) | part

    def _cast_doubt_on(self, table: Table, row: ReadRow, part: SheetPart) -> bool:
        if not self._spoiled:
            return False
        names = [full_name(table, name) for name in _cast(row)]
        # A name that fits nobody is an echo only if it fits a joining that failed.
        unknown = [name for name in names if name and name not in table.names]
        if unknown:
            return all(any(name in failed for failed in self._unjoined) for name in unknown)
        return any(part & self._spoiled.get(n, SheetPart.NOTHING) for n in (_EVERYONE, *names))


def full_name(table: Table, typed: str) -> str:
    """The comparable name of the character who is meant, or else what was typed."""
    try:
        return comparable(find_character(table, typed).name)
    except Refusal:
        return comparable(typed)


def _likeliest_name(table: Table, typed: str) -> str:
    """The same, allowing for a misspelling."""
    name = full_name(table, typed)
    if name in table.names:
        return name
    words = [word for known in table.names for word in (known, *known.split())]
    near = get_close_matches(name[:50], words, 1)
    return full_name(table, near[0]) if near else name


def _cast(row: ReadRow) -> list[str]:
    return values.items(f"{row.cells.get('Character', '')};{row.cells.get('Helpers', '')}")
