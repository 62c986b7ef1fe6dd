"""Where two copies' rulings disagree, or would end differently in each copy."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from attrs import Factory, define

from ledger.merging.placements import Layout, crossings, whole
from ledger.merging.plan import Plan, in_their_order, trial_merge
from ledger.merging.sides import Side, sides
from ledger.model.events import Entry
from ledger.replay.history import History
from ledger.replay.revisions import Revisions
from ledger.rulings.events import CopyPreferred, PlayCorrected, PlayUndone, ResultNarrated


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
    narrations: list[ResultNarrated] = Factory(list)
    """The one that holds, for each throw that both copies narrated in their own words."""


def disagreements(plan: Plan) -> Disagreements:
    found = Disagreements()
    if not (plan.found.we_lack and plan.found.they_lack):
        return found
    merged = trial_merge(plan)
    ours, theirs = sides(plan)
    here = merged.revisions(0)
    early = merged.store.revisions(0, plan.found.shared)
    there = Revisions.of(chain(early, in_their_order(plan, merged)), merged.store.entry)
    only_one_has = (ours.unseen.keys() - plan.twins.values()) | set(plan.taken.values())

    contested = [
        Conflict(number, ours.rulings[number], theirs.rulings[number])
        for number in ours.rulings.keys() & theirs.rulings.keys()
        if not _left_alike(number, ours, theirs, only_one_has)
        or _outcome(number, here) != _outcome(number, there)
    ]
    for rebirth in (here.kept.keys() | there.kept.keys()) - only_one_has:
        rulings = list(_keeping(rebirth, ours)), list(_keeping(rebirth, theirs))
        if all(rulings) and _keep(rebirth, here) != _keep(rebirth, there):
            found.rebirths.add(rebirth)
            causes = {*ours.causes(rebirth), *theirs.causes(rebirth)} - only_one_has
            contested += (Conflict(cause, *rulings) for cause in causes)
            if rebirth in ours.rulings or rebirth in theirs.rulings:  # Its choice suits one keep.
                contested.append(Conflict(rebirth, *rulings))
    layouts = Layout(here, merged), Layout(there, merged)
    for first, second, slots in crossings(ours, theirs, merged, *layouts):
        if moved := {each.placed for each in (first, second) if each.is_move} - only_one_has:
            contested += (Conflict(number, [first.entry], [second.entry]) for number in moved)
            held = (n for layout in layouts for slot in slots for n in layout.held_under(slot))
            found.astray.update(whole(merged, number) for number in held)
    found.conflicts = _one_for_each_event(contested)
    found.narrations = [
        _newer_narration(merged, number, {here.narrated[number], there.narrated[number]})
        for number in sorted(_narrated(ours) & _narrated(theirs))
        if here.narrated[number] != there.narrated[number]
    ]
    return found


def _left_alike(number: int, ours: Side, theirs: Side, only_one_has: set[int]) -> bool:
    """A rebirth that only one copy has is nothing to disagree about."""

    def essentials(side: Side) -> tuple[object, ...]:
        state = side.state(number)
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


def _narrated(side: Side) -> set[int]:
    events = (entry.event for entry in side.unseen.values())
    return {side.to(event.target) for event in events if isinstance(event, ResultNarrated)}


def _newer_narration(merged: History, number: int, texts: set[str]) -> ResultNarrated:
    """Each wording dates from its first use, since a merge that repeats it makes it no newer."""
    written: dict[str, list[str]] = defaultdict(list)
    for entry in merged.store.revisions(number, merged.head):
        if isinstance(entry.event, ResultNarrated) and entry.event.target == number:
            written[entry.event.text].append(entry.recorded)
    return ResultNarrated(number, max(texts, key=lambda text: (min(written[text]), text)))
