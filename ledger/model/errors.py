"""The ways a command ends without storing anything."""

from collections.abc import Iterable

from ledger.model.commands import Remedy


class Refusal(Exception):
    """The rules, the input or the file say no."""

    def __init__(
        self, cause: str, next_step: str, remedies: Iterable[Remedy] = (), fact: str = ""
    ) -> None:
        super().__init__(f"{cause}\n{next_step}")
        self.cause = cause
        self.next_step = next_step
        """In words that suit any front end."""
        self.remedies = tuple(remedies)
        self.fact = fact
        """The kind of mismatch or the field that is at fault, if one is."""

    def at(self, place: str) -> "Refusal":
        """The same refusal, located in a file or in the story."""
        return Refusal(f"{place}: {self.cause}", self.next_step, self.remedies, self.fact)


class ChoiceNeeded(Refusal):
    """A field was left open. Each remedy is the same command with one way to fill it."""


class NoLedger(Refusal):
    pass


class LedgerMoved(Refusal):
    """Something was stored between a preview and its confirmation."""


class RequestReused(Refusal):
    """A request's id was stored before, for something else."""


class SealUnusable(Refusal):
    """The product cannot throw under the current seal."""


class Damage(Exception):
    """The stored ledger is not what was written."""

    def __init__(self, number: int | None, cause: str, derived: bool = False) -> None:
        super().__init__(cause if number is None else f"@{number} {cause}")
        self.number = number
        self.cause = cause
        self.derived = derived
        """It is in a guard, a view or the snapshot, which a rebuild makes afresh."""
