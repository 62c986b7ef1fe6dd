"""What all commands share, and the remedy: a command offered as the next step."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from typing import Any, Literal, NewType, cast

from attrs import evolve, field, frozen

Name = str | int
"""A thing by any part of its text that fits only one, or by its event's number."""

Number = int | Literal["last"]
"""An event."""

Day = NewType("Day", str)
"""Such as 2026-09-03."""


def as_day(day: date | str | None) -> Day | None:
    """What is no day is left to be refused on execution, with its field's name."""
    if day is None:
        return None
    try:
        text = day if isinstance(day, str) else day.isoformat()[:10]
        return Day(date.fromisoformat(text).isoformat())
    except (AttributeError, TypeError, ValueError):
        return cast(Day, day)


def is_empty(value: object) -> bool:
    with suppress(TypeError, ValueError):  # An array is neither true nor false.
        return not value
    return False


def as_tuple(things: object) -> tuple[Any, ...]:
    """One thing stands for a list of one, and None for none. Types are checked on execution."""
    if things is None:
        return ()
    if isinstance(things, Iterable) and not isinstance(things, str):
        return tuple(things)
    return (things,)


# A field's type for callers is its converter's, and mypy cannot take that from a generic one.
def as_names(names: Name | Iterable[Name] | None) -> tuple[Name, ...]:
    return as_tuple(names)


def as_words(words: str | Iterable[str] | None) -> tuple[str, ...]:
    return as_tuple(words)


class CheckedFields:
    """A command, or a part of one. Its fields are checked against their annotations."""

    __slots__ = ()


@frozen(kw_only=True)
class Command(CheckedFields):
    by: str | None = None
    """The author, if not the campaign's."""
    on: Day | None = field(default=None, converter=as_day)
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
