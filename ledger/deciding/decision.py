"""One command, decided as often as it takes for nobody to see or choose its real dice first."""

from collections.abc import Callable
from contextlib import nullcontext

from ledger.deciding.batch import Batch
from ledger.deciding.draft import Draft
from ledger.deciding.rehearsals import Rehearsal, must_not_rest_on_its_dice
from ledger.deciding.stand_ins import STAND_INS, possibilities
from ledger.deciding.throws import Throws
from ledger.model.commands import Command
from ledger.model.dice import Roller, fair_roller
from ledger.model.errors import Refusal
from ledger.model.text import count
from ledger.results import Possibility
from ledger.rulings.commands import Correct
from ledger.sealing.current import CurrentSeal

NewDraft = Callable[[Throws, bool], Draft]
"""Makes an empty draft. The flag says whether all that needs confirming is agreed to."""


class Decision:
    def __init__(
        self,
        command: Command,
        new_draft: NewDraft,
        seal: CurrentSeal | None,
        own_roller: Roller | None,
    ) -> None:
        """A program that brings its `own_roller` knows its dice anyway, and they are not sealed."""
        self._command = command
        self._new_draft = new_draft
        self._seal = None if own_roller else seal
        self._own_roller = own_roller
        self._outcomes: tuple[Possibility, ...] | None = None

    def to_store(self, agreed: bool) -> Draft:
        """The draft with the real dice. If it is `unconfirmed`, its dice are only a sample."""
        if self._own_roller:
            return self._sample(agreed)
        first, unconfirmed = self._rehearse(agreed)
        if not first.throws.made:
            return self._asking_if_a_reroll(first, agreed)
        if unconfirmed:
            sample = self._sample(agreed)
            sample.unconfirmed = True
            return sample
        return self._throw_for_real(agreed)

    def to_preview(self) -> Draft:
        if not self._own_roller:
            first, _ = self._rehearse(agreed=True)
            if not first.throws.made:
                return first
        return self._sample(agreed=True)

    def outcomes(self, draft: Draft) -> tuple[Possibility, ...]:
        """What throws into the past could do. Any other command has none."""
        return self._each_outcome() if draft.rolled_into_past or self._is_a_reroll else ()

    @property
    def _is_a_reroll(self) -> bool:
        return isinstance(self._command, Correct) and self._command.reroll

    def _each_outcome(self) -> tuple[Possibility, ...]:
        if self._outcomes is None:
            self._outcomes = possibilities(lambda roller: self._decide(roller, True))
        return self._outcomes

    def _rehearse(self, agreed: bool) -> tuple[Draft, bool]:
        """The draft with the first stand-in dice, and whether any dice would need confirming."""

        def rehearse(roller: Roller) -> Rehearsal:
            return self._try(roller, agreed)[1]

        draft, first = self._try(STAND_INS[0], agreed)
        if isinstance(self._command, Batch) and first.throws.made:
            rehearsals = [first, *map(rehearse, STAND_INS[1:])]
            must_not_rest_on_its_dice(rehearsals, rehearse)
            return draft, any(each.unconfirmed for each in rehearsals)
        if first.refusal:
            raise first.refusal
        self.outcomes(draft)  # If any is refused, so is the command.
        return draft, draft.unconfirmed

    def _try(self, roller: Roller, agreed: bool) -> tuple[Draft, Rehearsal]:
        draft = self._new_draft(self._throws(roller), agreed)
        try:
            draft.execute(self._command)
        except Refusal as refusal:
            return draft, Rehearsal(draft.throws, draft.unconfirmed, refusal)
        return draft, Rehearsal(draft.throws, draft.unconfirmed, refusal=None)

    def _sample(self, agreed: bool) -> Draft:
        if self._is_a_reroll:
            self._each_outcome()
        return self._asking_if_a_reroll(
            self._decide(self._own_roller or fair_roller(), agreed), agreed
        )

    def _asking_if_a_reroll(self, draft: Draft, agreed: bool) -> Draft:
        """Even one whose pool is empty."""
        draft.unconfirmed |= self._is_a_reroll and not agreed
        return draft

    def _throw_for_real(self, agreed: bool) -> Draft:
        with self._seal.roller() if self._seal else nullcontext(fair_roller()) as roller:
            draft, ending = self._try(roller, agreed)
        if ending.refusal and not ending.throws.made:  # Another process spent the last link.
            raise ending.refusal
        if ending.refusal or ending.unconfirmed:
            raise _discarded(ending.throws)
        return draft

    def _decide(self, roller: Roller, agreed: bool) -> Draft:
        draft = self._new_draft(self._throws(roller), agreed)
        draft.execute(self._command)
        return draft

    def _throws(self, roller: Roller) -> Throws:
        if self._seal is None:
            return Throws(roller)
        return Throws(roller, sealed=True, must_allow=self._seal.must_allow)


def _discarded(throws: Throws) -> Refusal:
    """Neither the dice nor the cause is told, since either would show how they fell."""
    made = count(len(throws.made), "throw")
    cause = f"The dice fell in a way that this cannot store, so {made} had to be discarded unseen."
    if throws.sealed:
        cause += " The audit will count them as missing."
    step = "Nothing was stored. Split it after each throw that later play rests on."
    return Refusal(cause, step)
