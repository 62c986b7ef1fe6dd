"""When two copies together make an impossible story: what to rule, and in which copy."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ledger.merging.conflicts import Disagreements
from ledger.merging.plan import MergePlan, trial_merge
from ledger.merging.preferring import preferring
from ledger.merging.sides import sides
from ledger.model.commands import Remedy
from ledger.model.errors import Refusal
from ledger.model.events import Entry, Event, Play, whole_of
from ledger.model.mismatch import MismatchKind
from ledger.model.text import numbers
from ledger.play.moments.events import CharacterDied, CharacterReborn
from ledger.play.party.events import CharacterJoined
from ledger.play.tokens.events import OpportunityTaken
from ledger.replay.history import History
from ledger.replay.lookup import character_name
from ledger.replay.pending import Pending
from ledger.rulings.commands import Correct, Undo
from ledger.rulings.events import PlayUndone

MOST_UNDOS = 12
IMPOSSIBLE = "The two copies make an impossible story."
TWICE: dict[type, str] = {
    CharacterDied: "One miss kills {name} twice: {cause} kills",
    CharacterReborn: "{name} is brought back twice from the death {cause}:",
    OpportunityTaken: "{name} takes the opportunity from {cause} twice:",
}
"""For each kind of play that uses up its cause."""


class CannotMerge(Refusal):
    def __init__(
        self, cause: str, next_step: str, remedies: Iterable[Remedy], there: Iterable[Remedy]
    ) -> None:
        super().__init__(cause, next_step, remedies)
        self.there = tuple(there)
        """Remedies to give in the other copy."""


class WayThrough(NamedTuple):
    """The play to undo in each copy, by that copy's numbers."""

    here: list[int]
    there: list[int]


def cannot_merge(plan: MergePlan, merged: History) -> Refusal:
    ours, theirs = plan.found.ours, plan.found.theirs
    ways = [_by_copy(plan, undos) for undos in _ways_through(merged)]
    undoing = ", or else ".join(_in_words(way, theirs.name) for way in ways)
    step = f"First {undoing or 'undo in one copy what the two disagree about'}. Then merge again."
    if not plan.found.they_lack:
        step = (
            f"{theirs.name} holds all that this ledger does, in an order that is possible, so use "
            f"that file in place of this one. Or, to keep this one: {step}"
        )

    cause = f"{IMPOSSIBLE} {_clash(plan, merged)}"
    here = _clearing(ours.history, [number for way in ways for number in way.here])
    there = _clearing(theirs.history, [number for way in ways for number in way.there])
    return CannotMerge(cause, step, here, there)


def foreseen_obstacle(plan: MergePlan, between: Disagreements) -> str | None:
    """Why the merge would be refused, whichever copy is preferred."""
    if not plan.taken or plan.found.simply_behind:
        return None
    merged = trial_merge(plan)
    endings = [merged]
    if between.conflicts:
        ours, theirs = sides(plan)
        endings = [
            _with_rulings(merged, preferring(merged, between, winner, loser, reason=""))
            for winner, loser in ((ours, theirs), (theirs, ours))
        ]
    if not all(each.table.impossible for each in endings):
        return None
    return f"{IMPOSSIBLE} {_clash(plan, endings[0])}"


def _with_rulings(history: History, rulings: Iterable[Event]) -> History:
    trial, first = Pending(history.store, history.head), history.head + 1
    numbered = enumerate(rulings, first)
    trial.add([Entry(n, ruling, command=first, recorded="", by="") for n, ruling in numbered])
    return History(trial, trial.head)


def _there(plan: MergePlan, number: int) -> int | None:
    return number if number <= plan.found.shared else plan.their_numbers().get(number)


def _by_copy(plan: MergePlan, undos: list[int]) -> WayThrough:
    """Each is undone here, unless we lack it, or it stands only in the other copy."""
    way = WayThrough([], [])
    for number in undos:
        theirs = _there(plan, number)
        stands_here = number not in plan.found.ours.history.table.left_out
        stands_there = theirs and theirs not in plan.found.theirs.history.table.left_out
        if number < plan.merge and (stands_here or not stands_there):
            way.here.append(number)
        elif theirs:
            way.there.append(theirs)
    return way


def _in_words(way: WayThrough, other: str) -> str:
    places = ((way.there, other), (way.here, "this ledger"))
    return " and ".join(f"undo {numbers(undos)} in {where}" for undos, where in places if undos)


def _clash(plan: MergePlan, merged: History) -> str:
    number, why = next(iter(merged.table.impossible.items()))
    event, rival = merged.current(merged.entry(number)).event, _rival(merged, number)
    name = character_name(merged, why.character) if why.character else ""
    later = _called(plan, number)
    if not rival:
        whose = f"{name}'s play at {later}" if name else later
        return f"After the other's events, {whose} could not have happened."
    earlier = _called(plan, rival)
    if why.kind is MismatchKind.NAME:
        return f"Two characters would be called {name}: see {earlier} and {later}."
    if isinstance(event, Play) and event.cause and why.kind is MismatchKind.TWICE:
        twice = TWICE[type(event)].format(name=name, cause=_called(plan, event.cause))
        return f"{twice} at {earlier} and at {later}."
    return f"{name} is dead from {earlier} on, yet acts at {later}."


def _called(plan: MergePlan, number: int) -> str:
    if number <= plan.found.shared:
        return f"@{number}"
    return f"our @{number}" if number < plan.merge else f"their @{_there(plan, number)}"


def _rival(history: History, number: int) -> int | None:
    """The earlier event that is in the way."""
    why, event = history.table.impossible[number], history.current(history.entry(number)).event
    if why.kind is MismatchKind.NAME:
        return why.character
    if why.kind is MismatchKind.TWICE and isinstance(event, Play) and event.cause:
        return history.table.spent.get(event.cause) or _other_effect(history, number, event)
    return why.concerning


def _other_effect(history: History, number: int, play: Play) -> int | None:
    """Play of the same kind that stands, and has the same cause."""
    for entry in history.store.entries(play.cause or 0, history.head):
        alike = isinstance(entry.event, type(play)) and entry.event.cause == play.cause
        if alike and entry.number != number and entry.number not in history.table.left_out:
            return entry.number
    return None


def _ways_through(merged: History) -> list[list[int]]:
    """Undos that were tried, and make the story possible: of the later play, or of the earlier."""
    ways: list[list[int]] = []
    for of_the_earlier in (False, True):
        undos = _undoing(merged, of_the_earlier)
        if undos and undos not in ways:
            ways.append(undos)
    return ways


def _undoing(merged: History, of_the_earlier: bool) -> list[int] | None:
    history, undos = merged, list[int]()
    while history.table.impossible:
        if len(undos) == MOST_UNDOS:
            return None
        number, why = next(iter(history.table.impossible.items()))
        if of_the_earlier or why.kind is MismatchKind.DEAD:
            number = _rival(history, number) or number
        undos.append(whole_of(history.entry(number)))
        history = _with_rulings(merged, [PlayUndone(tuple(undos))])
    return undos


def _clearing(history: History, undos: list[int]) -> Iterator[Remedy]:
    for number in undos:
        yield Remedy(f"Undo @{number}", Undo(number))
        if isinstance(history.entry(number).event, CharacterJoined):
            label = f"If @{number} is another character, rename them"
            yield Remedy(label, Correct(number), needs="rename")
