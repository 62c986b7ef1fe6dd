"""Which ruling closed which dispute."""

from collections import defaultdict

from ledger.replay.history import History
from ledger.replay.lookup import felled_by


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
            if felling := felled_by(history, target):
                for dispute in table.disputes[target]:
                    self._add(dispute, target=target, ruling=felling)

    def _add(self, dispute: int, target: int, ruling: int) -> None:
        self.ruling[dispute] = ruling
        self.targets[ruling].add(target)
