"""Which throw was made in place of one that was undone. No event says so: it is worked out."""

from array import array
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, MutableSequence
from functools import cache
from itertools import chain, groupby
from typing import NamedTuple

from attrs import Factory, define

from ledger.model.events import Entry, Throw
from ledger.model.text import comparable
from ledger.play.moments.events import CharacterDied
from ledger.play.party.events import SessionBegan
from ledger.replay.history import END, History
from ledger.rulings.events import PlayUndone
from projections.auditing.rejoinings import rejoined
from projections.log import Log

NEAR_THROWS = 10
"""How many of the character's throws may part the two, after the undo of one event."""
NEAR_EVENTS = 300
"""How many events may, so that looking is quick even in a campaign without sessions."""


class Undoing(NamedTuple):
    """The time for which an undo kept one throw out of the story."""

    throw: int
    undo: int
    redo: int
    """END if it was never taken back."""


class Remake(NamedTuple):
    undoing: Undoing
    first: Entry
    second: Entry
    """Both as they were stored."""


@define
class ThrowIndex:
    """Only numbers are kept. The few throws that lie near an undo are read again."""

    throws: MutableSequence[int] = Factory(lambda: array("q"))
    """In story order. An array takes a fraction of the memory of a list of numbers."""
    owners: MutableSequence[int] = Factory(lambda: array("q"))
    """Each one's character."""
    causes: dict[int, int] = Factory(dict)

    def add(self, number: int, throw: Throw) -> None:
        self.throws.append(number)
        self.owners.append(throw.character)
        if cause := throw.cause:
            self.causes[number] = cause

    def with_owners(self) -> Iterator[tuple[int, int]]:
        return zip(self.throws, self.owners, strict=True)


def remakes(log: Log, index: ThrowIndex, since: int = 0) -> Iterator[Remake]:
    """Each undone throw that was made again, with the new throw. `since` skips older undos."""
    undoings = _undoings(log.history, index, since)
    for throws in _by_character(log.history, index) if undoings else ():
        if own := {number: undoings[number] for number in throws if number in undoings}:
            yield from _Pairing(log, throws, own).pairs()


def reach_of(history: History, undo: int) -> int:
    """In events. All that an undo took may be played again, and each roll brings a moment."""
    return NEAR_EVENTS + 4 * len(undo_targets(history, undo))


def undo_targets(history: History, undo: int) -> tuple[int, ...]:
    if undo not in history.table.redos:
        return history.table.undos[undo]
    ruling = history.ruling(undo)
    return ruling.event.targets if ruling and isinstance(ruling.event, PlayUndone) else ()


def _by_character(history: History, index: ThrowIndex) -> Iterable[list[int]]:
    same_as, throws = rejoined(history, set(index.owners)), defaultdict(list)
    for throw, owner in index.with_owners():
        throws[same_as[owner]].append(throw)
    return throws.values()


def _undoings(history: History, index: ThrowIndex, since: int) -> dict[int, list[Undoing]]:
    table, effects = history.table, defaultdict(list)
    undos = sorted(each for each in {*table.undos, *table.redos} if each > since)
    undone = {target for undo in undos for target in undo_targets(history, undo)}
    # A throw falls with its cause, and with its character's joining.
    for effect, cause in chain(index.causes.items(), index.with_owners()):
        if cause in undone:
            effects[cause].append(effect)
    found: dict[int, list[Undoing]] = {}
    for undo in undos:
        in_force = set(table.undos.get(undo, ()))
        for target in undo_targets(history, undo):
            redo = END if target in in_force else table.redos[undo]
            for throw in (each for each in (target, *effects.get(target, ())) if each < undo):
                earlier = found.setdefault(throw, [])
                if earlier and undo < earlier[-1].redo:  # It was out of the story already.
                    earlier[-1] = earlier[-1]._replace(redo=max(redo, earlier[-1].redo))
                else:
                    earlier.append(Undoing(throw, undo, redo))
    return found


