"""Defining Moments: tempting fate, dying and living again."""

from attrs import frozen

from ledger.model.dice import Dice
from ledger.model.errors import Refusal
from ledger.model.events import CharacterPlayBase
from ledger.model.outcomes import Choice, RollOutcome
from ledger.model.text import comparable


def _count(typed: str) -> int:
    if not (typed.isascii() and typed.isdigit() and len(typed) < 10):
        raise Refusal(f'"{typed}" is not a number of dice.', "Give a whole number.")
    return int(typed)


@frozen
class FateTempted(CharacterPlayBase):
    TAG = "roll"
    character: int
    action: str
    target: int
    dice: Dice
    using: tuple[int, ...] = ()
    result: str = ""
    as_played: bool = False


@frozen
class MomentNoted(CharacterPlayBase):
    TAG = "moment"
    character: int
    roll: int
    text: str

    @property
    def cause(self) -> int:
        return self.roll


@frozen
class CharacterDied(CharacterPlayBase):
    TAG = "death"
    character: int
    how: str
    dice: Dice
    gm_dice: Dice
    miss: int | None
    """The roll that killed, or None for a death by story."""
    as_played: bool = False

    @property
    def cause(self) -> int | None:
        return self.miss


@frozen
class CharacterReborn(CharacterPlayBase):
    TAG = "rebirth"
    character: int
    death: int
    choice: Choice
    subject: int | None = None
    """The moment promoted, or the Defining Moment that gains or loses a die."""
    text: str = ""
    """New wording for a promoted moment."""
    as_played: bool = False

    @property
    def cause(self) -> int:
        return self.death


@frozen
class DefiningMomentBrought(CharacterPlayBase):
    """From a paper sheet. It is an event of its own so that it has a number to be known by."""

    TAG = "paper-defining"
    character: int
    text: str
    dice: int


@frozen
class MomentBrought(CharacterPlayBase):
    """A gathered moment from a paper sheet, whose roll nobody kept."""

    TAG = "paper-moment"
    character: int
    text: str
    outcome: RollOutcome


def as_outcome(typed: str) -> RollOutcome:
    if comparable(typed) not in (RollOutcome.SUCCESS, RollOutcome.MISS):
        raise Refusal(f'A gathered moment cannot be "{typed[:40]}".', "It is a success or a miss.")
    return RollOutcome(comparable(typed))
