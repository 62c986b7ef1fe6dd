"""What a merge would take, and the two orders in which the copies would then hold their events."""

from attrs import frozen

from ledger.merging.comparison import Difference
from ledger.merging.renumbering import Numbering, renumbered_entry
from ledger.merging.twins import numbering, twins
from ledger.model.events import Entry
from ledger.replay.history import History
from ledger.replay.pending import Pending
from ledger.rulings.events import CopyMerged


@frozen
class MergePlan:
    found: Difference
    merge: int
    """The number that the merge itself would get."""
    twins: dict[int, int]
    taken: dict[int, int]
    """Both give our number for each of their events."""
    to: Numbering

    def their_numbers(self) -> dict[int, int]:
        """For our numbers after the common chain, where the other copy has that event."""
        known = self.found.known | self.twins | self.taken
        return {here: there for there, here in known.items()}


def plan_merge(found: Difference) -> MergePlan:
    paired, merge = twins(found), found.ours.history.head + 1
    new = [entry.number for entry in found.we_lack if entry.number not in paired]
    taken = {there: here for here, there in enumerate(new, merge + 1)}
    return MergePlan(found, merge, paired, taken, numbering(found, paired | taken))


def trial_merge(plan: MergePlan) -> History:
    """Their events after ours, with no conflict settled."""
    found = plan.found
    trial = Pending(found.ours.store, plan.merge - 1)
    trial.add([Entry(plan.merge, CopyMerged("", 0, "", len(plan.taken)), plan.merge, "", "")])
    trial.add(renumbered_entry(e, plan.to) for e in found.we_lack if e.number in plan.taken)
    return History(trial, trial.head)


def in_their_order(plan: MergePlan, merged: History) -> list[Entry]:
    """What follows the common chain in the other copy once it merges back, in our numbers."""
    shared, theirs = plan.found.shared, plan.found.theirs
    own = [
        renumbered_entry(entry, plan.to)
        for entry in theirs.store.entries(shared, theirs.history.head)
        if not isinstance(entry.event, CopyMerged)
    ]
    unseen = {entry.number for entry in plan.found.they_lack} - set(plan.twins.values())
    unseen.update(range(plan.merge + len(plan.taken) + 1, merged.head + 1))
    return own + [entry for entry in after_the_fork(plan, merged) if entry.number in unseen]


def after_the_fork(plan: MergePlan, merged: History) -> list[Entry]:
    later = merged.store.entries(plan.found.shared, merged.head)
    return [entry for entry in later if not isinstance(entry.event, CopyMerged)]
