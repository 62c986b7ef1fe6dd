"""Which end of a log is the oldest."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby, pairwise

from cli.spreadsheet import values
from cli.spreadsheet.columns import kind_of
from cli.spreadsheet.grid import Row
from cli.spreadsheet.kinds.joining import JOIN, PAPER
from ledger.model.errors import Refusal
from ledger.model.text import comparable


def in_play_order(rows: list[Row], day_first: bool | None, newest_first: bool | None) -> list[Row]:
    if newest_first is None and seems_backwards(rows, day_first):
        raise Refusal(
            f"The dates only ever fall, from row {rows[0].number} to row {rows[-1].number}.",
            "Add --newest-first to play it from the bottom up, or --oldest-first to play it as is.",
        )
    return list(_filled_down(rows))[::-1] if newest_first else rows


def seems_backwards(rows: list[Row], day_first: bool | None) -> bool:
    days = (day for day, _ in groupby(_days(rows, day_first)))
    falls = [later < earlier for earlier, later in pairwise(days)]
    return bool(falls) and all(falls) and not _joins_then_plays(rows)


def _days(rows: Iterable[Row], day_first: bool | None) -> Iterator[str]:
    for row in rows:
        if "Date" in row.cells:
            with suppress(Refusal):  # The importer reports it, with its row.
                yield values.day(row.cells["Date"], day_first)


def _joins_then_plays(rows: Iterable[Row]) -> bool:
    """Does anyone play below their joining? Then the sheets were only dated later than the play."""
    joined = set()
    for row in rows:
        name, kind = comparable(row.cells.get("Character", "")), kind_of(row.cells.get("Kind", ""))
        if kind is JOIN:
            joined.add(name)
        elif name in joined and kind not in PAPER:
            return True
    return False


def _filled_down(rows: Iterable[Row]) -> Iterator[Row]:
    """A blank Date or Session repeats the one above it on the page, whichever was played first."""
    above: dict[str, str] = {}
    for row in rows:
        for column in ("Date", "Session"):
            if comparable(row.cells.get(column, "-")) not in values.BLANKS:
                above[column] = row.cells[column]
        yield row._replace(cells=row.cells | above)
