"""Defining Moments: tempting fate, dying and living again."""

from typing import Annotated

from attrs import frozen

from ledger.model.dice import Dice
from ledger.model.errors import Refusal
from ledger.model.events import Action, CharacterPlay, Part, Throw
from ledger.model.facts import (
    Amount,
    CharacterNumber,
    Corrected,
    DefiningNumber,
    EventNumber,
    Narration,
    SubjectNumber,
    Wording,
)
from ledger.model.outcomes import Choice, RollOutcome
from ledger.model.text import comparable


def as_outcome(typed: str) -> RollOutcome:
    if comparable(typed) not in (RollOutcome.SUCCESS, RollOutcome.MISS):
        raise Refusal(f'A gathered moment cannot be "{typed[:40]}".', "It is a success or a miss.")
    return RollOutcome(comparable(typed))


def _as_dice_count(typed: str) -> int:
    if not (typed.isascii() and typed.isdigit() and len(typed) < 10):
        raise Refusal(f'"{typed}" is not a number of dice.', "Give a whole number.")
    return int(typed)


def _is_by_story(miss: int | None) -> bool:
    return miss is None


@frozen
class FateTempted(Action):
    TAG = "roll"
    character: Annotated[CharacterNumber, Corrected("character", read=None)]
    action: Wording
    target: Annotated[Amount, Corrected("target")]
    dice: Annotated[Dice, Corrected("dice", read=None)]
    using: Annotated[tuple[DefiningNumber, ...], Corrected("using", read=None)] = ()
    result: Narration = ""
    as_played: bool = False


@frozen
class MomentNoted(Part):
    TAG = "moment"
    character: CharacterNumber
    roll: EventNumber
    text: Wording

    @property
    def cause(self) -> int:
        return self.roll

    @property
    def whole(self) -> int:
        return self.roll


@frozen
class CharacterDied(Throw):
    TAG = "death"
    character: CharacterNumber
    how: Wording
    dice: Annotated[Dice, Corrected("dice", read=None)]
    gm_dice: Annotated[Dice, Corrected("gm_dice", read=None)]
    miss: Annotated[EventNumber | None, Corrected("story", read=None, state=_is_by_story)]
    """The roll that killed, or None for a death by story."""
    as_played: bool = False

    @property
    def cause(self) -> int | None:
        return self.miss

    @property
    def sides(self) -> dict[str, Dice]:
        return {"dice": self.dice, "gm_dice": self.gm_dice}


@frozen
class CharacterReborn(CharacterPlay):
    TAG = "rebirth"
    character: CharacterNumber
    death: EventNumber
    choice: Choice
    subject: SubjectNumber | None = None
    """The moment promoted, or the Defining Moment that gains or loses a die."""
    text: Annotated[str, Corrected("text", read=None)] = ""
    """New wording for a promoted moment."""
    as_played: bool = False

    @property
    def cause(self) -> int:
        return self.death


@frozen
class DefiningMomentBrought(Part):
    """From a paper sheet. It is an event of its own so that it has a number to be known by."""

    TAG = "paper-defining"
    character: CharacterNumber
    text: Wording
    dice: Annotated[Amount, Corrected("value", _as_dice_count, state=str)]


@frozen
class MomentBrought(Part):
    """A gathered moment from a paper sheet, whose roll nobody kept."""

    TAG = "paper-moment"
    character: CharacterNumber
    text: Wording
    outcome: Annotated[RollOutcome, Corrected("outcome", as_outcome, state=str)]
