"""Each throw as it was first stored, undone and replaced ones too, gathered as a replay goes by."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ledger.model.dice import Dice
from ledger.model.events import Entry, Throw
from ledger.play.party.events import EventLost
from ledger.replay.history import END
from ledger.rulings.events import PlayCorrected
from ledger.sealing.events import DiceSealed
from ledger.storage.store import Store


class StoredThrow(NamedTuple):
    number: int
    """Of the event that first held it, which may be a correction."""
    side: str
    dice: Dice
    merged: bool
    may_be_older: bool
    """It is in a correction, and an earlier version that also held it may have been lost."""


class _Version(NamedTuple):
    event: int
    sides: dict[str, Dice]
    merged: bool


class StoredThrows:
    """What came before the first seal is left out, unless it claims a proof."""

    def __init__(self, store: Store, head: int) -> None:
        self.seals: list[Entry] = []
        self.gaps: list[int] = []
        """The events that a salvage lost, or that are damaged now."""
        self._store = store
        self._first_seal = min((entry.number for entry in store.seals(head)), default=END)
        self._versions: dict[int, _Version] = {}
        self._corrected: set[int] = set()

    def watch(self, entry: Entry) -> None:
        event = entry.event
        if isinstance(event, Throw):
            sides = event.sides
            if entry.number > self._first_seal or any(dice.proof for dice in sides.values()):
                self._versions[entry.number] = _Version(entry.number, sides, bool(entry.merged))
        elif isinstance(event, PlayCorrected) and isinstance(event.play, Throw):
            sides = event.play.sides
            self._versions[entry.number] = _Version(event.target, sides, bool(entry.merged))
            self._corrected.add(event.target)
        elif isinstance(event, DiceSealed):
            self.seals.append(entry)
        elif isinstance(event, EventLost):
            self.gaps.append(entry.number)
            if self._store.format() >= DiceSealed.SINCE_FORMAT:  # The first seal may be lost here.
                self._first_seal = min(self._first_seal, entry.number)

    def in_order(self) -> Iterator[StoredThrow]:
        """Dice that a correction keeps or brings back are the same throw, and come once."""
        for stored in filter(None, map(self._store.entry, self._corrected)):
            if isinstance(stored.event, Throw):  # The replay showed only its latest version.
                version = _Version(stored.number, stored.event.sides, bool(stored.merged))
                self._versions[stored.number] = version
        earlier: dict[int, set[object]] = defaultdict(set)
        for number in sorted(self._versions):
            event, sides, merged = self._versions[number]
            may_be_older = event < number and any(event <= gap < number for gap in self.gaps)
            for side, dice in sides.items():
                if event in self._corrected:
                    throw = (side, dice.faces, dice.source, dice.proof)
                    if throw in earlier[event]:
                        continue
                    earlier[event].add(throw)
                if dice.count:
                    yield StoredThrow(number, side, dice, merged, may_be_older)
