"""What a check finds. In new play it is a refusal; in old play, a loose end."""

from enum import StrEnum
from typing import NamedTuple

from ledger.model.outcomes import Choice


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


class Mismatch(NamedTuple):
    kind: MismatchKind
    character: int | None
    """Whose sheet shows it."""
    cause: str
    next_step: str
    gist: str = ""
    """A phrase that like mismatches share, so that fifty can be read as one line."""
    detail: str = ""
    """The figures that disagree. Free of names, which may change."""
    options: tuple[Option, ...] = ()
    """For a rebirth, each choice that is possible."""

    @property
    def key(self) -> str:
        """Stored by `uphold`, so its spelling is part of the file format."""
        return f"{self.kind}:{self.character}:{self.detail}"


def broken(cause: str, next_step: str) -> Mismatch:
    """Play that could never have been legal, whatever came before it."""
    return Mismatch(MismatchKind.BROKEN, None, cause, next_step)


def out_of_range(what: str, value: int, lowest: int, highest: int) -> list[Mismatch]:
    if lowest <= value <= highest:
        return []
    return [broken(f"{what} cannot be {value}.", f"Give a number from {lowest} to {highest:,}.")]
