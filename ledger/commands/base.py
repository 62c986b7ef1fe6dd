"""What all commands share, and the remedy: a command offered as the next step."""

from collections.abc import Iterable
from datetime import date
from typing import Any, Literal

from attrs import evolve, field, frozen

Name = str | int
"""A thing by any part of its text that fits only one, or by its event's number."""

Number = int | Literal["last"]
"""An event."""


def as_day(day: date | str | None) -> str | None:
    if isinstance(day, str):
        day = date.fromisoformat(day)
    return None if day is None else day.isoformat()[:10]


def as_names(names: Name | Iterable[Name]) -> tuple[Name, ...]:
    return (names,) if isinstance(names, str | int) else tuple(names)


def as_words(words: str | Iterable[str]) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else tuple(words)


@frozen(kw_only=True)
class Command:
    by: str | None = None
    """The author, if not the campaign's."""
    on: str | None = field(default=None, converter=as_day)
    """The day it was played."""


@frozen(kw_only=True)
class PlayCommand(Command):
    after: Number | None = None
    """Makes it a late entry, which takes its place in the story after this event."""
    after_session: int | str | None = None
    """The same, after the last play of this session."""

    @property
    def late(self) -> bool:
        return self.after is not None or self.after_session is not None


@frozen
class Remedy:
    """What to do next. Each front end shows it in its own way."""

    label: str
    command: Command
    needs: str = ""
    """A field of the command that is still to be filled in."""

    def filled(self, value: Any) -> Command:
        return evolve(self.command, **{self.needs: value})
