"""What an event is: frozen facts in the past tense, which refer to things by event number."""

from functools import cache
from typing import ClassVar, NamedTuple

from ledger.model.dice import Dice, DiceSource
from ledger.model.facts import Fact, RefersTo, declared_facts


class _Stored:
    __slots__ = ()

    TAG: ClassVar[str]
    """The stored name of the kind. It never changes, even if the class is renamed."""
    SINCE_FORMAT: ClassVar[int] = 1
    """Storing one raises the ledger to this format."""


class Play(_Stored):
    """Something that happened in the game."""

    __slots__ = ()

    @property
    def cause(self) -> int | None:
        """The event that this one falls with."""
        return None

    @property
    def owners(self) -> tuple[int, ...]:
        """The characters whose play this is. It falls once none of their joinings stands."""
        return ()

    @property
    def as_played(self) -> bool:
        """Was it kept in spite of a miscount? A kind that can be has this as a fact."""
        return False

    @property
    def words(self) -> str:
        """What it is about, such as a roll's action: the fact that a correction's text replaces."""
        for fact in declared_facts(type(self)):
            if fact.corrected and fact.corrected.by == "text":
                return str(getattr(self, fact.name))
        return ""

    @property
    def cast(self) -> tuple[int, ...]:
        """Every character that one of its facts names."""
        cast: tuple[int, ...] = ()
        kind: type = type(self)
        for fact in _naming_characters(kind):
            cast += fact.values_in(self)
        return cast


class CharacterPlay(Play):
    """Play that belongs to one character."""

    __slots__ = ()

    character: int

    @property
    def owners(self) -> tuple[int, ...]:
        return (self.character,)


class Part(CharacterPlay):
    """Play that is never apart from its roll or joining."""

    __slots__ = ()

    @property
    def whole(self) -> int:
        return self.character


class Throw(CharacterPlay):
    """Play that has dice."""

    __slots__ = ()

    dice: Dice
    as_played: bool

    @property
    def sides(self) -> dict[str, Dice]:
        """Its dice by the name of their fact: the player's, then the GM's if the GM throws."""
        return {"dice": self.dice}

    @property
    def has_rolled_dice(self) -> bool:
        """Did the product throw any of them?"""
        return any(dice.count and dice.source is DiceSource.ROLLED for dice in self.sides.values())


class Action(Throw):
    """A throw for something that a character tried. It can be narrated, or given to another."""

    __slots__ = ()

    action: str
    result: str


class Ruling(_Stored):
    """A decision about earlier play. Who ruled, and when, is in its entry."""

    __slots__ = ()

    @property
    def targets(self) -> tuple[int, ...]:
        return ()

    @property
    def reason(self) -> str:
        return ""


class Revision(Ruling):
    """A ruling that changes the story."""

    __slots__ = ()


Event = Play | Ruling


class MergedFrom(NamedTuple):
    hash: str
    """In the copy that first stored it. Every copy knows the event by this."""
    number: int
    """In the copy that it was taken from."""
    merge: int


class Entry(NamedTuple):
    """An event in the ledger. A tuple, since a replay makes one for every event."""

    number: int
    event: Event
    command: int
    """The number of the first event that the same command stored."""
    recorded: str
    """When it was stored: ISO 8601, in UTC."""
    by: str
    on: str | None = None
    """The day it was played, if one was given."""
    after: int | None = None
    """For a late entry, the event that it follows in the story."""
    origin: str | None = None
    """On the first event from a journal or spreadsheet, that file's fingerprint."""
    ahead: bool = False
    """A late entry that goes ahead of those which follow the same event."""
    merged: MergedFrom | None = None
    request: str | None = None
    """On a command's first event, the digest by which its request is known if it comes again."""


def whole_of(entry: Entry) -> int:
    """The roll or joining that a part belongs to. Any other event is its own whole."""
    return entry.event.whole if isinstance(entry.event, Part) else entry.number


@cache
def _naming_characters(kind: type) -> tuple[Fact, ...]:
    return tuple(fact for fact in declared_facts(kind) if fact.refers_to is RefersTo.CHARACTER)
