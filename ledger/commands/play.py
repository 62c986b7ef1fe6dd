"""The commands that record play. They name things as a person does, and hold no rule."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any, ClassVar, Literal, cast

from attrs import field, frozen

from ledger.commands.base import Name, PlayCommand, as_names, as_words
from ledger.dice import Dice, entered
from ledger.events.moments import Choice

Using = tuple[Name, ...] | Literal["all"]
"""The Defining Moments that a roll draws on. None of them is an empty tuple."""


def as_using(using: Name | Iterable[Name] | None) -> Using | None:
    if using is None:
        return None
    return "all" if isinstance(using, str) and using == "all" else as_names(using)


def as_dice(dice: Dice | Iterable[int] | None) -> Dice | None:
    """What is no list of faces is left to be refused on execution, with its field's name."""
    if not isinstance(dice, Iterable):
        return dice
    faces = tuple(dice)
    if all(isinstance(face, Integral) and not isinstance(face, bool) for face in faces):
        return entered(map(int, faces))
    return cast(Dice, dice if isinstance(dice, str) else faces)


def _as_lines(lines: object) -> tuple[Any, ...]:
    return tuple(lines) if isinstance(lines, Iterable) else (lines,)


def _as_defining(lines: Iterable[tuple[str, int]]) -> tuple[tuple[str, int], ...]:
    return _as_lines(lines)


def _as_gathered(lines: Iterable[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    return _as_lines(lines)


@frozen
class Promote:
    """Make a gathered moment, or the "last", a Defining Moment."""

    KIND: ClassVar = Choice.PROMOTE
    subject: Name
    text: str = ""


@frozen
class AddTo:
    KIND: ClassVar = Choice.ADD_TO
    subject: Name


@frozen
class LoseFrom:
    KIND: ClassVar = Choice.LOSE_FROM
    subject: Name


@frozen
class Pass:
    KIND: ClassVar = Choice.PASS


RebirthChoice = Promote | AddTo | LoseFrom | Pass


def rebirth_choice(kind: Choice, subject: Name | None, text: str = "") -> RebirthChoice:
    if kind is Choice.PASS or subject is None:
        return Pass()
    if kind is Choice.PROMOTE:
        return Promote(subject, text)
    return AddTo(subject) if kind is Choice.ADD_TO else LoseFrom(subject)


@frozen
class Start(PlayCommand):
    title: str
    why_death_fails: str = ""


@frozen
class BeginSession(PlayCommand):
    title: str = ""


@frozen
class Note(PlayCommand):
    text: str
    about: Name | None = None


@frozen
class SetHouseRule(PlayCommand):
    name: str
    value: str


@frozen
class Join(PlayCommand):
    name: str
    player: str = ""
    moment: str | None = None
    skills: tuple[str, ...] = field(default=(), converter=as_words)
    archetype: str = ""
    tokens: int | None = None
    defining: tuple[tuple[str, int], ...] = field(default=(), converter=_as_defining)
    gathered: tuple[tuple[str, str], ...] = field(default=(), converter=_as_gathered)
    deaths: int = 0
    """These three come from a paper sheet."""


@frozen
class Edit(PlayCommand):
    character: Name
    rename: str | None = None
    player: str | None = None
    add_skills: tuple[str, ...] = field(default=(), converter=as_words)
    drop_skills: tuple[str, ...] = field(default=(), converter=as_words)
    archetype: str | None = None
    tokens: int | None = None
    moment: str | None = None
    retired: bool | None = None
    note: str | None = None
    """Written about the character with it, such as a farewell."""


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


@frozen
class Rebirth(PlayCommand):
    character: Name
    choice: RebirthChoice | None = None
    """Left out, it is the only one that is possible."""
    as_played: bool = False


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


@frozen
class TakeOpportunity(PlayCommand):
    character: Name
    benefit: str | None = None
    text: str = ""


@frozen
class Rest(PlayCommand):
    characters: tuple[Name, ...] = field(default=(), converter=as_names)
    everyone: bool = False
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


AnyPlay = (
    (Start | BeginSession | Note | SetHouseRule | Join | Edit)
    | (Roll | Die | Rebirth)
    | (Challenge | TakeOpportunity | Rest | SetTrigger | Recover)
)
