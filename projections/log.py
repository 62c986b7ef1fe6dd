"""The log: every event in the order it was stored, undone play included."""

from collections.abc import Iterator
from itertools import islice

from attrs import frozen

from ledger.events import Entry, Event, cast_of
from ledger.events.base import PlayBase
from ledger.events.rulings import PlayUndone
from ledger.replay.history import END, History
from ledger.replay.lookup import character_name
from ledger.replay.sessions import Calendar
from ledger.replay.state import Why
from ledger.rules.throws import outcome_of
from ledger.text import comparable
from projections.days import day_of
from projections.replaying import concerned
from projections.wording import describe


@frozen
class NotStanding:
    why: Why
    source: int
    text: str


@frozen
class LogRow:
    number: int
    type: str
    stands: bool
    text: str
    outcome: str | None
    facts: Event
    by: str
    recorded: str
    date: str
    session: int | None
    after: int | None
    down: NotStanding | None
    corrected_by: list[int]
    disputed: bool
    loose_end: bool
    moved_by: list[int]


@frozen
class Filter:
    character: int | None = None
    session: int | None = None
    types: frozenset[str] = frozenset()
    search: str = ""
    last: int | None = None
    until: int | None = None
    """Leave out the events after this one, but not the rulings among them."""


class Log:
    """Reads each row from the finished table, so the last few need no replay."""

    def __init__(self, history: History) -> None:
        self.history = history
        self._table = history.table
        self._calendar = Calendar(history)
        self._loose = self._table.loose_ends

    def rows(self, wanted: Filter) -> Iterator[LogRow]:
        history = History(self.history.store, min(wanted.until or END, self.history.head))
        if wanted.last is None:
            return self._matching(history.store.entries(0, history.head), wanted)
        return reversed(list(islice(self._matching(history.backwards(), wanted), wanted.last)))

    def row(self, stored: Entry) -> LogRow:
        entry, table = self.history.current(stored), self._table
        number, event = entry.number, entry.event
        session = self._calendar.session_of(entry)
        dated_by = self._calendar.session(session) if isinstance(event, PlayBase) else None
        return LogRow(
            number=number,
            type=event.TAG,
            stands=number not in table.down and number not in table.impossible,
            text=describe(self.history, entry),
            outcome=outcome_of(event),
            facts=event,
            by=entry.by,
            recorded=entry.recorded,
            date=day_of(entry, dated_by),
            session=session or None,
            after=entry.after,
            down=why_down(self.history, number),
            corrected_by=list(table.corrections.get(number, ())),
            disputed=number in table.disputes and number not in table.down,
            loose_end=number in self._loose,
            moved_by=[move for move, _ in self.history.moves.get(number, ())],
        )

    def _matching(self, entries: Iterator[Entry], wanted: Filter) -> Iterator[LogRow]:
        history, search = self.history, comparable(wanted.search)
        for entry in entries:
            if (
                (wanted.types and entry.event.TAG not in wanted.types)
                or history.place(entry.number, entry) >= history.stop
                or (wanted.session and self._calendar.session_of(entry) != wanted.session)
            ):
                continue
            if wanted.character and wanted.character not in concerned(
                history, history.current(entry)
            ):
                continue
            row = self.row(entry)
            if not search or search in comparable(row.text):
                yield row


def why_down(history: History, number: int) -> NotStanding | None:
    fall = history.table.down.get(number)
    if fall is None:
        return None
    if fall.why is Why.LOST:
        return NotStanding(*fall, "it could not be verified when the ledger was salvaged")
    undo = history.ruling(fall.source) if fall.why is Why.UNDONE else None
    if undo and isinstance(undo.event, PlayUndone):
        reason = undo.event.reason and f": {undo.event.reason}"
        return NotStanding(*fall, f"undone by {undo.by} (@{undo.number}){reason}")
    if fall.why is Why.CAUSE_CHANGED:
        character, outcome = history.table.corrected_throws[fall.source]
        if character not in cast_of(history.current(history.entry(number))):
            whose = character_name(history, character)
            return NotStanding(*fall, f"fell because @{fall.source} is now {whose}'s")
        return NotStanding(*fall, f"fell because the outcome of @{fall.source} is now {outcome}")
    return NotStanding(*fall, f"fell with @{fall.source}")
