"""A spreadsheet's rows as a file of play, less those that the ledger has."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby

from cli.spreadsheet.grid import Row
from cli.spreadsheet.importer import Importer
from cli.spreadsheet.overlap import held_rows
from cli.spreadsheet.reading import by_value, read_row
from cli.terminal.batch import PlayFile, with_progress
from cli.terminal.repeats import Repeat
from ledger.facade import Batch, Draft
from ledger.model.errors import Refusal
from ledger.model.text import count, series


def sheet_file(name: str, rows: list[Row], day_first: bool | None, placed: bool) -> PlayFile:
    """`placed` says that --after gives all the new rows their place."""

    def said() -> Iterable[Iterable[str]]:
        """By value, since dates and dice change their spelling from one save to the next."""
        return (by_value(read_row(row, day_first)) for row in rows)

    def run(draft: Draft, repeat: Repeat | None, only_new: bool) -> int:
        held: dict[int, int] = {}
        if repeat and repeat.taken < repeat.items and draft.before.table.files:
            read = [read_row(row, day_first) for row in rows]
            held = held_rows(draft.before, read, 0 if repeat.diverges else repeat.taken)
        if repeat and not held:
            repeat.check(name, "row", only_new)
        old = held.keys() | range(repeat.taken if repeat else 0)
        if held and (not only_new or len(old) == len(rows)):
            raise _held_already(name, rows, held, len(old) == len(rows))
        importer = Importer(draft, day_first)
        for known, group in groupby(range(len(rows)), old.__contains__):
            indexes = list(group)
            first, end = indexes[0], indexes[-1] + 1
            if known:
                importer.skip(rows[first:end])
            elif end in held and not placed:
                after = _place(draft, importer, rows, held, first, end)
                draft.execute(Batch(partial(_play, importer, rows[first:end]), after=after))
            else:
                importer.run(with_progress(rows[first:end], name))
        if importer.errors:
            raise importer.refusal(name)
        return len(rows) - len(old)

    return PlayFile(name, "row", said, False, run)


def _play(importer: Importer, rows: list[Row], _: Draft) -> None:
    importer.run(rows)


def _place(
    draft: Draft, importer: Importer, rows: list[Row], held: dict[int, int], first: int, end: int
) -> int:
    """Forgotten rows follow the row above, unless they open the session of the row below."""
    session = rows[first].cells.get("Session")
    opens = importer.begins(rows[first]) and rows[end].cells.get("Session", session) == session
    if first - 1 in held and not opens:
        above = rows[first - 1].cells
        event = held[first - 1]
        # A challenge's row also holds the opportunity that was taken at once.
        taken_at_once = "Choice" in above and draft.before.entry(event).event.TAG == "challenge"
        return event + taken_at_once
    importer.skip(rows[first : first + 1])
    return draft.before.entry(held[end]).after or held[end] - 1


def _held_already(name: str, rows: list[Row], held: dict[int, int], whole: bool) -> Refusal:
    pairs = sorted((rows[index].number, event) for index, event in held.items())
    which = series(f"row {row} is @{event}" for row, event in pairs)
    step = "Add --only-new to take the others, or --again to record it all."
    return Refusal(
        f"The ledger has {count(len(held), 'row')} of {name} already: {which}.",
        "To record it a second time, add --again." if whole else step,
    )
