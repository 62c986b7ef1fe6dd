"""The log: every event in the order it was stored, undone play included."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from attrs import evolve, field, frozen

from ledger.model.events import Entry, Event, MergedFrom, Play
from ledger.model.state import Why
from ledger.model.text import comparable, numbers
from ledger.play.kinds import outcome_of
from ledger.play.moments.events import FateTempted, MomentNoted
from ledger.play.party.events import cast_of
from ledger.replay.history import END, History
from ledger.replay.lookup import character_name
from ledger.replay.sessions import Calendar, day_of
from ledger.rulings.events import CopyMerged, PlayCorrected, PlayUndone
from projections.json_keys import NOT_IN_JSON
from projections.log_search import WordSearch, once_called
from projections.replaying import concerned
from projections.rulings.closed_disputes import ClosedDisputes
from projections.wording.dice import Pieces, as_text
from projections.wording.events import sentence_of
from projections.wording.throws import ThrowInParts, throw_in_parts


@frozen
class NotStanding:
    why: Why
    source: int
    text: str


@frozen
class MergeSource:
    copy: str
    number: int
    """In that copy."""
    merge: int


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
    taken_back_by: int | None
    """For an undo, its redo."""
    closed_disputes: list[int]
    """For a ruling, the play whose disputes it closed."""
    closed_by: int | None
    """For a dispute, the ruling that closed it."""
    no_longer_kept: list[int]
    """For a ruling that kept rebirths, those whose keep is over."""
    merged_from: MergeSource | None
    pieces: Pieces = field(metadata=NOT_IN_JSON)
    """`text` with its dice as values, for a page to draw."""
    throw: ThrowInParts | None = field(default=None, metadata=NOT_IN_JSON)
    moment: int | None = field(default=None, metadata=NOT_IN_JSON)
    """For a roll, the moment that is folded into its row."""


@frozen
class Filter:
    character: int | None = None
    session: int | None = None
    types: frozenset[str] = frozenset()
    search: str = ""
    """A phrase in the event's sentence."""
    words: tuple[str, ...] = ()
    """From `search_words`. Each is somewhere in all that the row shows."""
    last: int | None = None
    until: int | None = None
    """Leave out the events after this one, but not the rulings among them."""
    folded: bool = False
    """A moment that only repeats its roll shares that roll's row."""


class Log:
    """Reads each row from the finished table, so the last few need no replay."""

    def __init__(self, history: History) -> None:
        self.history = history
        self._table = history.table
        self.calendar = Calendar(history)
        self._loose = self._table.loose_ends

    def rows(self, wanted: Filter) -> Iterator[LogRow]:
        history = History(self.history.store, min(wanted.until or END, self.history.head))
        forwards = wanted.last is None
        entries = history.store.entries(0, history.head) if forwards else history.backwards()
        rows = self._matching(entries, wanted)
        if wanted.folded:
            rows = _folded(rows, FateTempted if forwards else MomentNoted)
        if wanted.words:
            search = WordSearch(self.history, wanted.words)
            rows = (row for row in rows if search.finds(row.number, _all_that_shows(row)))
        return rows if forwards else reversed(list(islice(rows, wanted.last)))

    def row(self, stored: Entry) -> LogRow:
        entry, table = self.history.current(stored), self._table
        number, event = entry.number, entry.event
        session = self.calendar.session_of(entry)
        played = isinstance(event, Play)
        dated_by = self.calendar.session(session) if played else None
        pieces = sentence_of(self.history, entry)
        return LogRow(
            number=number,
            type=event.TAG,
            stands=number not in table.left_out and number not in table.impossible,
            text=as_text(pieces),
            pieces=pieces,
            throw=throw_in_parts(self.history, event),
            outcome=outcome_of(event),
            facts=event,
            by=entry.by,
            recorded=entry.recorded,
            date=day_of(entry, dated_by),
            session=session or None,
            after=entry.after,
            down=why_left_out(self.history, number),
            corrected_by=list(table.corrections.get(number, ())),
            disputed=number in table.disputes and number not in table.left_out,
            loose_end=number in self._loose,
            moved_by=[move for move, _ in self.history.moves.get(number, ())],
            taken_back_by=table.redos.get(number),
            closed_disputes=[] if played else sorted(self.closures.targets.get(number, ())),
            closed_by=None if played else self.closures.ruling.get(number),
            no_longer_kept=[] if played else self._no_longer_kept(number, event),
            merged_from=self._merge_source(entry.merged) if entry.merged else None,
        )

    @cached_property
    def closures(self) -> ClosedDisputes:
        return ClosedDisputes(self.history)

    def _merge_source(self, source: MergedFrom) -> MergeSource:
        merge = self.history.ruling(source.merge)
        named = merge.event.copy if merge and isinstance(merge.event, CopyMerged) else "a copy"
        return MergeSource(named, source.number, source.merge)

    def _no_longer_kept(self, number: int, ruling: Event) -> list[int]:
        if number in self._table.redos or not isinstance(ruling, PlayUndone | PlayCorrected):
            return []
        keeps = ((each.rebirth, self._table.kept.get(each.rebirth)) for each in ruling.kept)
        return [rebirth for rebirth, keep in keeps if not keep or keep.ruling != number]

    def _matching(self, entries: Iterator[Entry], wanted: Filter) -> Iterator[LogRow]:
        history, search = self.history, comparable(wanted.search)
        renamed = once_called(history, search) if search else set()
        for entry in entries:
            if (
                (wanted.types and entry.event.TAG not in wanted.types)
                or history.place(entry.number, entry) >= history.stop
                or (wanted.session and self.calendar.session_of(entry) != wanted.session)
            ):
                continue
            if wanted.character and wanted.character not in concerned(
                history, history.current(entry)
            ):
                continue
            row = self.row(entry)
            if (
                not search
                or search in comparable(row.text)
                or (renamed and not renamed.isdisjoint(cast_of(history.current(entry))))
            ):
                yield row


