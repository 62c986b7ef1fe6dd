"""The first pass of a replay: the net effect of all that revises the past.

Story order is a tree of slots. Play that was entered in its turn has a slot at the top. A late
entry or a move opens a new one under the slot that it follows. A move leaves the old slot empty, so
whatever hangs under that stays where it was.
"""

from collections.abc import Callable, Iterable

from attrs import Factory, define

from ledger.events import Entry
from ledger.events.moments import FateTempted, MomentNoted
from ledger.events.rulings import Kept, PlayCorrected, PlayMoved, PlayRedone, PlayUndone, Revision
from ledger.replay.state import Keep
from ledger.rules.death import can_kill
from ledger.rules.throws import outcome_of

Slot = int | tuple[int, int]
"""An event's own number, or a move's with the number of what it moved."""


@define
class Revisions:
    stored: Callable[[int], Entry | None] = lambda number: None
    undone: dict[int, int] = Factory(dict)
    """Each undone event, with its undo."""
    corrected: dict[int, PlayCorrected] = Factory(dict)
    kept: dict[int, Keep] = Factory(dict)
    under: dict[Slot, list[tuple[Slot, Entry]]] = Factory(dict)
    late: set[int] = Factory(set)
    moved: dict[int, Slot] = Factory(dict)
    _lasting: dict[int, tuple[Kept, ...]] = Factory(dict)
    """The keeps that last until this undo is taken back, or this roll is their miss again."""

    @classmethod
    def of(cls, entries: Iterable[Entry], stored: Callable[[int], Entry | None]) -> "Revisions":
        revisions = cls(stored)
        for entry in entries:
            revisions.add(entry)
        return revisions

    def add(self, entry: Entry) -> None:
        number, event = entry.number, entry.event
        # A ruling can only be about the past. The audit reports one that claims otherwise.
        targets = [target for target in reach(entry) if target < number]
        if isinstance(event, PlayUndone):
            self.undone.update(dict.fromkeys(targets, number))
            self._keep(number, event.kept, number)
        elif isinstance(event, PlayRedone):
            for target in targets:
                if self.undone.get(target) == event.undo:
                    del self.undone[target]
            self._end_keeps(event.undo)
        elif isinstance(event, PlayCorrected):
            self.corrected.update(dict.fromkeys(targets, event))
            if isinstance(event.play, FateTempted) and can_kill(outcome_of(event.play)):
                self._end_keeps(event.target, event.play.character)
            self._keep(number, event.kept, event.target)
        elif isinstance(event, PlayMoved):
            self._move(number, event)
        elif entry.after is not None:
            self._open(entry.after, number, entry, first=entry.ahead or is_earned_moment(entry))
            self.late.add(number)

    def _open(self, after: int, slot: Slot, entry: Entry, first: bool) -> None:
        following = self.under.setdefault(self.moved.get(after, after), [])
        following.insert(0 if first else len(following), (slot, entry))

    def _move(self, number: int, move: PlayMoved) -> None:
        after = move.after
        for entry in filter(None, map(self.stored, moved_by(number, move))):
            self._open(after, (number, entry.number), entry, first=True)
            self.moved[entry.number], after = (number, entry.number), entry.number

    def _keep(self, ruling: int, kept: tuple[Kept, ...], until: int) -> None:
        for each in kept:
            self.kept[each.rebirth] = Keep(ruling, each.outcome, each.subject, each.moment)
            self._lasting[until] = (*self._lasting.get(until, ()), each)

    def _end_keeps(self, until: int, character: int | None = None) -> None:
        for each in self._lasting.pop(until, ()):
            if character in (None, each.character):
                self.kept.pop(each.rebirth, None)
            else:
                self._lasting[until] = (*self._lasting.get(until, ()), each)


def reach(entry: Entry) -> tuple[int, ...]:
    """The earlier events at which this entry changes the story."""
    if isinstance(entry.event, Revision):
        return entry.event.targets
    return () if entry.after is None else (entry.after,)


def moved_by(number: int, move: PlayMoved) -> tuple[int, ...]:
    moved = (move.target, *move.parts)
    return moved if max(move.after, *moved) < number else ()


def is_earned_moment(entry: Entry) -> bool:
    """A moment noted by a correction goes right after its roll, before any other late entry."""
    return isinstance(entry.event, MomentNoted) and entry.event.roll == entry.after


def amended(entry: Entry, correction: PlayCorrected) -> Entry:
    if type(correction.play) is not type(entry.event):
        return entry
    return entry._replace(event=correction.play, on=correction.on or entry.on)
