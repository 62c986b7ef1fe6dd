"""Every dispute about one event, and how each ended."""

from attrs import frozen

from ledger.replay.history import History
from ledger.rulings.events import PlayDisputed
from projections.rulings.closed_disputes import ClosedDisputes
from projections.rulings.dispute_endings import DisputeEnding, ending_of
from projections.rulings.fates import Fates
from projections.wording.events import describe


@frozen
class DisputeRecord:
    number: int
    by: str
    reason: str
    closed_by: int | None
    ending: str
    """The sentence of the ruling that closed it. Empty while it is open."""
    result: DisputeEnding | None


def disputes_about(history: History, number: int) -> list[DisputeRecord]:
    table, closing = history.table, ClosedDisputes(history).ruling
    closed = [dispute for dispute, (target, _) in table.closed.items() if target == number]
    records, fates = [], Fates(history, quoting=False)
    for dispute in sorted({*closed, *table.disputes.get(number, ())}):
        entry, ruling = history.entry(dispute), closing.get(dispute)
        assert isinstance(entry.event, PlayDisputed)
        ending = describe(history, history.entry(ruling)) if ruling else ""
        result = ending_of(fates, dispute, ruling) if ruling else None
        records.append(DisputeRecord(dispute, entry.by, entry.event.reason, ruling, ending, result))
    return records
