"""Several commands that are stored as one."""

from collections.abc import Callable, Iterable
from typing import Any

from attrs import field, frozen

from ledger.model.commands import Command, PlayCommand, as_tuple
from ledger.play.party.commands import BeginSession

Script = Callable[[Any], object]
"""Executes commands on a `Draft`, for a reader that needs the table to make the next one."""


def _as_steps(steps: Iterable[Command] | Script) -> tuple[Command, ...] | Script:
    return steps if callable(steps) else as_tuple(steps)


@frozen
class Batch(PlayCommand):
    """Commands that are stored together, or not at all. Its author and day are their defaults."""

    commands: tuple[Command, ...] | Script = field(converter=_as_steps)


def fixed_place(command: Command) -> tuple[object, object] | None:
    """Where a late entry goes, if the next that names its place so would go right after it."""
    if not isinstance(command, PlayCommand) or not command.late or command.after == "last":
        return None
    if isinstance(command, BeginSession | Batch):  # It may change where a session ends.
        return None
    return command.after, command.after_session
