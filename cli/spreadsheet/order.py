"""Which end of a log is the oldest."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import time
from itertools import groupby, pairwise

from cli.parsing.dates import DateOrder, time_in
from cli.spreadsheet import values
from cli.spreadsheet.columns import kind_of
from cli.spreadsheet.grid import Row, TimedDay
from cli.spreadsheet.kinds.joining import JOIN, PAPER
from ledger.model.errors import Refusal
from ledger.model.text import comparable


def in_play_order(
    rows: list[Row], date_order: DateOrder | None, newest_first: bool | None
) -> list[Row]:
    if newest_first is None and seems_backwards(rows, date_order):
        top, bottom = rows[0].number, rows[-1].number
        raise Refusal(
            f"The dates or times only ever fall, from row {top} to row {bottom}.",
            "Add --newest-first to play it from the bottom up, or --oldest-first to play it as is.",
        )
    return list(_filled_down(rows))[::-1] if newest_first else rows


def seems_backwards(rows: list[Row], date_order: DateOrder | None) -> bool:
    days = days_of(rows, date_order)
    if len(set(days.values())) == 1:
        times = (_time(row.cells["Date"]) for row in rows if row.number in days)
        order = [each.isoformat() for each in times if each]
    else:
        order = list(days.values())
    falls = [later < earlier for earlier, later in pairwise(key for key, _ in groupby(order))]
    return bool(falls) and all(falls) and not _joins_then_plays(rows)


def backdated(rows: list[Row], days: dict[int, str], newest_first: bool | None) -> list[int]:
    """The rows whose day, or whose time on the same day, is earlier than that of the one before."""
    times = {row.number: _time(row.cells["Date"]) for row in rows if row.number in days}

    def falls(before: int, row: int) -> bool:
        then, now = times[before], times[row]
        if then and now and days[row] == days[before]:
            return now < then
        return days[row] < days[before]

    steps = pairwise(reversed(days) if newest_first else days)
    return sorted(row for before, row in steps if falls(before, row))


def days_of(rows: Iterable[Row], date_order: DateOrder | None) -> dict[int, str]:
    """By the number of each row that has one."""
    written = {row.number: row.cells["Date"] for row in rows if "Date" in row.cells}
    days = {}
    for cell in set(written.values()):
        with suppress(Refusal):  # The importer reports it, with its row.
            days[cell] = values.day(cell, date_order)
    return {number: days[cell] for number, cell in written.items() if cell in days}


def _time(cell: str) -> time | None:
    return cell.time if isinstance(cell, TimedDay) else values.serial_time(cell) or time_in(cell)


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
