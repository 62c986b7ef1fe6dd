"""Moves and late entries of two copies that land differently, depending on which came first."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from ledger.merging.sides import Side
from ledger.model.events import Entry, Part, whole_of
from ledger.replay.history import History
from ledger.replay.revisions import Revisions, Slot
from ledger.replay.story import story
from ledger.rulings.events import PlayMoved


class Placement(NamedTuple):
    """An unseen move or late entry."""

    entry: Entry
    """In its own copy's numbers."""
    slot: Slot
    placed: int
    anchor: int
    """The whole event that it was put after."""

    @property
    def is_move(self) -> bool:
        return isinstance(self.entry.event, PlayMoved)


class Crossing(NamedTuple):
    ours: Placement
    theirs: Placement
    astray: tuple[Slot, ...]
    """The slots that are not in the same place in both orders."""


class Layout:
    """The tree of slots that one order of the events gives."""

    def __init__(self, revisions: Revisions, merged: History) -> None:
        self._revisions, self._merged = revisions, merged
        self.parent = {
            slot: parent for parent, children in revisions.under.items() for slot, _ in children
        }

    def precedes(self, one: Slot, other: Slot) -> bool | None:
        """None unless they hang under one slot."""
        if one not in self.parent or self.parent[one] != self.parent.get(other):
            return None
        siblings = [slot for slot, _ in self._revisions.under[self.parent[one]]]
        return siblings.index(one) < siblings.index(other)

    def root(self, slot: Slot) -> Slot:
        while slot in self.parent:
            slot = self.parent[slot]
        return slot

    def told_from(self, root: Slot) -> list[int]:
        if not isinstance(root, int):  # The slot of a twin move that this order does not use.
            return []
        return [entry.number for entry in story([self._merged.entry(root)], self._revisions)]

    def held_under(self, slot: Slot) -> Iterator[int]:
        """The events that are now in this slot, or anywhere under it."""
        waiting = [slot]
        while waiting:
            slot = waiting.pop()
            number = slot if isinstance(slot, int) else slot[1]
            if self._revisions.moved.get(number, number) == slot:
                yield number
            waiting += (child for child, _ in self._revisions.under.get(slot, ()))


def crossings(
    ours: Side, theirs: Side, merged: History, one: Layout, other: Layout
) -> Iterator[Crossing]:
    """Pairs with a move in them. Two late entries are play, whose order may rightly differ."""
    here, there = _placements(ours, merged), _placements(theirs, merged)
    pairs = [
        *product((each for each in here if each.is_move), there),
        *product((each for each in here if not each.is_move), (e for e in there if e.is_move)),
    ]
    for first, second in pairs:
        astray = tuple(_astray(first, second, one, other))
        if any(_changes_the_order(slot, one, other) for slot in astray):
            yield Crossing(first, second, astray)


def _placements(side: Side, merged: History) -> list[Placement]:
    found = []
    for number, entry in side.unseen.items():
        if isinstance(entry.event, PlayMoved):
            moved, anchor = side.to(entry.event.target), side.to(entry.event.after)
            found.append(Placement(entry, (number, moved), moved, whole_of(merged.entry(anchor))))
        elif entry.after is not None and not isinstance(entry.event, Part):
            found.append(
                Placement(entry, number, number, whole_of(merged.entry(side.to(entry.after))))
            )
    return found


def _astray(first: Placement, second: Placement, one: Layout, other: Layout) -> Iterator[Slot]:
    for follower, leader in ((first, second), (second, first)):
        follows_a_move = leader.is_move and follower.anchor == leader.placed
        if follows_a_move and one.parent.get(follower.slot) != other.parent.get(follower.slot):
            yield follower.slot
    orders = {layout.precedes(first.slot, second.slot) for layout in (one, other)}
    if orders == {True, False}:
        yield from (each.slot for each in (first, second) if each.is_move)


def _changes_the_order(slot: Slot, one: Layout, other: Layout) -> bool:
    """A slot that was left empty again may be anywhere."""
    if not [*one.held_under(slot), *other.held_under(slot)]:
        return False
    roots = {one.root(slot), other.root(slot)}
    return any(one.told_from(root) != other.told_from(root) for root in roots)
