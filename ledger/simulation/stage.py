"""Play that needs no ledger, and how a simulation's results are summed up."""

from collections.abc import Sequence
from statistics import fmean

from attrs import frozen

from ledger.deciding.dispatch import decide_play
from ledger.deciding.draft import Draft
from ledger.deciding.recorder import Recorder
from ledger.model.commands import PlayCommand
from ledger.model.dice import Roller
from ledger.model.events import Entry
from ledger.model.state import Table


class BareTable:
    """Decides play as a `Draft` does, but keeps only the table."""

    def __init__(self, roller: Roller) -> None:
        self.table = Table()
        self._roller = roller
        self._head = 0

    def execute(self, command: PlayCommand) -> list[Entry]:
        recorder = Recorder(self.table, self._roller, command, self._head + 1)
        decide_play(recorder, command)
        self._head += len(recorder.entries)
        return recorder.entries


Stage = Draft | BareTable


@frozen
class Spread:
    """Nine runs in ten fell from `low` to `high`."""

    mean: float
    low: float
    median: float
    high: float


def spread(values: Sequence[float]) -> Spread:
    ordered = sorted(values)
    tail = len(ordered) // 20
    return Spread(fmean(ordered), ordered[tail], ordered[len(ordered) // 2], ordered[-1 - tail])
