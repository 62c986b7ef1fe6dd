"""Which ruling closed which dispute."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ledger.model.state import Why
from ledger.play.kinds import outcome_of
from ledger.play.party.events import cast_of
from ledger.replay.history import History


class Closures:
    def __init__(self, history: History) -> None:
        self.ruling: dict[int, int] = {}
        """For each closed dispute, the ruling that closed it."""
        self.targets: dict[int, set[int]] = defaultdict(set)
        """For each such ruling, the play that was in dispute."""
        for dispute, (target, ruling) in (*history.table.closed.items(), *_by_falling(history)):
            self.ruling[dispute] = ruling
            self.targets[ruling].add(target)


def _by_falling(history: History) -> Iterator[tuple[int, tuple[int, int]]]:
    """These reopen if their play returns, so the fold does not count them as closed."""
    table = history.table
    for target in table.disputes.keys() & table.left_out.keys():
        if ruling := _felled_by(history, target):
            yield from ((dispute, (target, ruling)) for dispute in table.disputes[target])


def _felled_by(history: History, number: int) -> int | None:
    table = history.table
    why, source = table.left_out[number]
    while why is Why.CAUSE_LEFT_OUT:
        why, source = table.left_out[source]
    if why is not Why.CAUSE_CHANGED:
        return source if why is Why.UNDONE else None
    ends = [(cast_of(v)[:1], outcome_of(v.event)) for v in history.versions(history.entry(source))]
    steps = zip(table.corrections.get(source, ()), pairwise(ends), strict=False)
    return max((ruling for ruling, (old, new) in steps if old != new), default=None)
