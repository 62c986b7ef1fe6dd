"""D6 Tokens: paying for success, and getting tokens back."""

from typing import Annotated, Literal

from attrs import frozen

from ledger.model.dice import Dice
from ledger.model.events import Action, CharacterPlay, Play
from ledger.model.facts import (
    Amount,
    CharacterNumber,
    Corrected,
    EventNumber,
    Narration,
    NewName,
    Remark,
    Wording,
    any_label,
)
from ledger.model.names import pick_word
from ledger.model.outcomes import Benefit


def as_benefit(typed: str) -> Benefit:
    return Benefit(pick_word(typed, tuple(Benefit), "use of an opportunity"))


def _as_gift(tokens: int | Literal["none"]) -> int:
    return 0 if tokens == "none" else tokens


def _as_skills(skill: str) -> tuple[str, ...]:
    return (skill,) if skill else ()


@frozen
class ChallengeFaced(Action):
    TAG = "challenge"
    character: Annotated[CharacterNumber, Corrected("character", read=None)]
    action: Wording
    dice: Annotated[Dice, Corrected("dice", read=None)]
    skill: Annotated[str, Corrected("skills", read=None, state=_as_skills)] = ""
    no_gear: Annotated[bool, Corrected("no_gear")] = False
    helpers: Annotated[tuple[CharacterNumber, ...], Corrected("helpers", read=None)] = ()
    result: Narration = ""
    as_played: bool = False


@frozen
class OpportunityTaken(CharacterPlay):
    TAG = "opportunity"
    character: CharacterNumber
    challenge: EventNumber
    benefit: Annotated[Benefit, Corrected("benefit", as_benefit, state=str)]
    text: Remark = ""

    @property
    def cause(self) -> int:
        return self.challenge


@frozen
class PartyRested(Play):
    TAG = "rest"
    characters: tuple[CharacterNumber, ...]
    text: Remark = ""

    @property
    def owners(self) -> tuple[int, ...]:
        return self.characters


@frozen
class TriggerSet(Play):
    TAG = "trigger"
    name: NewName
    tokens: Annotated[Amount, Corrected("tokens", _as_gift)]
    archetype: Annotated[str, Corrected("archetype", any_label)] = ""


@frozen
class TokensRecovered(Play):
    TAG = "recover"
    characters: tuple[CharacterNumber, ...]
    trigger: Annotated[EventNumber, Corrected("trigger", read=None)]
    tokens: Amount
    """What the trigger gave at the time."""

    @property
    def owners(self) -> tuple[int, ...]:
        return self.characters
