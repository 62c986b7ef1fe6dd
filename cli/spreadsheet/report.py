"""How a file was read, so that whoever knows the log can see a misreading."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from cli.parsing.dates import DateOrder, names_a_zone, needs_an_order
from cli.render.lines import Line, event_line
from cli.spreadsheet.grid import Grid
from cli.spreadsheet.order import backdated, days_of
from cli.spreadsheet.placement import Placement
from cli.spreadsheet.play_file import Played
from cli.terminal.invocation import Invocation
from ledger.model.text import count, series
from ledger.play.moments.events import MomentNoted
from projections.wording.events import describe

ROWS_SHOWN = 5


class Report(NamedTuple):
    """The fields are JSON keys."""

    sheet: str | None
    rows: int
    first_date: str | None
    last_date: str | None
    date_order: DateOrder | None
    unread_sheets: Sequence[str]
    skipped_columns: Sequence[str]
    skipped_rows: Sequence[int]
    hidden_rows: Sequence[int]
    struck_rows: Sequence[int]
    zoned_rows: Sequence[int]
    backdated_rows: Sequence[int]
    noted_rows: Sequence[int]
    unseen: Sequence[str]


def report_of(grid: Grid, date_order: DateOrder | None, newest_first: bool | None) -> Report:
    written = {row.number: row.cells["Date"] for row in grid.rows if "Date" in row.cells}
    spellings = set(written.values())
    zoned = set(filter(names_a_zone, spellings))
    days = days_of(grid.rows, date_order)
    return Report(
        sheet=grid.sheet,
        rows=len(grid.rows),
        first_date=min(days.values(), default=None),
        last_date=max(days.values(), default=None),
        date_order=date_order if any(map(needs_an_order, spellings)) else None,
        unread_sheets=grid.unread_sheets,
        skipped_columns=grid.skipped,
        skipped_rows=[row.number for row in grid.left_out],
        hidden_rows=grid.hidden,
        struck_rows=grid.struck,
        zoned_rows=[number for number in days if written[number] in zoned],
        backdated_rows=backdated(grid.rows, days, newest_first),
        noted_rows=[row.number for row in grid.rows if "Notes" in row.cells],
        unseen=grid.unseen,
    )


def summary(report: Report) -> str:
    text = f"Read {count(report.rows, 'row')}"
    if report.sheet is not None:
        text += f' of the sheet "{report.sheet}"'
    if report.first_date is None:
        return f"{text}."
    text += f", dated {report.first_date}"
    if report.last_date != report.first_date:
        text += f" to {report.last_date}"
    return f"{text} ({report.date_order} first)." if report.date_order else f"{text}."


def remarks(report: Report, grid: Grid) -> Iterator[Line]:
    """All that was left out, or may not be what was meant."""
    left_out = [f'{row} ("{next(filter(None, cells))[:40]}")' for row, cells in grid.left_out]
    lists: dict[str, Sequence[object]] = {
        "Other sheets were not read (--sheet takes one with a header)": _quoted(
            report.unread_sheets
        ),
        "Skipping unknown columns": _quoted(report.skipped_columns),
        "Skipping rows taken for titles, totals or asides": left_out,
        "Hidden rows are read like any other": report.hidden_rows,
        "Crossed-out rows are read like any other": report.struck_rows,
        "Rows timed in a zone that may not be yours keep the day as written": report.zoned_rows,
        "Rows dated earlier than the one before are played where they stand": report.backdated_rows,
        "In this file, moth cannot see": report.unseen,
    }
    for remark, items in lists.items():
        if items:
            yield Line(f"{remark}: {series(map(str, items), most=30)}.", "warn")


def afterword(report: Report, played: Played, call: Invocation) -> Iterator[Line]:
    """What is known only once the rows are played."""
    if call.dry_run and not call.late:  # Late play is shown in full already.
        yield from _first_rows(played)
    if played.forgotten:
        rows = series(map(str, played.forgotten))
        yield Line(f"New rows among the old ones go where they stand in the file: {rows}.")
    if played.placement:
        which = "The other rows" if played.forgotten else "The rows"
        yield Line(f"{which} go {_place(played.placement)}.")
        yield from _out_of_order(played.placement, call, whole_file=not played.old)
    if noted := [str(row) for row in report.noted_rows if row in played.events]:
        rows = series(noted)
        yield Line(f"Notes are public, and are told in the chronicle. Rows with Notes: {rows}.")
    if played.old:
        yield Line(f"Passed over {count(played.old, 'row')} that the ledger has already.")
    if played.repeats:
        repeats = series(f"row {row} repeats @{event}" for row, event in played.repeats.items())
        yield Line(f"The ledger had the same play on the same day: {repeats}.", "warn")
    doubtful = {*report.hidden_rows, *report.struck_rows, *played.repeats} & played.events.keys()
    if doubtful and not call.dry_run:
        events = series(f"row {row} is @{played.events[row]}" for row in sorted(doubtful))
        yield Line(f"If a row should not count, `moth undo` its event: {events}.", "warn")


def _first_rows(played: Played) -> Iterator[Line]:
    history, firsts = played.history, list(islice(played.events.values(), ROWS_SHOWN + 1))
    if history is None or not firsts:
        return
    end = firsts[-1] - 1 if len(firsts) > ROWS_SHOWN else history.head
    yield Line("It would begin:")
    for entry in history.store.entries(firsts[0] - 1, end):
        if not isinstance(entry.event, MomentNoted):
            yield event_line(entry.number, describe(history, entry), indent="  ")


def _place(placement: Placement) -> str:
    session, after = placement.session, placement.after
    if placement.begins_a_session:
        return f"into a new session {session + 1}" + (f", after @{after}" if after else "")
    if after:
        return f"after @{after}, " + (f"in session {session}" if session else "before any session")
    return f"at the end of session {session}" if session else "at the end, before any session"


def _out_of_order(placement: Placement, call: Invocation, whole_file: bool) -> Iterator[Line]:
    disorder = placement.disorder
    if disorder is None:
        return
    yield Line(
        f"They start on {disorder.rows_day}, but follow later play: "
        f"@{disorder.event} is of {disorder.event_day}.",
        "warn",
    )
    if disorder.better_after is None:
        redating = call.console.to_paste("correct", str(disorder.event), "--played-on", "DAY")
        yield Line(f"If that day is wrong, give the right one with `{redating}`.", "warn")
        return
    after = f"--after {disorder.better_after}"
    if call.dry_run:
        step = f"import with {after}"
    elif not whole_file:  # --again would store the old rows a second time.
        step = (
            f"`moth move` @{placement.first} with {after}, "
            "and then each later row's event after the one before"
        )
    elif call.late:
        step = (
            f"`moth undo` @{placement.first} to @{placement.last}, and import with --again {after}"
        )
    else:
        undo = call.console.to_paste("undo", "--since", str(placement.first))
        step = f"take them back with `{undo}`, and import with --again {after}"
    yield Line(f"To put them in order, {step}.", "warn")


def _quoted(texts: Iterable[str]) -> list[str]:
    return [f'"{text[:40]}"' for text in texts]
