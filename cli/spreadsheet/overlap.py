"""Which rows the ledger has already, in a file whose fingerprint it does not know."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from cli.spreadsheet.kinds.joining import JOIN
from cli.spreadsheet.kinds.party import NOTE, note_text
from cli.spreadsheet.rows import ReadRow, by_value
from cli.terminal.repeats import Gist, compare, gists
from ledger.model.errors import Refusal
from ledger.model.state import Table
from ledger.replay.history import History
from ledger.replay.lookup import find_character

_RUN = 3
"""So many undated rows that are all in the ledger, one after another, are no coincidence."""


class Overlap(NamedTuple):
    """The event of each row that the ledger has, by the row's index."""

    held: dict[int, int]
    """Empty if it may all be chance."""
    repeated: dict[int, int]
    """The dated rows that are then imported all the same."""


def overlap_of(history: History, rows: Iterable[ReadRow], taken: int) -> Overlap:
    """The first `taken` rows are known by their fingerprint, and prove nothing about the rest."""
    stored = dict(gists(history.store.entries(0, history.head)))
    # Until a file has been imported, only dated play is compared.
    if not any(gist.telling and (gist.day or history.table.files) for gist in stored.values()):
        return Overlap({}, {})
    rows = list(rows)
    written = list(_gists(history.table, rows))
    stored |= _as_corrected(history, written, stored)
    held = _dated(written, stored)
    if history.table.files:
        held |= _undated(written, stored)
    telling = sorted(index for index in held if index >= taken and written[index].telling)
    dated = [index for index in telling if written[index].day]
    certain = len(dated) > 1 or _longest_run([held[index] for index in telling], stored) >= _RUN
    if not certain and (dated or len(telling) > 1):
        as_a_file = compare((by_value(rows[index]) for index in sorted(held)), history.table.files)
        certain = as_a_file.taken > taken
    if certain and history.table.files:
        _refuse_changed(rows, written, stored, held)
        return Overlap(held, {})
    undone = history.revisions(0).undone
    return Overlap({}, {index: held[index] for index in dated if held[index] not in undone})


def _as_corrected(
    history: History, written: list[Gist], stored: dict[int, Gist]
) -> dict[int, Gist]:
    """Each corrected event in the version that the file has, since its row may be mended too."""
    corrected = [number for number in stored if number in history.table.corrections]
    if not corrected:
        return {}
    unclaimed = Counter(written)

    def claim(gist: Gist) -> bool:
        for row in (gist, gist._replace(day="")):
            if unclaimed[row]:
                unclaimed[row] -= 1
                return True
        return False

    for number, gist in stored.items():
        if number not in history.table.corrections:
            claim(gist)
    chosen = {}
    for number in corrected:
        versions = (gist for _, gist in gists(history.versions(history.entry(number))))
        chosen[number] = next(filter(claim, versions), stored[number])
    return chosen


def _longest_run(events: list[int], stored: dict[int, Gist]) -> int:
    """The most of these events that follow one another among the ledger's telling ones."""
    telling = [number for number, gist in stored.items() if gist.telling]
    following = dict(pairwise(telling))
    longest = run = previous = 0
    for number in events:
        run = run + 1 if following.get(previous) == number else 1
        longest, previous = max(longest, run), number
    return longest


def _gists(table: Table, rows: Sequence[ReadRow]) -> Iterator[Gist]:
    @cache
    def who(name: str) -> int | None:
        with suppress(Refusal):
            return find_character(table, name).number
        return 0 if name else None

    day = ""
    for row in rows:
        cells = row.cells
        day = cells.get("Date", day)
        if row.kind is NOTE:
            text = note_text(cells)
        else:
            text = cells.get("Character" if row.kind is JOIN else "What", "")
        event = row.kind.event if row.kind and row.kind.event else object
        yield Gist.of(day, event, who(cells.get("Character", "")), text, cells.get("Dice"))


def _dated(written: list[Gist], stored: dict[int, Gist]) -> dict[int, int]:
    """Match the dated rows. Each event answers for one, so a twin beyond the ledger's is new."""
    events: dict[Gist, deque[int]] = defaultdict(deque)
    for number, gist in stored.items():
        events[gist].append(number)
    return {
        i: events[gist].popleft() for i, gist in enumerate(written) if gist.day and events.get(gist)
    }


def _undated(written: list[Gist], stored: dict[int, Gist]) -> dict[int, int]:
    """Match the undated rows by their order. They can only be at the top."""
    numbers, rows = list(stored), [gist for gist in written if not gist.day]
    events = [gist._replace(day="") for gist in stored.values()] if rows else []
    blocks = SequenceMatcher(None, rows, events).get_matching_blocks()
    return {a + n: numbers[b + n] for a, b, size in blocks for n in range(size)}


def _refuse_changed(
    rows: Sequence[ReadRow], written: list[Gist], stored: dict[int, Gist], held: dict[int, int]
) -> None:
    """A row that stands where the ledger has one much like it was edited, and is not new."""
    numbers, used = list(stored), set(held.values())
    places = {number: place for place, number in enumerate(numbers)}
    for index, number in held.items():
        for step in (-1, 1):
            row, place = index + step, places[number] + step
            while 0 <= row < len(rows) and 0 <= place < len(numbers):
                if row in held or numbers[place] in used:
                    break
                if written[row].resembles(stored[numbers[place]]):
                    raise Refusal(
                        f"The ledger has some of these rows already, and row {rows[row].number} "
                        f"seems to be @{numbers[place]}, changed.",
                        "Put that row back as it was, or make the same change with `moth correct`. "
                        "Or put the new rows in a file of their own.",
                    )
                row, place = row + step, place + step
