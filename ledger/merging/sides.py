"""One copy's side of a merge: the rulings that the other has not seen, and what they did."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ledger.merging.plan import MergePlan
from ledger.merging.renumbering import Numbering, renumbered, unchanged
from ledger.model.events import Entry, Play, Revision
from ledger.play.moments.events import CharacterDied, CharacterReborn
from ledger.replay.history import History
from ledger.replay.revisions import is_earned_moment
from ledger.rulings.events import KeptRebirth, PlayMoved
from ledger.rulings.rules import as_play


class Ruled(NamedTuple):
    """What rulings have made of one event."""

    undos: tuple[int, ...]
    kept: tuple[KeptRebirth, ...]
    play: Play
    on: str | None
    after: int | None


class Side:
    """Its methods take and give this ledger's numbers. Its entries keep their own copy's."""

    def __init__(
        self,
        history: History,
        unseen: Iterable[Entry] = (),
        to: Numbering = unchanged,
        own_numbers: Mapping[int, int] | None = None,
    ) -> None:
        self.history, self.to = history, to
        self.unseen = {to(entry.number): entry for entry in unseen}
        self.rulings: dict[int, list[Entry]] = defaultdict(list)
        """The unseen revisions of each event. A moment that a correction noted is its own."""
        self._own_numbers = own_numbers or {}
        self._revisions = history.revisions(0)
        for number, entry in self.unseen.items():
            if isinstance(entry.event, Revision):
                for target in entry.event.targets:
                    self.rulings[to(target)].append(entry)
            elif is_earned_moment(entry):
                self.rulings[number].append(entry)

    def own(self, number: int) -> int:
        return self._own_numbers.get(number, number)

    def state(self, number: int) -> Ruled:
        own, revisions, to = self.own(number), self._revisions, self.to
        undos = revisions.undone.get(own, ())
        correction = revisions.corrected.get(own)
        moves = [move for _, move in self.history.moves.get(own, ()) if move.target == own]
        kept = [
            renumbered(each.kept, to)
            for each in revisions.keeps
            if each.until in (own, *undos) and number in self.causes(to(each.kept.rebirth))
        ]
        return Ruled(
            undos=tuple(map(to, undos)),
            kept=tuple(kept),
            play=renumbered(self._current(own), to),
            on=correction.on if correction else None,
            after=to(moves[-1].after) if moves else None,
        )

    def has_moved(self, number: int) -> bool:
        return any(isinstance(each.event, PlayMoved) for each in self.rulings.get(number, ()))

    def causes(self, rebirth: int) -> list[int]:
        """Its death, and the miss of that death."""
        reborn = self._current(self.own(rebirth))
        if not isinstance(reborn, CharacterReborn):
            return []
        death = self._current(reborn.death)
        if isinstance(death, CharacterDied) and death.miss:
            return [self.to(reborn.death), self.to(death.miss)]
        return [self.to(reborn.death)]

    def _current(self, own: int) -> Play:
        correction = self._revisions.corrected.get(own)
        return correction.play if correction else as_play(self.history.entry(own), "ruled on")


def sides(plan: MergePlan) -> tuple[Side, Side]:
    found = plan.found
    ours = Side(found.ours.history, found.they_lack)
    return ours, Side(found.theirs.history, found.we_lack, plan.to, plan.their_numbers())
