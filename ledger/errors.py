"""The ways a command ends without storing anything."""

from collections.abc import Sequence
from typing import NamedTuple


class Refusal(Exception):
    """The rules, the input or the file say no. Always carries the next step."""

    def __init__(self, cause: str, next_step: str, fact: str = "") -> None:
        super().__init__(f"{cause}\n{next_step}")
        self.fact = fact
        """The kind of mismatch, if it is one, by which a file's reader can name the column."""
        self.cause = cause
        self.next_step = next_step

    def at(self, place: str) -> "Refusal":
        """The same refusal, located in a file."""
        return Refusal(f"{place}: {self.cause}", self.next_step)


class Option(NamedTuple):
    label: str
    value: object


class ChoiceNeeded(Refusal):
    """A refusal that a front end can lift by asking, then passing the answer as `argument`."""

    def __init__(
        self, cause: str, next_step: str, argument: str, options: Sequence[Option] = ()
    ) -> None:
        super().__init__(cause, next_step)
        self.argument = argument
        self.options = options


class Damage(Exception):
    """The stored ledger is not what was written."""

    def __init__(self, number: int | None, cause: str, next_step: str = "") -> None:
        super().__init__(cause if number is None else f"@{number} {cause}")
        self.next_step = next_step
        """If there is a better one than going back to a backup."""
        self.number = number
        self.cause = cause
