"""A spreadsheet's rows as a file of play, less those that the ledger has."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby

from attrs import Factory, define

from cli.parsing.dates import DateOrder
from cli.spreadsheet.grid import Grid, Row
from cli.spreadsheet.importer import Importer
from cli.spreadsheet.missing_columns import MissingColumns
from cli.spreadsheet.overlap import Overlap, overlap_of
from cli.spreadsheet.placement import Placement, placement_of
from cli.spreadsheet.rows import by_value, read_row
from cli.terminal.batch import PlayFile
from cli.terminal.progress import with_progress
from cli.terminal.repeats import Repeat
from ledger.facade import Batch, Draft
from ledger.model.errors import Refusal
from ledger.model.events import Entry
from ledger.model.text import count, series
from ledger.play.tokens.events import ChallengeFaced
from ledger.replay.history import History


@define
class Played:
    """What became of the rows, by their numbers. It is filled in as they are played."""

    events: dict[int, int] = Factory(dict)
    repeats: dict[int, int] = Factory(dict)
    """The earlier event that reads the same, on the same day."""
    old: int = 0
    """How many were passed over, since the ledger has them."""
    forgotten: list[int] = Factory(list)
    """New rows among old ones, which find their own places."""
    placement: Placement | None = None
    """Of the others."""
    history: History | None = None
    """With the rows in it."""


def spreadsheet_file(
    name: str,
    grid: Grid,
    rows: list[Row],
    date_order: DateOrder | None,
    placed: bool,
    played: Played,
) -> PlayFile:
    """The rows, ready for `store_file`. `placed` says that --after gives new rows their place."""

    def contents() -> Iterable[Iterable[str]]:
        return (by_value(read_row(row, date_order)) for row in rows)

    def run(draft: Draft, repeat: Repeat | None, only_new: bool) -> int:
        held, repeated = Overlap({}, {})
        if repeat and repeat.taken < repeat.items:
            read = (read_row(row, date_order) for row in rows)
            held, repeated = overlap_of(draft.before, read, 0 if repeat.diverges else repeat.taken)
        if repeat and not held:
            repeat.check_undone(draft.before, name, "row", only_new)
            repeat.check(name, "row", only_new)
        old = held.keys() | range(repeat.taken if repeat else 0)
        all_old = len(old) == len(rows)
        if held and (all_old or not only_new):
            raise _held_already(name, rows, held, all_old)
        importer = Importer(draft, date_order, MissingColumns(grid.absent, grid.skipped))
        entries: list[Entry] = []
        played.forgotten = []
        for is_old, group in groupby(range(len(rows)), lambda index: index in old):
            indexes = list(group)
            span = range(indexes[0], indexes[-1] + 1)
            stretch = rows[span.start : span.stop]
            if is_old:
                importer.skip(stretch)
            elif span.stop in held and not placed:
                after = _place(draft, importer, rows, held, span)
                draft.execute(Batch(partial(_play, importer, stretch), after=after))
                played.forgotten += (row.number for row in stretch)
            else:
                began = draft.head
                importer.run(with_progress(stretch, name))
                entries += draft.pending.entries(began, draft.head)
        if importer.errors:
            raise importer.refusal(name)
        played.events, played.old = importer.events, len(old)
        played.placement = placement_of(draft.before, entries) if entries else None
        played.history = History(draft.pending, draft.head)
        played.repeats = {rows[index].number: event for index, event in repeated.items()}
        return len(rows) - len(old)

    return PlayFile(
        name, unit="row", contents=contents, run=run, finds_places=True, doubt=grid.doubt
    )


def _play(importer: Importer, rows: list[Row], _: Draft) -> None:
    importer.run(rows)


def _place(
    draft: Draft, importer: Importer, rows: list[Row], held: dict[int, int], forgotten: range
) -> int:
    """The event that forgotten rows follow.

    It is that of the row above, unless they open the session of the row below.
    """
    above, first, below = forgotten.start - 1, rows[forgotten.start], forgotten.stop
    session = first.cells.get("Session")
    shared_with_below = rows[below].cells.get("Session", session) == session
    if above in held and not (shared_with_below and importer.begins_a_session(first)):
        event = draft.before.entry(held[above]).event
        if isinstance(event, ChallengeFaced) and "Choice" in rows[above].cells:
            return held[above] + 1  # That row also holds the opportunity that was taken at once.
        return held[above]
    importer.skip([first])
    return draft.before.entry(held[below]).after or held[below] - 1


def _held_already(name: str, rows: list[Row], held: dict[int, int], whole: bool) -> Refusal:
    pairs = sorted((rows[index].number, event) for index, event in held.items())
    which = series(f"row {row} is @{event}" for row, event in pairs)
    step = "Add --only-new to take the others, or --again to record it all."
    return Refusal(
        f"The ledger has {count(len(held), 'row')} of {name} already: {which}.",
        "To record it a second time, add --again." if whole else step,
    )
