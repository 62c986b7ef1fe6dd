"""Play at its place in the story, and how a correction's facts replace its own."""

from typing import TypeVar

from attrs import frozen

from ledger.model.state import Character, Table
from ledger.model.text import LONGEST_TEXT, as_name, required, tidy
from ledger.play.unions import Play
from ledger.replay.history import History

Fact = TypeVar("Fact")


@frozen
class Past:
    """Play at its place in the story.

    What it has named in an earlier version can be named again, though gone from the sheets.
    """

    history: History
    table: Table
    number: int
    versions: list[Play]
    owner: int | None = None
    """Who it is given to, if not to whom it belongs now."""

    @property
    def character(self) -> Character:
        return self.table.characters[self.owner or self.versions[-1].owners[0]]

    def earlier(self, kind: type[Fact]) -> list[Fact]:
        return [version for version in self.versions if isinstance(version, kind)]


def or_old(new: Fact | None, old: Fact) -> Fact:
    return old if new is None else new


def text_or(new: str | None, old: Fact, longest: int = LONGEST_TEXT) -> str | Fact:
    return old if new is None else tidy(new, "text", longest)


def needed_or(new: str | None, old: str, longest: int = LONGEST_TEXT) -> str:
    return old if new is None else required(new, "text", longest)


def name_or(new: str | None, old: Fact) -> str | Fact:
    return old if new is None else as_name(new)
