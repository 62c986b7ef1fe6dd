"""Where two copies' rulings disagree, or would end differently in each copy."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from attrs import Factory, define

from ledger.merging.narrations import (
    Narrations,
    choose_narration,
    is_hidden,
    narrated_in,
    result_of,
)
from ledger.merging.placements import Layout, crossings
from ledger.merging.plan import MergePlan, in_their_order, trial_merge
from ledger.merging.sides import Side, sides
from ledger.model.events import Entry, whole_of
from ledger.replay.lookup import moment_of
from ledger.replay.revisions import Revisions
from ledger.rulings.events import CopyPreferred, PlayCorrected, PlayUndone


class Conflict(NamedTuple):
    number: int
    ours: list[Entry]
    theirs: list[Entry]
    """Each copy's rulings that bear on it and that the other has not seen, in its own numbers."""


@define
class Disagreements:
    conflicts: list[Conflict] = Factory(list)
    rebirths: set[int] = Factory(set)
    """Those that would be kept in one way here, and in another there."""
    astray: set[int] = Factory(set)
    """The play that would stand in one place here, and in another there."""
    chosen: list[Narrations] = Factory(list)
    narrations: list[int] = Factory(list)
    """The throws that will show the newer of two narrations."""
    hidden_narrations: list[int] = Factory(list)
    """Those that will show one copy's corrected result, and not the other's narration."""


class _BothOrders:
    """The two copies' events together: ours first, as here, and theirs first, as there."""

    def __init__(self, plan: MergePlan) -> None:
        self.merged = merged = trial_merge(plan)
        self.ours, self.theirs = sides(plan)
        self.here = merged.revisions(0)
        early = merged.store.revisions(0, plan.found.shared)
        self.there = Revisions.of(chain(early, in_their_order(plan, merged)), merged.store.entry)
        only_ours = self.ours.unseen.keys() - plan.twins.values()
        self.only_one_has = only_ours | set(plan.taken.values())


def disagreements(plan: MergePlan, prefer: str | None = None) -> Disagreements:
    found = Disagreements()
    if not (plan.found.we_lack and plan.found.they_lack):
        return found
    both = _BothOrders(plan)
    contested = [*_ruled_differently(both), *_kept_differently(both, found)]
    contested += _placed_differently(both, found)
    contested += list(_their_moments(both, contested))
    found.conflicts = _one_for_each_event(contested)
    _compare_wordings(both, prefer, found)
    return found


def _compare_wordings(both: _BothOrders, prefer: str | None, found: Disagreements) -> None:
    ours, theirs = narrated_in(both.ours), narrated_in(both.theirs)
    contested = {each.number for each in found.conflicts}
    for throw in sorted((ours | theirs) - both.only_one_has):
        results = _results(both, throw, throw in contested, prefer)
        if len(results) > 1:
            continue  # It depends on a preference that is not given yet.
        (result,) = results
        if is_hidden(throw, result, both.ours) or is_hidden(throw, result, both.theirs):
            found.hidden_narrations.append(throw)
        texts = {order.narrated.get(throw, "") for order in (both.here, both.there)}
        if throw in ours & theirs and len(texts) > 1:
            found.chosen.append(choose_narration(both.merged, throw, texts, result))
            if not result:
                found.narrations.append(throw)


def _results(both: _BothOrders, throw: int, contested: bool, prefer: str | None) -> set[str]:
    """Each result of its own that the throw may have after the merge."""
    if not contested and (correction := both.here.corrected.get(throw)):
        return {result_of(correction.play)}
    copies = {"ours": both.ours, "theirs": both.theirs}
    preferred = [copies[prefer]] if prefer else copies.values()
    return {result_of(side.state(throw).play) for side in preferred}


