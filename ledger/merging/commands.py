"""The command that brings in another copy of the campaign."""

from os import PathLike
from typing import Literal

from attrs import frozen

from ledger.model.commands import Command


@frozen
class Merge(Command):
    """Take what this ledger lacks from a ledger or backup, which is only read."""

    other: str | PathLike[str]
    prefer: Literal["ours", "theirs"] | None = None
    """Whose rulings hold, where the two copies ruled differently on one event."""
    reason: str = ""
