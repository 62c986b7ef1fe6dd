"""Defining Moments: tempting fate, dying and living again."""

from enum import StrEnum

from attrs import frozen

from ledger.dice import Dice
from ledger.events.base import CharacterPlayBase


class RollOutcome(StrEnum):
    SUCCESS = "success"
    MIXED = "mixed"
    MISS = "miss"


class DeathOutcome(StrEnum):
    GAIN = "gain"
    TIE = "tie"
    LOSE = "lose"


class Choice(StrEnum):
    PROMOTE = "promote"
    ADD_TO = "add-to"
    LOSE_FROM = "lose-from"
    PASS = "pass"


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