def _ruled_differently(both: _BothOrders) -> Iterator[Conflict]:
    ours, theirs = both.ours, both.theirs
    for number in ours.rulings.keys() & theirs.rulings.keys():
        ends_alike = _outcome(number, both.here) == _outcome(number, both.there)
        if not (ends_alike and _left_alike(number, ours, theirs, both.only_one_has)):
            yield Conflict(number, ours.rulings[number], theirs.rulings[number])


def _kept_differently(both: _BothOrders, found: Disagreements) -> Iterator[Conflict]:
    ours, theirs = both.ours, both.theirs
    for rebirth in (both.here.kept.keys() | both.there.kept.keys()) - both.only_one_has:
        rulings = list(_keeping(rebirth, ours)), list(_keeping(rebirth, theirs))
        if all(rulings) and _keep(rebirth, both.here) != _keep(rebirth, both.there):
            found.rebirths.add(rebirth)
            causes = {*ours.causes(rebirth), *theirs.causes(rebirth)} - both.only_one_has
            yield from (Conflict(cause, *rulings) for cause in causes)
            if rebirth in ours.rulings or rebirth in theirs.rulings:  # Its choice suits one keep.
                yield Conflict(rebirth, *rulings)


def _placed_differently(both: _BothOrders, found: Disagreements) -> Iterator[Conflict]:
    merged = both.merged
    layouts = Layout(both.here, merged), Layout(both.there, merged)
    for first, second, slots in crossings(both.ours, both.theirs, merged, *layouts):
        if moved := {each.placed for each in (first, second) if each.is_move} - both.only_one_has:
            yield from (Conflict(number, [first.entry], [second.entry]) for number in moved)
            held = (n for layout in layouts for slot in slots for n in layout.held_under(slot))
            found.astray.update(whole_of(merged.entry(number)) for number in held)


def _their_moments(both: _BothOrders, contested: list[Conflict]) -> Iterator[Conflict]:
    """The moments of contested rolls. Rewording a roll rewords its moment, so they go together."""
    for roll, ours, theirs in contested:
        noted = moment_of(both.merged, roll)
        if noted is None or noted.number in both.only_one_has:
            continue
        if not _left_alike(noted.number, both.ours, both.theirs, both.only_one_has):
            yield Conflict(noted.number, ours, theirs)


def _left_alike(number: int, ours: Side, theirs: Side, only_one_has: set[int]) -> bool:
    """Did both copies' rulings leave this event in the same state?"""

    def essentials(side: Side) -> tuple[object, ...]:
        state = side.state(number)
        # A rebirth that only one copy has is nothing to disagree about.
        rebirths = {each.rebirth for each in state.kept} - only_one_has
        return bool(state.undos), rebirths, state.play, state.on, state.after

    return essentials(ours) == essentials(theirs)


def _outcome(number: int, revisions: Revisions) -> tuple[object, ...]:
    correction = revisions.corrected.get(number)
    return number in revisions.undone, correction and (correction.play, correction.on)


def _keep(rebirth: int, revisions: Revisions) -> tuple[object, ...] | None:
    keep = revisions.kept.get(rebirth)
    return (keep.outcome, keep.subject, keep.moment) if keep else None


def _keeping(rebirth: int, side: Side) -> Iterator[Entry]:
    """The unseen rulings that keep a rebirth, or end its keep."""
    own = side.own(rebirth)
    for entry in side.unseen.values():
        match entry.event:
            case PlayUndone(kept=kept) | PlayCorrected(kept=kept):
                if any(each.rebirth == own for each in kept):
                    yield entry
            case CopyPreferred(unkept=unkept) if own in unkept:
                yield entry


def _one_for_each_event(contested: Iterable[Conflict]) -> list[Conflict]:
    ours: dict[int, set[Entry]] = defaultdict(set)
    theirs: dict[int, set[Entry]] = defaultdict(set)
    for each in contested:
        ours[each.number].update(each.ours)
        theirs[each.number].update(each.theirs)
    return [Conflict(n, sorted(ours[n]), sorted(theirs[n])) for n in sorted(ours)]
