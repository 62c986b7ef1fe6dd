"""The commands that rule on earlier play."""

from collections.abc import Iterable
from typing import Literal

from attrs import field, frozen
from attrs.converters import optional

from ledger.model.commands import Command, Day, Name, Number, as_day, as_names, as_tuple, as_words
from ledger.model.dice import Dice, as_dice
from ledger.play.moments.commands import RebirthChoice, Using, as_using

_SINCE = "To undo an event and all the play after it, name it first, as in Undo(5, since=True)."


def _as_numbers(events: Number | Iterable[Number]) -> tuple[Number, ...]:
    return as_tuple(events)


@frozen
class Dispute(Command):
    event: Number
    reason: str


@frozen
class Uphold(Command):
    """Close the events' disputes, and accept their loose ends."""

    events: tuple[Number, ...] = field(converter=_as_numbers)
    reason: str = ""


@frozen
class AcceptLooseEnds(Command):
    """Those of some events, of one sheet, or of all. Disputes stay open."""

    character: Name | None = None
    reason: str = ""
    events: tuple[Number, ...] = field(default=(), converter=_as_numbers)


@frozen
class Undo(Command):
    event: Number = "last"
    reason: str = ""
    since: bool = field(default=False, metadata={"strict": True, "hint": _SINCE})
    """Undo all the play after it too."""
    character: Name | None = None
    """Whose play "last" means."""
    keep_rebirth: bool = False
    """A death goes, but what its rebirth did stays."""


@frozen
class Redo(Command):
    event: Number = "last"
    """The undo, or an event that it undid."""
    reason: str = ""


@frozen
class Correct(Command):
    """Replace some of an event's facts. One that is None stays as it is."""

    event: Number
    text: str | None = None
    result: str | None = None
    moment: str | None = None
    target: int | None = None
    using: Using | None = field(default=None, converter=as_using)
    dice: Dice | None = field(default=None, converter=as_dice)
    gm_dice: Dice | None = field(default=None, converter=as_dice)
    story: bool | None = None
    choice: RebirthChoice | None = None
    skills: tuple[str, ...] | None = field(default=None, converter=optional(as_words))
    no_gear: bool | None = None
    helpers: tuple[Name, ...] | None = field(default=None, converter=optional(as_names))
    benefit: str | None = None
    trigger: Name | None = None
    rename: str | None = None
    player: str | None = None
    archetype: str | None = None
    tokens: int | Literal["none"] | None = None
    deaths: int | None = None
    about: Name | None = None
    """Empty for a note about nobody."""
    value: str | None = None
    outcome: str | None = None
    why_death_fails: str | None = None
    played_on: Day | None = field(default=None, converter=as_day)
    """Empty for the day that it had when it was stored."""
    reroll: bool = False
    """Throw again the dice that are not given."""
    as_played: bool = False
    reason: str = ""
    character: Name | None = None
    """Whose roll or challenge it really was."""
    keep_rebirth: bool = False
    word: str = ""
    """The player's, for a sealed throw."""


@frozen
class Narrate(Command):
    """Say how a roll or challenge went. Saying it again replaces that, and "" takes it away."""

    event: Number
    text: str


@frozen
class Move(Command):
    """Put play directly after another event, or after the last play of a session."""

    event: Number
    after: Number | None = None
    after_session: int | str | None = None
    reason: str = ""
    with_effects: bool = False
    """What it caused goes with it: a miss's death and rebirth, or a challenge's opportunity."""


AnyRuling = Dispute | Uphold | AcceptLooseEnds | Undo | Redo | Correct | Move | Narrate
