"""Play + rulings -> what stands, in order.

A replay makes two passes. The first reads only the few entries that revise the past. The second
streams all play through those revisions into the table, so memory does not grow with the ledger.
"""

from collections.abc import Iterable, Iterator
from typing import assert_never

from attrs import Factory, define

from ledger.events import Entry
from ledger.events.base import PlayBase
from ledger.events.moments import MomentNoted
from ledger.events.party import EventLost
from ledger.events.rulings import (
    PlayCorrected,
    PlayDisputed,
    PlayRedone,
    PlayUndone,
    PlayUpheld,
    Revision,
    Ruling,
)
from ledger.mismatch import IMPOSSIBLE
from ledger.replay.state import Fall, Table, Why
from ledger.rules import apply, check
from ledger.rules.falling import fall_of, mark_corrected


@define
class Revisions:
    """The net effect of the undos, redos, corrections and late entries."""

    undone: dict[int, int] = Factory(dict)
    """Each undone event, with its undo."""
    corrected: dict[int, PlayCorrected] = Factory(dict)
    late: dict[int, list[Entry]] = Factory(dict)
    """Late entries, under the event that they follow."""
    moved: set[int] = Factory(set)

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Revisions":
        revisions = cls()
        for entry in entries:
            revisions.add(entry)
        return revisions

    def add(self, entry: Entry) -> None:
        event = entry.event
        # A ruling can only be about the past. The audit reports one that claims otherwise.
        targets = [target for target in reach(entry) if target < entry.number]
        if isinstance(event, PlayUndone):
            self.undone.update(dict.fromkeys(targets, entry.number))
        elif isinstance(event, PlayRedone):
            for target in targets:
                if self.undone.get(target) == event.undo:
                    del self.undone[target]
        elif isinstance(event, PlayCorrected):
            self.corrected.update(dict.fromkeys(targets, event))
        elif entry.after is not None:
            following = self.late.setdefault(entry.after, [])
            following.insert(0 if is_earned_moment(entry) else len(following), entry)
            self.moved.add(entry.number)


def reach(entry: Entry) -> tuple[int, ...]:
    """The earlier events at which this entry changes the story."""
    if isinstance(entry.event, Revision):
        return entry.event.targets
    return () if entry.after is None else (entry.after,)


def is_earned_moment(entry: Entry) -> bool:
    """A moment noted by a correction goes right after its roll, before any other late entry."""
    return isinstance(entry.event, MomentNoted) and entry.event.roll == entry.after


def amended(entry: Entry, correction: PlayCorrected) -> Entry:
    if type(correction.play) is not type(entry.event):
        return entry
    return entry._replace(event=correction.play, on=correction.on or entry.on)


def story(entries: Iterable[Entry], revisions: Revisions) -> Iterator[Entry]:
    """The entries in story order, with their corrections applied."""
    corrected, late, moved = revisions.corrected, revisions.late, revisions.moved
    for entry in entries:
        number = entry.number
        if number in moved:
            continue
        waiting = [entry]
        while waiting:
            entry = waiting.pop()
            yield amended(entry, corrected[entry.number]) if entry.number in corrected else entry
            waiting += reversed(late.get(entry.number, ()))


def evolve(table: Table, entry: Entry, revisions: Revisions) -> None:
    """The one fold: leave out or check an entry of the story, and let what stands happen."""
    number, event = entry.number, entry.event
    if entry.origin is not None:
        table.files[entry.origin] = number
    if not isinstance(event, PlayBase):
        note_ruling(table, number, event)
    elif number in revisions.undone and not isinstance(event, EventLost):
        table.down[number] = Fall(Why.UNDONE, revisions.undone[number])
    elif fall := fall_of(table, event):
        table.down[number] = fall
    else:
        if number in revisions.corrected:
            mark_corrected(table, number, event)
        if found := check(table, number, event):
            for mismatch in found:
                if mismatch.kind in IMPOSSIBLE:
                    table.impossible[number] = mismatch
                    return
            table.mismatches[number] = tuple(found)
        apply(table, entry, event)


def note_ruling(table: Table, number: int, ruling: Ruling) -> None:
    """The bookkeeping of a ruling. Its effect on the story was taken in by the first pass."""
    match ruling:
        case PlayDisputed():
            table.disputes[ruling.target] = (*table.disputes.get(ruling.target, ()), number)
        case PlayUpheld():
            for each in ruling.accepted:
                table.accepted[each.number] = (*table.accepted.get(each.number, ()), each.mismatch)
            for target in ruling.targets if ruling.closes_disputes else ():
                table.disputes.pop(target, None)
        case PlayUndone():
            table.undos[number] = ruling.targets
        case PlayRedone():
            table.undos.pop(ruling.undo, None)
        case PlayCorrected():
            table.corrections[ruling.target] = (*table.corrections.get(ruling.target, ()), number)
            table.disputes.pop(ruling.target, None)
        case _:
            assert_never(ruling)
