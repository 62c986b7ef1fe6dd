"""Events on which both copies ruled, and the state in which each left them."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from ledger.events import Entry
from ledger.events.moments import CharacterDied, CharacterReborn
from ledger.events.play import Play
from ledger.events.rulings import Kept, PlayMoved, Revision
from ledger.merging.comparison import Difference
from ledger.merging.renumbering import Numbering, renumbered
from ledger.replay.history import History
from ledger.replay.revisions import Revisions
from ledger.rules.rulings import as_play


class Ruled(NamedTuple):
    """What rulings have made of one event."""

    undos: tuple[int, ...]
    kept: tuple[Kept, ...]
    play: Play
    on: str | None
    after: int | None

    def agrees(self, other: "Ruled", known: frozenset[int]) -> bool:
        """A rebirth that only one copy has is nothing to disagree about."""
        ours, theirs = ({each.rebirth for each in side.kept} & known for side in (self, other))
        return (bool(self.undos), ours, *self[2:]) == (bool(other.undos), theirs, *other[2:])


class Conflict(NamedTuple):
    number: int
    ours: list[Entry]
    theirs: list[Entry]
    """Each copy's rulings on it that the other has not seen, in that copy's numbers."""


class Side:
    """One copy's rulings, as seen through a numbering."""

    def __init__(self, history: History, unseen: Iterable[Entry], to: Numbering) -> None:
        self.history, self.to = history, to
        self.rulings: dict[int, list[Entry]] = defaultdict(list)
        """Those that the other copy has not seen, by our number of their target."""
        self.own_number: dict[int, int] = {}
        for entry in unseen:
            for target in entry.event.targets if isinstance(entry.event, Revision) else ():
                self.rulings[to(target)].append(entry)
                self.own_number[to(target)] = target

    @cached_property
    def revisions(self) -> Revisions:
        return self.history.revisions(0)

    def state(self, number: int) -> Ruled:
        own, revisions, to = self.own_number.get(number, number), self.revisions, self.to
        correction = revisions.corrected.get(own)
        play = correction.play if correction else as_play(self.history.entry(own), "ruled on")
        moves = [move for _, move in self.history.moves.get(own, ()) if move.target == own]
        by_its_rulings = (e for e in revisions.keeps if e.until in (own, *revisions.undos_of(own)))
        kept = (each.kept for each in by_its_rulings if own in self._causes(each.kept))
        return Ruled(
            tuple(map(to, revisions.undos_of(own))),
            tuple(renumbered(each, to) for each in kept),
            renumbered(play, to),
            correction.on if correction else None,
            to(moves[-1].after) if moves else None,
        )

    def has_moved(self, number: int) -> bool:
        return any(type(each.event) is PlayMoved for each in self.rulings.get(number, ()))

    def _causes(self, kept: Kept) -> tuple[int | None, ...]:
        reborn = self.history.entry(kept.rebirth).event
        if not isinstance(reborn, CharacterReborn):
            return ()
        correction = self.revisions.corrected.get(reborn.death)
        death = correction.play if correction else self.history.entry(reborn.death).event
        return reborn.death, death.miss if isinstance(death, CharacterDied) else None


def sides(found: Difference, to: Numbering) -> tuple[Side, Side]:
    ours = Side(found.ours.history, found.they_lack, int)
    return ours, Side(found.theirs.history, found.we_lack, to)


def conflicts(found: Difference, to: Numbering) -> list[Conflict]:
    ours, theirs = sides(found, to)
    only_here = {entry.number for entry in found.they_lack}
    contested = []
    for number in sorted(ours.rulings.keys() & theirs.rulings.keys()):
        here, there = ours.state(number), theirs.state(number)
        kept = (each.rebirth for each in (*here.kept, *there.kept))
        if not here.agrees(there, frozenset(n for n in kept if n > 0 and n not in only_here)):
            contested.append(Conflict(number, ours.rulings[number], theirs.rulings[number]))
    return contested
