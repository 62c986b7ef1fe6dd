"""The commands of Defining Moments. They name things as a person does, and hold no rule."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from attrs import field, frozen

from ledger.model.commands import CheckedFields, Name, PlayCommand, as_names
from ledger.model.dice import Dice, as_dice
from ledger.model.outcomes import Choice

Using = tuple[Name, ...] | Literal["all"]
"""The Defining Moments that a roll draws on. None of them is an empty tuple."""


def as_using(using: Name | Iterable[Name] | None) -> Using | None:
    if using is None:
        return None
    return "all" if isinstance(using, str) and using == "all" else as_names(using)


@frozen
class Promote(CheckedFields):
    """Make a gathered moment, or the "last", a Defining Moment."""

    KIND: ClassVar = Choice.PROMOTE
    subject: Name
    text: str = ""


@frozen
class AddTo(CheckedFields):
    KIND: ClassVar = Choice.ADD_TO
    subject: Name


@frozen
class LoseFrom(CheckedFields):
    KIND: ClassVar = Choice.LOSE_FROM
    subject: Name


@frozen
class Pass(CheckedFields):
    KIND: ClassVar = Choice.PASS


RebirthChoice = Promote | AddTo | LoseFrom | Pass


def rebirth_choice(kind: Choice, subject: Name | None, text: str = "") -> RebirthChoice:
    if kind is Choice.PASS or subject is None:
        return Pass()
    if kind is Choice.PROMOTE:
        return Promote(subject, text)
    return AddTo(subject) if kind is Choice.ADD_TO else LoseFrom(subject)


@frozen
class Roll(PlayCommand):
    character: Name
    action: str
    target: int | None = None
    using: Using | None = field(default=None, converter=as_using)
    """Left out, it is the character's only Defining Moment."""
    dice: Dice | None = field(default=None, converter=as_dice)
    """Left out, the product rolls."""
    moment: str | None = None
    result: str = ""
    as_played: bool = False
    word: str = ""
    """The player's, for a sealed throw."""


@frozen
class Die(PlayCommand):
    character: Name
    how: str
    dice: Dice | None = field(default=None, converter=as_dice)
    gm_dice: Dice | None = field(default=None, converter=as_dice)
    story: bool = False
    choice: RebirthChoice | None = None
    """Records the rebirth too."""
    as_played: bool = False
    word: str = ""
    """The player's, for a sealed throw."""


@frozen
class Rebirth(PlayCommand):
    character: Name
    choice: RebirthChoice | None = None
    """Left out, it is the only one that is possible."""
    as_played: bool = False
