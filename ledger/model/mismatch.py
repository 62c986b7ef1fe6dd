"""What a check finds. In new play it is a refusal; in old play, a loose end."""

import re
from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from ledger.model.facts import Amount, CharacterNumber, EventNumber, SubjectNumber
from ledger.model.outcomes import Choice, DeathOutcome


class MismatchKind(StrEnum):
    DICE = "dice"
    GM_DICE = "gm-dice"
    SOURCE = "source"
    TARGET = "target"
    DEFINING = "defining"
    MISS = "miss"
    CHOICE = "choice"
    SKILL = "skill"
    HELPER = "helper"
    TOKENS = "tokens"
    TRIGGER = "trigger"
    SHEET = "sheet"
    DEAD = "dead"
    TWICE = "twice"
    NAME = "name"
    BROKEN = "broken"


AS_PLAYED = frozenset({MismatchKind.DICE, MismatchKind.GM_DICE, MismatchKind.CHOICE})
"""What play may be kept with as it was played: a miscount, or a rebirth that moves no die."""

IMPOSSIBLE = frozenset(
    {MismatchKind.DEAD, MismatchKind.TWICE, MismatchKind.NAME, MismatchKind.BROKEN}
)
"""What no story may hold, so that a ruling which leads to it is refused."""


class Option(NamedTuple):
    """One choice that a rebirth could make."""

    choice: Choice
    subject: int | None
    text: str
    suggested: bool


# The details. Each one's `str` goes into a mismatch's key, and so is part of the file format.


class Miscount(NamedTuple):
    thrown: Amount
    due: Amount

    def __str__(self) -> str:
        return f"{self.thrown}/{self.due}"


class Shortfall(NamedTuple):
    """Of tokens."""

    due: Amount
    held: Amount

    def __str__(self) -> str:
        return f"{self.due}/{self.held}"


class TooMany(NamedTuple):
    """Helpers or skills."""

    given: Amount
    most: Amount

    def __str__(self) -> str:
        return f"{self.given}/{self.most}"


class Concerning(NamedTuple):
    """The death that is in the way, the miss that cannot kill, or a lost Defining Moment."""

    event: EventNumber

    def __str__(self) -> str:
        return str(self.event)


class AbsentHelper(NamedTuple):
    helper: CharacterNumber

    def __str__(self) -> str:
        return f"@{self.helper}"


class MissingSkill(NamedTuple):
    skill: str
    """In its comparable form."""

    def __str__(self) -> str:
        return self.skill


class WrongTrigger(NamedTuple):
    trigger: EventNumber
    gives: Amount | None
    """None if it gives the right number of tokens, but to another archetype."""

    def __str__(self) -> str:
        return f"{self.trigger}/{'archetype' if self.gives is None else self.gives}"


class WrongChoice(NamedTuple):
    outcome: DeathOutcome
    choice: Choice
    subject: SubjectNumber | None
    options: tuple[Option, ...]
    """Each choice that is possible."""

    def __str__(self) -> str:
        return f"{self.outcome}/{self.choice}/{self.subject}"


class Condition(StrEnum):
    """What about a sheet is in the way."""

    RETIRED = "retired"
    NO_PURSE = "no-purse"
    NO_DEFINING_MOMENT = "no-moments"
    HAS_A_DEFINING_MOMENT = "moment"
    ONE_SKILL_TWICE = "twice"
    RETIRED_ALREADY = "retired=True"
    NOT_RETIRED = "retired=False"


Detail = (
    Miscount
    | Shortfall
    | TooMany
    | Concerning
    | AbsentHelper
    | MissingSkill
    | WrongTrigger
    | WrongChoice
    | Condition
    | str
)
"""Plain text serves only to tell one mismatch from another, and nothing reads it."""

# A stored key is only text. For each kind whose detail can hold an event's number, this is the
# pattern of what that detail's `str` puts before the number.
_BEFORE_AN_EVENT: dict[str, str] = {
    MismatchKind.DEFINING: "",  # Concerning
    MismatchKind.MISS: "",  # Concerning
    MismatchKind.TRIGGER: "",  # WrongTrigger
    MismatchKind.HELPER: "@",  # AbsentHelper
    MismatchKind.CHOICE: "[a-z]+/[a-z-]+/",  # WrongChoice
}


class Mismatch(NamedTuple):
    kind: MismatchKind
    character: int | None
    """Whose sheet shows it."""
    cause: str
    next_step: str
    gist: str = ""
    """A phrase that like mismatches share, so that fifty can be read as one line."""
    detail: Detail = ""
    """What disagrees. It is free of characters' names, which may change."""

    @property
    def key(self) -> str:
        """What `uphold` stores, to know this mismatch again."""
        return f"{self.kind}:{self.character}:{self.detail}"

    @property
    def concerning(self) -> int | None:
        return self.detail.event if isinstance(self.detail, Concerning) else None

    @property
    def options(self) -> tuple[Option, ...]:
        return self.detail.options if isinstance(self.detail, WrongChoice) else ()


def renumbered_key(key: str, to: Callable[[int], int]) -> str:
    """A mismatch's key in another copy's numbers."""

    def renumber(after: str, text: str) -> str:
        found = re.match(f"({after})([0-9]{{1,15}})", text)
        return f"{found[1]}{to(int(found[2]))}{text[found.end() :]}" if found else text

    parts = key.split(":", 2)
    if len(parts) < 3:  # A forged one.
        return key
    kind, character, detail = parts
    if kind in _BEFORE_AN_EVENT:
        detail = renumber(_BEFORE_AN_EVENT[kind], detail)
    return f"{kind}:{renumber('', character)}:{detail}"


def broken(cause: str, next_step: str) -> Mismatch:
    """Play that could never have been legal, whatever came before it."""
    return Mismatch(MismatchKind.BROKEN, None, cause, next_step)


def out_of_range(what: str, value: int, lowest: int, highest: int) -> list[Mismatch]:
    if lowest <= value <= highest:
        return []
    return [broken(f"{what} cannot be {value}.", f"Give a number from {lowest} to {highest:,}.")]
