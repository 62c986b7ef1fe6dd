"""What `Campaign.execute` answers, unless it refuses."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from attrs import field, frozen

from ledger.model.commands import Command
from ledger.model.dice import Dice
from ledger.model.events import Entry, Play, Throw
from ledger.play.kinds import outcome_of
from ledger.replay.change import Change
from ledger.replay.history import History
from ledger.rulings.events import ResultNarrated
from ledger.sealing.events import DiceSealed


@frozen
class Result:
    command: Command
    number: int
    """Of the command's main event, which is its first."""
    change: Change = field(repr=False)
    revises: bool = field(repr=False)
    """Is it, or does it hold, a ruling or a late entry?"""

    @property
    def entries(self) -> Sequence[Entry]:
        return self.change.entries

    @property
    def history(self) -> History:
        """The campaign with this command's events in it."""
        return self.change.after

    @property
    def taken(self) -> int:
        """How many of the other copy's events a merge took."""
        return self.change.merging.taken if self.change.merging else 0

    @property
    def outcome(self) -> str | None:
        """Of a roll, death or challenge."""
        return outcome_of(self.entries[0].event) if self.entries else None


@frozen
class Stored(Result):
    pass


@frozen
class AlreadyStored(Stored):
    """The request had come before. These are its events of that time."""


@frozen
class Possibility:
    """What a throw into the past would do if it had one outcome. Its dice are stand-ins."""

    outcome: str | None
    """None where several throws are made."""
    change: Change = field(repr=False)


@frozen
class HiddenThrows:
    """What can be shown of a command whose dice nobody may see before they are stored."""

    sample: Change = field(repr=False)
    """One way that it could go. Its dice, and all that follows from them, must not be shown."""
    possibilities: tuple[Possibility, ...]
    """Each outcome of a single throw. Of several, enough for each to meet every outcome."""
    thrown: Sequence[Dice] = field(repr=False)
    """The dice that were thrown for the sample."""

    def sides_of(self, throw: Throw) -> dict[str, Dice]:
        """Those that are yet to be thrown, for a throw in the sample."""
        # By identity, since old dice that a correction keeps or brings back may look the same.
        return {
            side: dice
            for side, dice in throw.sides.items()
            if any(dice is each for each in self.thrown)
        }


@frozen
class NeedsConfirmation(Result):
    """A preview. Nothing is stored until it is given to `Campaign.confirm`."""

    seen: str
    """Stands for the ledger as the preview saw it."""
    hidden: HiddenThrows | None = None
    request: str | None = None
    content: str | None = None
    throws: int = 0
    """How many the product would make. The dice that a preview has for them are only a sample."""
    sealed: bool = False
    """Would those throws be under a seal, and so take a word?"""

    @property
    def hides_dice(self) -> bool:
        """The product would roll into the past. Then there are no entries, so nobody can fish."""
        return self.hidden is not None


def already_stored(command: Command, number: int, history: History) -> AlreadyStored:
    later = history.store.entries(number - 1, history.head)
    entries = list(takewhile(lambda entry: entry.command == number, later))
    return AlreadyStored(command, number, Change(entries, history, history), False)


def as_stored(entries: Sequence[Entry], history: History) -> Stored:
    """A command's result, for whoever did not give it."""
    first, last = entries[0].number, entries[-1].number
    after = history if last == history.head else History(history.store, last)
    change = Change(entries, History(history.store, first - 1), after)
    return Stored(Command(), first, change, revises(entries))


def revises(entries: Iterable[Entry]) -> bool:
    return any(
        e.after or not isinstance(e.event, Play | ResultNarrated | DiceSealed) for e in entries
    )
