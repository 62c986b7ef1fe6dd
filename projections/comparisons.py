"""How two copies of a campaign stand, and what each lacks."""

from os import PathLike
from pathlib import Path

from attrs import frozen

from ledger.campaign import Campaign
from ledger.events import Entry
from ledger.merging.comparison import Copy, difference
from ledger.merging.conflicts import conflicts
from ledger.merging.other_copy import other_copy
from ledger.merging.twins import numbering, twins
from ledger.replay.history import History
from projections.wording import describe


@frozen
class Held:
    """An event, by its number in the copy that has it."""

    number: int
    type: str
    by: str
    text: str


@frozen
class Contested:
    number: int
    text: str
    ours: list[Held]
    theirs: list[Held]


@frozen
class Comparison:
    relation: str
    """`same`, `ahead`, `behind` or `diverged`."""
    shared: int
    """The last event of their common chain."""
    one_chain: bool
    """Is one chain simply the start of the other? After a merge it is not."""
    only_ours: list[Held]
    only_theirs: list[Held]
    conflicts: list[Contested]


def compare(ledger: str | PathLike[str], other: str | PathLike[str]) -> Comparison:
    path = Path(ledger).expanduser()
    with Campaign.open(path) as campaign, other_copy(other, path) as theirs:
        ours = campaign.history()
        found = difference(Copy(path.name, campaign.store, ours), theirs)
        contested = [
            Contested(
                each.number,
                describe(ours, ours.current(ours.entry(each.number))),
                _held(ours, each.ours),
                _held(theirs.history, each.theirs),
            )
            for each in conflicts(found, numbering(found, twins(found)))
        ]
        return Comparison(
            found.relation,
            found.shared,
            found.shared in (ours.head, theirs.history.head),
            _held(ours, found.they_lack),
            _held(theirs.history, found.we_lack),
            contested,
        )


def _held(history: History, entries: list[Entry]) -> list[Held]:
    return [Held(e.number, e.event.TAG, e.by, describe(history, e)) for e in entries]
