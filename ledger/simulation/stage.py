"""Where simulated play happens, and how its results are summed up."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Concatenate, ParamSpec, Protocol

from attrs import frozen

from ledger.commands.turn import Turn
from ledger.dice import Roller
from ledger.events import Entry
from ledger.state import Table

Arguments = ParamSpec("Arguments")


class Stage(Protocol):
    """A `Draft`, if the play is to be kept, or else a `Rehearsal`."""

    on: str | None

    @property
    def table(self) -> Table: ...

    def play(
        self,
        command: Callable[Concatenate[Turn, Arguments], None],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> list[Entry]: ...


class Rehearsal:
    def __init__(self, roller: Roller) -> None:
        self.table = Table()
        self.on: str | None = None
        self._roller = roller
        self._head = 0

    def play(
        self,
        command: Callable[Concatenate[Turn, Arguments], None],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> list[Entry]:
        turn = Turn(self.table, self._roller, self._head + 1)
        command(turn, *args, **kwargs)
        self._head += len(turn.entries)
        return turn.entries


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
