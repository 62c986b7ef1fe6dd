"""D6 Tokens: paying for success, and getting tokens back."""

from attrs import frozen

from ledger.model.dice import Dice
from ledger.model.events import CharacterPlayBase, PlayBase
from ledger.model.names import pick_word
from ledger.model.outcomes import Benefit


@frozen
class ChallengeFaced(CharacterPlayBase):
    TAG = "challenge"
    character: int
    action: str
    dice: Dice
    skill: str = ""
    no_gear: bool = False
    helpers: tuple[int, ...] = ()
    result: str = ""
    as_played: bool = False

    @property
    def cast(self) -> tuple[int, ...]:
        return (self.character, *self.helpers)


@frozen
class OpportunityTaken(CharacterPlayBase):
    TAG = "opportunity"
    character: int
    challenge: int
    benefit: Benefit
    text: str = ""

    @property
    def cause(self) -> int:
        return self.challenge


@frozen
class PartyRested(PlayBase):
    TAG = "rest"
    characters: tuple[int, ...]
    text: str = ""

    @property
    def owners(self) -> tuple[int, ...]:
        return self.characters


@frozen
class TriggerSet(PlayBase):
    TAG = "trigger"
    name: str
    tokens: int
    archetype: str = ""


@frozen
class TokensRecovered(PlayBase):
    TAG = "recover"
    characters: tuple[int, ...]
    trigger: int
    tokens: int
    """What the trigger gave at the time."""

    @property
    def owners(self) -> tuple[int, ...]:
        return self.characters


def as_benefit(typed: str) -> Benefit:
    return Benefit(pick_word(typed, tuple(Benefit), "use of an opportunity"))
