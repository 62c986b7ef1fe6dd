"""What a merge brings in: where it lands, and what seems to have been entered twice."""

from collections.abc import Iterator
from itertools import groupby, islice

from attrs import frozen

from ledger.model.commands import Remedy
from ledger.model.dice import DiceSource
from ledger.model.events import Entry, Part, Play, Throw
from ledger.model.text import comparable
from ledger.play.moments.events import FateTempted
from ledger.play.party.events import cast_of
from ledger.replay.change import Change
from ledger.replay.history import History
from ledger.replay.sessions import Calendar, day_of
from ledger.rulings.commands import Undo
from ledger.rulings.events import CopyMerged, PlayCorrected
from projections.rulings.consequences import MOST_TOLD, Told
from projections.wording.events import describe


@frozen
class Arrival:
    session: int | None
    title: str
    events: list[int]
    told: list[Told]
    """The first few, without moments."""


@frozen
class Double:
    number: int
    ours: int
    text: str
    remedies: list[Remedy]


def arrivals(change: Change) -> list[Arrival]:
    """Runs of events that land in one session."""
    history, calendar = change.after, Calendar(change.after)
    found = []
    taken = (entry for entry in change.entries if not isinstance(entry.event, CopyMerged))
    for ordinal, run in groupby(taken, calendar.session_of):
        entries, session = list(run), calendar.session(ordinal)
        wholes = (entry for entry in entries if not isinstance(entry.event, Part))
        told = [Told(e.number, describe(history, e)) for e in islice(wholes, MOST_TOLD)]
        numbers = [entry.number for entry in entries]
        found.append(Arrival(ordinal or None, session.title if session else "", numbers, told))
    return found


def without_effect(change: Change) -> list[tuple[int, int]]:
    """The other copy's corrections of play that had fallen here, each with its target."""
    fallen = change.before.table.left_out.keys() & change.after.table.left_out.keys()
    return [
        (entry.number, entry.event.target)
        for entry in change.entries
        if entry.merged and isinstance(entry.event, PlayCorrected) and entry.event.target in fallen
    ]


def doubles(change: Change) -> list[Double]:
    """Each of ours answers for one of theirs. Nothing is dropped: both may really have happened."""
    history, calendar = change.after, Calendar(change.after)
    unseen = change.merging.they_lack if change.merging and change.entries else ()
    ours: dict[object, list[int]] = {}
    for number in unseen:
        for likeness in _likenesses(history, calendar, history.entry(number)):
            ours.setdefault(likeness, []).append(number)
    found: dict[int, Double] = {}
    for entry in change.entries if ours else ():
        alike = (n for each in _likenesses(history, calendar, entry) for n in ours.get(each, ()))
        if own := next((number for number in alike if number not in found), None):
            undo = Remedy(f"If so, undo @{entry.number} after the merge", Undo(entry.number))
            found[own] = Double(entry.number, own, describe(history, entry), [undo])
    return list(found.values())


def _likenesses(history: History, calendar: Calendar, stored: Entry) -> Iterator[object]:
    """The same words, or the same real dice on the same day, as two people would enter them."""
    entry = history.current(stored)
    event = entry.event
    if (
        not isinstance(event, Play)
        or isinstance(event, Part)
        or entry.number in history.table.left_out
    ):
        return
    kind = event.TAG, cast_of(entry)[:1]
    day = day_of(entry, calendar.session(calendar.session_of(entry)))
    if not isinstance(event, Throw):
        yield kind, comparable(event.words) or (day, event)
        return
    yield kind, comparable(event.words), max(event.dice.faces, default=0)
    if event.dice.source is not DiceSource.ROLLED:
        target = event.target if isinstance(event, FateTempted) else None
        yield kind, day, tuple(sorted(event.dice.faces)), target
