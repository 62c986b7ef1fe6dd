"""Which rows the ledger has already, in a file whose fingerprint it does not know."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from functools import cache
from itertools import groupby

from cli.spreadsheet.reading import ReadRow, by_value
from cli.terminal.repeats import Gist, compare, gists
from ledger.model.errors import Refusal
from ledger.model.state import Table
from ledger.replay.history import History
from ledger.replay.lookup import find_character

_RUN = 3
"""So many undated rows that are all in the ledger, one after another, are no coincidence."""


def held_rows(history: History, rows: Sequence[ReadRow], taken: int) -> dict[int, int]:
    """The event of each row that the ledger has, by index. Empty if it may all be chance.

    The first `taken` rows are known by their fingerprint, and prove nothing about the rest.
    """
    stored = dict(gists(history.store.entries(0, history.head)))
    if not any(gist.telling for gist in stored.values()):
        return {}
    said = list(_gists(history.table, rows))
    held = _dated(said, stored) | _undated(said, stored)
    telling = sorted(index for index in held if index >= taken and said[index].telling)
    dated = sum(bool(said[index].day) for index in telling)
    ranks = {n: rank for rank, n in enumerate(n for n, gist in stored.items() if gist.telling)}
    runs = groupby(enumerate(telling), lambda pair: ranks[held[pair[1]]] - pair[0])
    certain = dated > 1 or any(len(list(run)) >= _RUN for _, run in runs)
    if not certain and (dated or len(telling) > 1):
        certain = (
            compare((by_value(rows[i]) for i in sorted(held)), history.table.files).taken > taken
        )
    if not certain:
        return {}
    _refuse_changed(rows, said, stored, held)
    return held


def _gists(table: Table, rows: Sequence[ReadRow]) -> Iterator[Gist]:
    @cache
    def who(name: str) -> int | None:
        with suppress(Refusal):
            return find_character(table, name).number
        return 0 if name else None

    day = ""
    for _, kind, cells, _ in rows:
        day = cells.get("Date", day)
        text = cells.get("Character" if kind == "join" else "What", "")
        text = text or (cells.get("Notes", "") if kind == "note" else "")
        yield Gist.of(day, kind or "", who(cells.get("Character", "")), text, cells.get("Dice"))


def _dated(said: list[Gist], stored: dict[int, Gist]) -> dict[int, int]:
    """Each event answers for one row, so a twin beyond those in the ledger is new."""
    events: dict[Gist, deque[int]] = defaultdict(deque)
    for number, gist in stored.items():
        events[gist].append(number)
    return {
        i: events[gist].popleft() for i, gist in enumerate(said) if gist.day and events.get(gist)
    }


def _undated(said: list[Gist], stored: dict[int, Gist]) -> dict[int, int]:
    """They can only be at the top, and are known by their order."""
    numbers, rows = list(stored), [gist for gist in said if not gist.day]
    events = [gist._replace(day="") for gist in stored.values()] if rows else []
    blocks = SequenceMatcher(None, rows, events).get_matching_blocks()
    return {a + n: numbers[b + n] for a, b, size in blocks for n in range(size)}


def _refuse_changed(
    rows: Sequence[ReadRow], said: list[Gist], stored: dict[int, Gist], held: dict[int, int]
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
                if said[row].resembles(stored[numbers[place]]):
                    raise Refusal(
                        f"The ledger has some of these rows already, and row {rows[row].number} "
                        f"seems to be @{numbers[place]}, changed.",
                        "Put that row back as it was, and change the event with `moth correct`. "
                        "Or put the new rows in a file of their own.",
                    )
                row, place = row + step, place + step