class _Pairing:
    """One character's throws. Each takes the place of at most one other."""

    def __init__(self, log: Log, throws: list[int], undoings: dict[int, list[Undoing]]) -> None:
        self._history, self._calendar = log.history, log.calendar
        self._throws, self._undoings = throws, undoings
        self._order = {number: index for index, number in enumerate(throws)}
        self._replaced: dict[int, Undoing] = {}
        """By the throw that took its place."""
        self._taken = Counter(each.undo for found in undoings.values() for each in found)
        """How many of the throws each undo took, which may be far more than it names."""
        self._entry = cache(log.history.entry)
        self._wording = cache(self._read_wording)
        self._sessions_undone = cache(self._count_sessions)

    def pairs(self) -> Iterator[Remake]:
        for together in self._undone_together():
            waiting = sorted(together, key=lambda each: (-each.undo, self._order[each.throw]))
            for rule in (self._repeats, self._was_made_beforehand):
                waiting = [each for each in waiting if not self._pair(each, rule)]
            for each in sorted(waiting, key=lambda each: self._order[each.throw]):
                self._pair(each, self._takes_its_place)
        for second, undoing in self._replaced.items():
            yield Remake(undoing, self._entry(undoing.throw), self._entry(second))

    def _undone_together(self) -> Iterator[list[Undoing]]:
        """With no throw between the undos. The latest go first, so that a chain skips no step."""
        stored = sorted(self._throws)
        undoings = (each for found in self._undoings.values() for each in found)
        latest_first = sorted(undoings, key=lambda each: -each.undo)
        for _, together in groupby(latest_first, lambda each: bisect_right(stored, each.undo)):
            yield list(together)

    def _pair(self, undoing: Undoing, rule: Callable[[Undoing, int], bool]) -> bool:
        at = self._order[undoing.throw]
        named = len(undo_targets(self._history, undoing.undo))
        near = NEAR_THROWS + 2 * max(named, self._taken[undoing.undo])
        for second in sorted(self._throws[max(at - near, 0) : at + near]):
            is_free = undoing.throw < second < undoing.redo and second not in self._replaced
            if is_free and rule(undoing, second):
                self._replaced[second] = undoing
                return True
        return False

    def _repeats(self, undoing: Undoing, second: int) -> bool:
        return second > undoing.undo and self._is_same_attempt(undoing, second)

    def _was_made_beforehand(self, undoing: Undoing, second: int) -> bool:
        if second > undoing.undo or self._is_out(second, when=undoing.undo):
            return False
        both_stand = undoing.redo != END and not self._is_out(second, when=END - 1)
        return not both_stand and self._is_same_attempt(undoing, second)

    def _is_same_attempt(self, undoing: Undoing, second: int) -> bool:
        first = undoing.throw
        if self._wording(first) != self._wording(second) or not self._is_near(undoing, second):
            return False
        apart = self._sessions_apart(undoing, second)
        return apart == 0 or (apart == 1 and not self._played_on(undoing, second))

    def _takes_its_place(self, undoing: Undoing, second: int) -> bool:
        return (
            second > undoing.undo
            and not self._played_on(undoing, second)
            and self._is_near(undoing, second)
            and self._sessions_apart(undoing, second) == 0
        )

    def _played_on(self, undoing: Undoing, second: int) -> bool:
        """Had the character gone on without the undone throw, by the time of the second?"""
        first = undoing.throw
        start, end = sorted((self._order[first], self._order[second]))
        for other in self._throws[start + 1 : end]:
            made_again = other in self._replaced and other > undoing.undo
            if other > second or made_again or self._is_out(other, when=second):
                continue
            # Whoever throws for anything else has lived on.
            if self._kind(first) in (CharacterDied, self._kind(other)):
                return True
        before = self._throws[start - 1] if start else 0
        # The throw before it was brought back, as the better of the two.
        return any(
            each.undo < first < each.redo < second for each in self._undoings.get(before, ())
        )

    def _is_out(self, throw: int, when: int) -> bool:
        return any(each.undo <= when < each.redo for each in self._undoings.get(throw, ()))

    def _is_near(self, undoing: Undoing, second: int) -> bool:
        """Is the second of the same kind, and within the undo's reach?"""
        if self._kind(undoing.throw) is not self._kind(second):
            return False
        here, there = (self._history.place(n, self._entry(n))[0] for n in (undoing.throw, second))
        return abs(there - here) <= reach_of(self._history, undoing.undo)

    def _sessions_apart(self, undoing: Undoing, second: int) -> int:
        """Sessions that went with the same undo, and were begun again, do not count."""
        here, there = (self._calendar.session_of(self._entry(n)) for n in (undoing.throw, second))
        if here == there:
            return 0
        return max(abs(there - here) - self._sessions_undone(undoing.undo), 0)

    def _count_sessions(self, undo: int) -> int:
        undone = filter(None, map(self._history.store.entry, undo_targets(self._history, undo)))
        return sum(isinstance(entry.event, SessionBegan) for entry in undone)

    def _kind(self, throw: int) -> type:
        return type(self._entry(throw).event)

    def _read_wording(self, throw: int) -> str:
        event = self._history.current(self._entry(throw)).event
        return comparable(event.words) if isinstance(event, Throw) else ""
