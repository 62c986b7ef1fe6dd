"""Whether a stored ruling would have been refused, as the audit's replay goes by."""

from collections import defaultdict
from collections.abc import Container, Iterator

from ledger.model.errors import Refusal
from ledger.model.events import Entry, Ruling
from ledger.play.kinds import outcome_of
from ledger.play.moments.events import CharacterReborn
from ledger.replay.history import History
from ledger.replay.revisions import moved_by
from ledger.rulings.events import (
    CopyMerged,
    KeptRebirth,
    PlayCorrected,
    PlayMoved,
    PlayRedone,
    PlayUndone,
)
from ledger.rulings.rules import as_play, check_undo, same_play


class RulingCheck:
    def __init__(self, history: History, merged: Container[int]) -> None:
        self._history = history
        self._merged = merged
        self._outcomes: dict[int, set[str | None]] = defaultdict(set)
        """Those that corrections have ever given each throw."""
        self._undos: dict[int, set[int]] = defaultdict(set)
        """Those that hold each event so far."""

    def note_correction(self, correction: PlayCorrected) -> None:
        self._outcomes[correction.target].add(outcome_of(correction.play))

    def faults(self, number: int, ruling: Ruling) -> Iterator[str]:
        """Why a ruling would have been refused. Ask in the order in which they were stored."""
        if isinstance(ruling, PlayUndone | PlayCorrected):
            for kept in ruling.kept:
                if kept.outcome not in self._outcomes_of_its_death(number, kept):
                    yield f"@{kept.rebirth} was no rebirth from a death with that outcome."
        if isinstance(ruling, PlayMoved) and not moved_by(number, ruling):
            yield "It names an event that did not come before it."
        if isinstance(ruling, CopyMerged) and number not in self._merged:
            yield "It has no originals."
        for named in ruling.targets:
            target = self._before(number, named)
            if target is None:
                yield f"No event @{named} came before it."
                continue
            try:
                yield from self._on_its_target(number, ruling, target)
            except Refusal as refusal:
                yield refusal.cause

    def _on_its_target(self, number: int, ruling: Ruling, target: Entry) -> Iterator[str]:
        play = as_play(target, "ruled on")
        if isinstance(ruling, PlayUndone | PlayMoved):
            check_undo(target)
        # Another copy could not know what this one had undone.
        undos, made_here = self._undos[target.number], number not in self._merged
        if isinstance(ruling, PlayUndone):
            if made_here and undos - {number}:
                yield f"@{target.number} was undone already."
            undos.add(number)
        elif isinstance(ruling, PlayRedone):
            if made_here and ruling.undo not in undos:
                yield f"@{target.number} was not undone by @{ruling.undo}."
            undos.discard(ruling.undo)
        elif isinstance(ruling, PlayCorrected) and not same_play(play, ruling.play):
            yield f"It turns @{target.number} into other play."

    def _outcomes_of_its_death(self, ruling: int, kept: KeptRebirth) -> set[str | None]:
        reborn = self._before(ruling, kept.rebirth)
        if reborn is None or not isinstance(reborn.event, CharacterReborn):
            return set()
        death = self._history.store.entry(reborn.event.death)
        return {outcome_of(death.event), *self._outcomes[death.number]} if death else set()

    def _before(self, ruling: int, number: int) -> Entry | None:
        return self._history.store.entry(number) if number < ruling else None
