"""How two copies of a campaign stand, and what each lacks."""

from os import PathLike
from pathlib import Path

from attrs import frozen

from ledger.campaign import Campaign
from ledger.merging.comparison import Copy, difference
from ledger.merging.conflicts import disagreements
from ledger.merging.obstacles import foreseen_obstacle
from ledger.merging.one_story import go_on_with, seal_left_behind
from ledger.merging.original_chains import lacks_originals
from ledger.merging.plan import plan_merge
from ledger.merging.retelling import retelling
from ledger.model.events import Entry
from ledger.proof.other_copy import other_copy
from ledger.replay.history import History
from projections.copies.retellings import divergence
from projections.wording.events import describe


@frozen
class HeldEvent:
    """An event, by its number in the copy that has it."""

    number: int
    type: str
    by: str
    text: str


@frozen
class Contested:
    number: int
    text: str
    ours: list[HeldEvent]
    theirs: list[HeldEvent]


@frozen
class Comparison:
    relation: str
    """`same`, `ahead`, `behind` or `diverged`."""
    shared: int
    """The last event of their common chain."""
    one_chain: bool
    """Is one chain simply the start of the other? After a merge it is not."""
    only_ours: list[HeldEvent]
    only_theirs: list[HeldEvent]
    conflicts: list[Contested]
    narrations: list[int]
    hidden_narrations: list[int]
    obstacle: str | None
    """Why a merge would be refused, whichever copy is preferred."""
    lacks_originals: bool
    """Does the other copy hold play or a ruling whose first bytes this ledger does not keep?"""
    go_on_with: str | None
    """`ours` or `theirs`: the file for everyone, if the chains differ and one holds it all."""
    seal_left_behind: int | None
    """Our seal, if it does not hold in their file, and that is the one to go on with."""
    same_story: bool
    differing_sheets: list[str]
    differing_disputes: list[int]
    cannot_merge_back: bool
    """These four say how they stand once the other has all of ours, if we have all of theirs."""


def compare(ledger: str | PathLike[str], other: str | PathLike[str]) -> Comparison:
    path = Path(ledger).expanduser()
    with Campaign.open(path) as campaign, other_copy(other, path) as theirs:
        ours = campaign.history()
        found = difference(Copy(path.name, campaign.store, ours), theirs)
        plan = plan_merge(found)
        between = disagreements(plan)
        contested = [
            Contested(
                each.number,
                describe(ours, ours.current(ours.entry(each.number))),
                _held(ours, each.ours),
                _held(theirs.history, each.theirs),
            )
            for each in between.conflicts
        ]
        apart = divergence(ours.table, None if found.we_lack else retelling(plan, ours))
        whole = go_on_with(found)
        return Comparison(
            relation=found.relation,
            shared=found.shared,
            one_chain=found.one_chain,
            only_ours=_held(ours, found.they_lack),
            only_theirs=_held(theirs.history, found.we_lack),
            conflicts=contested,
            narrations=between.narrations,
            hidden_narrations=between.hidden_narrations,
            obstacle=foreseen_obstacle(plan, between),
            lacks_originals=lacks_originals(found),
            go_on_with=whole,
            seal_left_behind=seal_left_behind(found, whole),
            same_story=apart.same_story and not found.we_lack,
            differing_sheets=apart.differing_sheets,
            differing_disputes=apart.differing_disputes,
            cannot_merge_back=apart.cannot_merge_back,
        )


def _held(history: History, entries: list[Entry]) -> list[HeldEvent]:
    return [HeldEvent(e.number, e.event.TAG, e.by, describe(history, e)) for e in entries]