def _all_that_shows(row: LogRow) -> str:
    shown = [row.text, row.type, f"@{row.number}", row.by, *remarks(row)]
    if row.throw:
        shown += [row.throw.verdict, row.throw.terms, row.throw.source]
    return " ".join(shown)


def remarks(row: LogRow) -> list[str]:
    """What became of an event."""
    marks = []
    if row.down:
        marks.append(row.down.text)
    if row.merged_from:
        marks.append(f"from {row.merged_from.copy}, its @{row.merged_from.number}")
    if row.after:
        marks.append(f"entered late, after @{row.after}")
    if row.corrected_by:
        marks.append(f"corrected by {numbers(row.corrected_by)}")
    if row.moved_by:
        marks.append(f"moved by {numbers(row.moved_by)}")
    if row.disputed:
        marks.append("disputed")
    if row.loose_end:
        marks.append("loose end")
    if row.taken_back_by:
        marks.append(f"taken back by @{row.taken_back_by}")
    if row.closed_disputes:
        marks.append(f"closed the dispute about {numbers(row.closed_disputes)}")
    if row.closed_by:
        marks.append(f"closed by @{row.closed_by}")
    if row.no_longer_kept:
        marks.append(f"no longer keeps {numbers(row.no_longer_kept)}")
    return marks


def _folded(rows: Iterator[LogRow], opening: type) -> Iterator[LogRow]:
    """`opening` is whichever of a roll and its moment comes first in these rows."""
    held = None
    for row in rows:
        if held:
            roll, moment = (held, row) if opening is FateTempted else (row, held)
            if _repeats(roll, moment):
                held = None
                pieces = [*roll.pieces, f" (moment @{moment.number})"]
                yield evolve(roll, text=as_text(pieces), pieces=pieces, moment=moment.number)
                continue
            yield held
        held = row if type(row.facts) is opening else None
        if not held:
            yield row
    if held:
        yield held


def _repeats(roll: LogRow, moment: LogRow) -> bool:
    return (
        isinstance(roll.facts, FateTempted)
        and isinstance(moment.facts, MomentNoted)
        and (moment.facts.roll, moment.facts.text) == (roll.number, roll.facts.action)
        and moment.stands == roll.stands
        and not (moment.disputed or moment.loose_end)
    )


def why_left_out(history: History, number: int) -> NotStanding | None:
    fall = history.table.left_out.get(number)
    if fall is None:
        return None
    if fall.why is Why.LOST:
        return NotStanding(*fall, "it could not be verified when the ledger was salvaged")
    undo = history.ruling(fall.source) if fall.why is Why.UNDONE else None
    if undo and isinstance(undo.event, PlayUndone):
        reason = f": {undo.event.reason}" if undo.event.reason else ""
        return NotStanding(*fall, f"undone by {undo.by} (@{undo.number}){reason}")
    if fall.why is Why.CAUSE_CHANGED:
        character, outcome = history.table.corrected_throws[fall.source]
        if character not in cast_of(history.current(history.entry(number))):
            whose = character_name(history, character)
            return NotStanding(*fall, f"fell because @{fall.source} is now {whose}'s")
        return NotStanding(*fall, f"fell because the outcome of @{fall.source} is now {outcome}")
    return NotStanding(*fall, f"fell with @{fall.source}")
