"""Checking a whole ledger: the file, the chain, and every event against the rules."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path

from attrs import frozen

from ledger.errors import Damage
from ledger.events import Entry
from ledger.receipts import Receipt, contradiction, receipt_for
from ledger.replay.forgery import ForgeryCheck
from ledger.replay.history import History
from ledger.replay.state import Table
from ledger.storage.inspection import Inspection

Observer = Callable[[History, Entry], None]
"""Is shown each entry of the replay, with a history whose table has just folded it in."""


@frozen
class Verification:
    inspection: Inspection
    history: History
    events: int
    forged: dict[int, str]
    """The events that break a rule which no ruling explains, each with its fault."""

    @property
    def damage(self) -> list[Damage]:
        return list(self.inspection.faults.values())

    def receipt(self) -> Receipt:
        return receipt_for(self.inspection, self.history.table.identity, self.history.head)

    def contradiction(self, receipt: Receipt) -> Damage | None:
        identity = self.history.table.identity
        return contradiction(receipt, self.inspection, identity, self.history.head)


@contextmanager
def verifying(path: Path, observe: Observer | None = None) -> Iterator[Verification]:
    with closing(Inspection(path)) as inspection:
        head = inspection.head()
        inspection.check_file()
        yield replay_all(inspection, head, observe)


def replay_all(inspection: Inspection, head: int, observe: Observer | None = None) -> Verification:
    table = Table()
    history = History(inspection, head, table=table)
    forgery = ForgeryCheck(history, table)
    pause = inspection.snapshot_in_force(history) or 0

    def up_to_the_snapshot() -> Iterator[Entry]:
        if pause:
            yield from history.replay(table, 0, pause)
            inspection.check_snapshot(pause, table)

    events = 0
    for entry in chain(up_to_the_snapshot(), history.replay(table, pause)):
        events += 1
        forgery.watch(entry)
        if observe:
            observe(history, entry)
    forgery.finish()
    if not table.identity:
        inspection.report(Damage(1, "is missing: the ledger has no start."))
    return Verification(inspection, history, events, forgery.problems)
