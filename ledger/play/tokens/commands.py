"""The commands of D6 Tokens. They name things as a person does, and hold no rule."""

from attrs import evolve, field, frozen

from ledger.model.commands import Name, PlayCommand, Remedy, as_names, as_words
from ledger.model.dice import Dice, as_dice
from ledger.model.outcomes import BENEFIT_WORDS


@frozen
class Challenge(PlayCommand):
    character: Name
    action: str
    skills: tuple[str, ...] = field(default=(), converter=as_words)
    no_gear: bool = False
    helpers: tuple[Name, ...] = field(default=(), converter=as_names)
    dice: Dice | None = field(default=None, converter=as_dice)
    result: str = ""
    as_played: bool = False
    word: str = ""
    """The player's, for a sealed throw."""


@frozen
class TakeOpportunity(PlayCommand):
    character: Name
    benefit: str | None = None
    text: str = ""


@frozen
class Rest(PlayCommand):
    characters: tuple[Name, ...] = field(default=(), converter=as_names)
    everyone: bool = field(default=False, metadata={"strict": True})
    text: str = ""


@frozen
class SetTrigger(PlayCommand):
    name: str
    tokens: int
    archetype: str = ""


@frozen
class Recover(PlayCommand):
    characters: tuple[Name, ...] = field(converter=as_names)
    trigger: Name | None = None


BENEFITS = {benefit: words.capitalize() for benefit, words in BENEFIT_WORDS.items()}


def benefits(command: TakeOpportunity) -> list[Remedy]:
    return [Remedy(label, evolve(command, benefit=each.value)) for each, label in BENEFITS.items()]
