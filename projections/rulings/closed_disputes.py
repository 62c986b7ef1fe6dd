"""Which ruling closed which dispute."""

from collections import defaultdict
from itertools import pairwise

from ledger.model.state import Why
from ledger.play.kinds import outcome_of
from ledger.play.party.events import cast_of
from ledger.replay.history import History


class ClosedDisputes:
    def __init__(self, history: History) -> None:
        self.ruling: dict[int, int] = {}
        """For each closed dispute, the ruling that closed it."""
        self.targets: dict[int, set[int]] = defaultdict(set)
        """For each such ruling, the play that was in dispute."""
        table = history.table
        for dispute, (target, ruling) in table.closed.items():
            self._add(dispute, target=target, ruling=ruling)
        # These reopen if their play returns, so the fold does not count them as closed.
        for target in table.disputes.keys() & table.left_out.keys():
            if felled_by := _felled_by(history, target):
                for dispute in table.disputes[target]:
                    self._add(dispute, target=target, ruling=felled_by)

    def _add(self, dispute: int, target: int, ruling: int) -> None:
        self.ruling[dispute] = ruling
        self.targets[ruling].add(target)


def _felled_by(history: History, number: int) -> int | None:
    """The undo or correction because of which this play does not stand."""
    left_out = history.table.left_out
    why, source = left_out[number]
    while why is Why.CAUSE_LEFT_OUT:
        why, source = left_out[source]
    if why is Why.UNDONE:
        return source
    if why is Why.CAUSE_CHANGED:
        return _last_change_of_owner_or_outcome(history, source)
    return None


def _last_change_of_owner_or_outcome(history: History, throw: int) -> int | None:
    versions = history.versions(history.entry(throw))
    states = [(cast_of(version)[:1], outcome_of(version.event)) for version in versions]
    steps = zip(history.table.corrections.get(throw, ()), pairwise(states), strict=False)
    return max((correction for correction, (old, new) in steps if old != new), default=None)
