"""What ties a kind of play together: its event's class, its check and its effect.

A check returns all that the table just before the play does not allow, and raises nothing. An
effect changes the table, and never fails on play in which the check found nothing impossible.
"""

from collections.abc import Callable
from typing import Generic, TypeVar

from attrs import frozen

from ledger.model.events import CharacterPlay, Entry, Play, Throw
from ledger.model.mismatch import Mismatch
from ledger.model.state import Character, Replaced, Table

P = TypeVar("P", bound=Play)
C = TypeVar("C", bound=CharacterPlay)
T = TypeVar("T", bound=Throw)


def always_allowed(table: Table, number: int, play: Play) -> list[Mismatch]:
    return []


def no_effect(table: Table, entry: Entry, play: Play) -> None:
    pass


@frozen
class TableKind(Generic[P]):
    """Play that belongs to the table, or to several characters."""

    event: type[P]
    check: Callable[[Table, int, P], list[Mismatch]] = always_allowed
    apply: Callable[[Table, Entry, P], None] = no_effect
    replaces: Callable[[Table, P], tuple[Replaced, ...]] | None = None
    """For a hand change: the values that it sets, read from the table just before it."""
    concerns_everyone: bool = False
    """Can a ruling on it leave a loose end in the play of a character whom it does not name?"""


@frozen
class CharacterKind(Generic[C]):
    """Play of one character, who is known to have joined."""

    event: type[C]
    check: Callable[[Table, Character, C], list[Mismatch]]
    apply: Callable[[Table, Character, int, C], None]
    replaces: Callable[[Table, C], tuple[Replaced, ...]] | None = None
    follows_from: Callable[[str], bool] | None = None
    """The outcomes that its cause may have. If a correction gives that another, this falls."""


@frozen(kw_only=True)
class ThrowKind(CharacterKind[T]):
    outcome: Callable[[T], str]
    due: Callable[[Table, Character, T], tuple[int, ...]]
    """How many dice each side should throw."""
