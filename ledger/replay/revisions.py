"""The first pass of a replay: the net effect of all that revises the past.

Story order is a tree of slots. Play that was entered in its turn has a slot at the top. A late
entry or a move opens a new one under the slot that it follows. A move leaves the old slot empty, so
whatever hangs under that stays where it was.
"""

from collections.abc import Callable, Iterable
from itertools import filterfalse
from typing import NamedTuple

from attrs import Factory, define

from ledger.model.events import Action, Entry, Event, Part, Revision
from ledger.model.facts import with_facts
from ledger.model.state import Keep
from ledger.play.kinds import outcome_of
from ledger.play.moments.events import FateTempted, MomentNoted
from ledger.play.moments.rules.death import can_kill
from ledger.play.party.events import EventLost
from ledger.rulings.events import (
    RULINGS,
    CopyPreferred,
    KeptRebirth,
    PlayCorrected,
    PlayMoved,
    PlayRedone,
    PlayUndone,
    ResultNarrated,
)

FIRST_PASS_KINDS: frozenset[type[Event]] = frozenset(
    {*(kind for kind in RULINGS if issubclass(kind, Revision)), ResultNarrated, EventLost}
)
"""What the first pass reads, beside late entries."""

Slot = int | tuple[int, int]
"""An event's own number, or a move's with the number of what it moved."""


class KeepTerm(NamedTuple):
    kept: KeptRebirth
    ruling: int
    until: int
    """It ends when this undo is taken back, or this roll is the character's miss again."""


@define
class Revisions:
    stored: Callable[[int], Entry | None] = lambda number: None
    undone: dict[int, tuple[int, ...]] = Factory(dict)
    """Each undone event, with its undos. It has several if two copies each undid it."""
    corrected: dict[int, PlayCorrected] = Factory(dict)
    narrated: dict[int, str] = Factory(dict)
    kept: dict[int, Keep] = Factory(dict)
    under: dict[Slot, list[tuple[Slot, Entry]]] = Factory(dict)
    """The slots that hang under each, in story order, with what was put in them."""
    late: set[int] = Factory(set)
    moved: dict[int, Slot] = Factory(dict)
    """The slot that each moved event is now in."""
    keeps: list[KeepTerm] = Factory(list)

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
            for target in targets:
                self.undone[target] = (*self.undone.get(target, ()), number)
            self._keep(number, event.kept, number)
        elif isinstance(event, PlayRedone):
            self._redo(event.undo, targets)
        elif isinstance(event, PlayCorrected):
            self.corrected.update(dict.fromkeys(targets, event))
            if isinstance(event.play, FateTempted) and can_kill(outcome_of(event.play)):
                missed = event.target, event.play.character
                self._end_keeps(lambda each: (each.until, each.kept.character) == missed)
            self._keep(number, event.kept, event.target)
        elif isinstance(event, PlayMoved):
            self._move(number, event)
        elif isinstance(event, ResultNarrated):
            self.narrated[event.target] = event.text
        elif isinstance(event, CopyPreferred):
            self._end_keeps(lambda each: each.kept.rebirth in event.unkept)
        elif entry.after is not None:
            self._open(entry.after, number, entry, first=entry.ahead or is_earned_moment(entry))
            self.late.add(number)

    def reached(self) -> set[Slot]:
        """The events whose facts or place differ from those stored, or that others now follow."""
        return {*self.corrected, *self.narrated, *self.late, *self.moved, *self.under}

    def _redo(self, undo: int, targets: list[int]) -> None:
        for target in targets:
            if left := tuple(each for each in self.undone.pop(target, ()) if each != undo):
                self.undone[target] = left
        if self.keeps and not any(undo in undos for undos in self.undone.values()):
            self._end_keeps(lambda each: each.until == undo)

    def _open(self, after: int, slot: Slot, entry: Entry, first: bool) -> None:
        following = self.under.setdefault(self.moved.get(after, after), [])
        if not first:
            following.append((slot, entry))
        elif following and isinstance(following[0][1].event, Part):
            # One copy may have placed play after a roll to which the other gave a moment.
            following.insert(1, (slot, entry))
        else:
            following.insert(0, (slot, entry))

    def _move(self, number: int, move: PlayMoved) -> None:
        after = move.after
        for entry in filter(None, map(self.stored, moved_by(number, move))):
            slot = (number, entry.number)
            self._open(after, slot, entry, first=True)
            self.moved[entry.number] = slot
            after = entry.number

    def _keep(self, ruling: int, kept: tuple[KeptRebirth, ...], until: int) -> None:
        for each in kept:
            self.kept[each.rebirth] = Keep(ruling, each.outcome, each.subject, each.moment)
            self.keeps.append(KeepTerm(each, ruling, until))

    def _end_keeps(self, ends: Callable[[KeepTerm], bool]) -> None:
        lasting, self.keeps, self.kept = self.keeps, [], {}
        for each in filterfalse(ends, lasting):
            self._keep(each.ruling, (each.kept,), each.until)


def reach(entry: Entry) -> tuple[int, ...]:
    """The earlier events at which this entry changes the story."""
    if isinstance(entry.event, Revision):
        return entry.event.targets
    return () if entry.after is None else (entry.after,)


def moved_by(number: int, move: PlayMoved) -> tuple[int, ...]:
    """Nothing, for a forged move that names an event which did not come before it."""
    moved = (move.target, *move.parts)
    return moved if max(move.after, *moved) < number else ()


def is_earned_moment(entry: Entry) -> bool:
    """A moment noted by a correction goes right after its roll, before any other late entry."""
    return isinstance(entry.event, MomentNoted) and entry.event.roll == entry.after


def amended(entry: Entry, correction: PlayCorrected) -> Entry:
    if type(correction.play) is not type(entry.event):
        return entry
    return entry._replace(event=correction.play, on=correction.on or entry.on)


def narrated(entry: Entry, text: str) -> Entry:
    event = entry.event
    if isinstance(event, Action) and not event.result:
        return entry._replace(event=with_facts(event, result=text))
    return entry
