"""The state that a replay folds the story into.

This is the only mutable data in the domain: a fold that copied a sheet at each event would make
a long life quadratic. Only the fold writes to it, and never to one that a `History` holds.
"""

from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from attrs import Factory, astuple, define

from ledger.model.house import HouseRules
from ledger.model.mismatch import Mismatch
from ledger.model.outcomes import DeathOutcome, RollOutcome


class Moment(NamedTuple):
    text: str
    outcome: RollOutcome


class DefiningMoment(NamedTuple):
    text: str
    dice: int


class Death(NamedTuple):
    number: int
    outcome: DeathOutcome


class Session(NamedTuple):
    number: int
    title: str
    on: str | None


class Trigger(NamedTuple):
    name: str
    tokens: int
    archetype: str


class SealInForce(NamedTuple):
    number: int
    anchor: str


class Why(StrEnum):
    UNDONE = "undone"
    CAUSE_LEFT_OUT = "cause-down"
    CAUSE_CHANGED = "cause-changed"
    LOST = "lost"


class Fall(NamedTuple):
    why: Why
    source: int
    """Its undo, or the event that it fell with."""


class Keep(NamedTuple):
    """What lets a rebirth stand without its death."""

    ruling: int
    outcome: DeathOutcome
    subject: int | None
    moment: str


class Settable(StrEnum):
    """What a hand change can set, beside a house rule."""

    NAME = "name"
    PLAYER = "player"
    DEFINING_MOMENT = "Defining Moment"
    SKILLS = "skills"
    ARCHETYPE = "archetype"
    TOKENS = "tokens"
    RETIRED = "retired"
    TRIGGER = "trigger"


class Replaced(NamedTuple):
    """One value that a hand change set. Empty text means that there was none."""

    fact: str
    """The value of a `Settable`, or a house rule's name."""
    before: str
    after: str


@define
class Character:
    number: int
    name: str
    player: str = ""
    former_names: tuple[str, ...] = ()
    retired: bool = False

    defining: dict[int, DefiningMoment] = Factory(dict)
    dice: int = 0
    deaths: int = 0
    death: Death | None = None
    """The death that awaits its rebirth."""
    moments: dict[int, Moment] = Factory(dict)
    """Gathered in this life, by the number of their roll."""
    last_roll: int | None = None
    last_outcome: RollOutcome | None = None
    roll_before_session: int | None = None
    """Their latest roll when this session began."""
    drawn_on: list[int] = Factory(list)
    """The Defining Moments of this life's rolls, once for each use."""

    tokens: int | None = None
    skills: tuple[str, ...] = ()
    archetype: str = ""
    opportunities: dict[int, str] = Factory(dict)

    @property
    def alive(self) -> bool:
        return self.death is None


@define
class Table:
    """Everything that the table knows at one place in the story."""

    title: str = ""
    identity: str = ""
    why_death_fails: str = ""
    rules: HouseRules = Factory(HouseRules)
    sessions: list[Session] = Factory(list)
    characters: dict[int, Character] = Factory(dict)
    names: dict[str, int] = Factory(dict)
    """Characters by folded name."""
    triggers: dict[int, Trigger] = Factory(dict)
    spent: dict[int, int] = Factory(dict)
    """Each miss that killed and each opportunity taken, with the event that used it."""
    files: dict[str, int] = Factory(dict)
    """The fingerprints of journals and spreadsheets, with their first event."""
    replaced: dict[int, tuple[Replaced, ...]] = Factory(dict)

    left_out: dict[int, Fall] = Factory(dict)
    """The play that was undone or has fallen."""
    kept: dict[int, Keep] = Factory(dict)
    corrected_throws: dict[int, tuple[int, str]] = Factory(dict)
    """Whose each now is, and its outcome."""
    mismatches: dict[int, tuple[Mismatch, ...]] = Factory(dict)
    impossible: dict[int, Mismatch] = Factory(dict)

    undos: dict[int, tuple[int, ...]] = Factory(dict)
    """The undos that have not been taken back, with their targets."""
    redos: dict[int, int] = Factory(dict)
    """The other undos, each with the redo that took it back."""
    corrections: dict[int, tuple[int, ...]] = Factory(dict)
    narrations: dict[int, tuple[int, ...]] = Factory(dict)
    disputes: dict[int, tuple[int, ...]] = Factory(dict)
    closed: dict[int, tuple[int, int]] = Factory(dict)
    """Each dispute that an uphold or a correction closed, with its target and that ruling."""
    accepted: dict[int, tuple[str, ...]] = Factory(dict)
    seal: SealInForce | None = None
    """The latest that no merge took."""

    def copy(self) -> "Table":
        """One that the fold can go on with, while this one stays as it is."""
        twin = _copied(self)
        twin.characters = {number: _copied(each) for number, each in self.characters.items()}
        return twin

    @property
    def party(self) -> list[Character]:
        return [character for character in self.characters.values() if not character.retired]

    @property
    def loose_ends(self) -> dict[int, tuple[Mismatch, ...]]:
        """Mismatches that are neither mended nor upheld, in story order."""
        loose = {}
        for number, found in self.mismatches.items():
            if accepted := self.accepted.get(number):
                found = tuple(mismatch for mismatch in found if mismatch.key not in accepted)
            if found:
                loose[number] = found
        return loose

    @property
    def open_disputes(self) -> dict[int, tuple[int, ...]]:
        return {
            target: found for target, found in self.disputes.items() if target not in self.left_out
        }


State = TypeVar("State", Character, Table)


def _copied(state: State) -> State:
    """One level deep is enough: what the lists and dicts hold is frozen, characters apart."""
    held = astuple(state, recurse=False)
    copies: list[Any] = [each.copy() if isinstance(each, dict | list) else each for each in held]
    return type(state)(*copies)
