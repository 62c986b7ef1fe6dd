"""When two copies together make an impossible story: what to rule, and in which copy."""

from collections.abc import Callable, Iterable

from ledger.merging.plan import Plan
from ledger.model.commands import Remedy
from ledger.model.errors import Refusal
from ledger.model.events import Entry, Part
from ledger.model.mismatch import MismatchKind
from ledger.model.text import numbers
from ledger.play.moments.events import CharacterDied
from ledger.play.party.events import CharacterJoined
from ledger.replay.history import History
from ledger.replay.lookup import character_name
from ledger.replay.pending import Pending
from ledger.rulings.commands import Correct, Undo
from ledger.rulings.events import PlayUndone

MOST_UNDOS = 12


class CannotMerge(Refusal):
    def __init__(
        self, cause: str, next_step: str, remedies: Iterable[Remedy], there: Iterable[Remedy]
    ) -> None:
        super().__init__(cause, next_step, remedies)
        self.there = tuple(there)
        """Remedies to give in the other copy."""


def cannot_merge(plan: Plan, merged: History) -> Refusal:
    found, their_numbers = plan.found, plan.their_numbers()
    name, head = found.theirs.name, found.ours.history.head
    out_there, out_here = found.theirs.history.table.left_out, found.ours.history.table.left_out

    def theirs(number: int) -> int | None:
        return number if number <= found.shared else their_numbers.get(number)

    def split(undos: list[int]) -> tuple[list[int], list[int]]:
        here = [
            n for n in undos if n <= head and (n not in out_here or theirs(n) in (None, *out_there))
        ]
        return here, [there for n in undos if n not in here and (there := theirs(n))]

    def called(number: int) -> str:
        return f"our @{number}" if number <= head else f"their @{theirs(number)}"

    ways = [split(undos) for undos in _ways_through(merged)]
    steps = (
        " and ".join(
            f"undo {numbers(undos)} in {where}"
            for undos, where in ((there, name), (here, "this ledger"))
            if undos
        )
        for here, there in ways
    )
    step = ", or else ".join(steps) or "undo in one copy what the two disagree about"
    ours = [each for here, _ in ways for n in here for each in _clearing(found.ours.history, n)]
    there = [
        each for _, there in ways for n in there for each in _clearing(found.theirs.history, n)
    ]
    cause = f"The two copies make an impossible story. {_clash(merged, called)}"
    step = f"First {step}. Then merge again."
    if not found.they_lack:
        step = (
            f"{name} holds all that this ledger does, in an order that is possible, so use that "
            f"file in place of this one. Or, to keep this one: {step}"
        )
    return CannotMerge(cause, step, ours, there)


def _clash(merged: History, called: Callable[[int], str]) -> str:
    number, why = next(iter(merged.table.impossible.items()))
    event, rival = merged.entry(number).event, _rival(merged, number)
    name = character_name(merged, why.character) if why.character else ""
    if rival and why.kind is MismatchKind.NAME:
        return f"Two characters would be called {name}: see {called(rival)} and {called(number)}."
    if rival and why.kind is MismatchKind.DEAD:
        return f"{name} is dead from {called(rival)} on, yet acts at {called(number)}."
    if rival and isinstance(event, CharacterDied):
        return f"One miss kills {name} twice: at {called(rival)} and at {called(number)}."
    if rival:
        return f"One event is used twice: by {called(rival)} and by {called(number)}."
    return f"After the other's events, {called(number)} could not have happened."


def _rival(history: History, number: int) -> int | None:
    """The earlier event that is in the way."""
    why, event = history.table.impossible[number], history.current(history.entry(number)).event
    cause = getattr(event, "cause", None)
    if why.kind is MismatchKind.TWICE and cause:
        same = (e for e in history.store.entries(cause, history.head) if e.number != number)
        used = (
            e.number
            for e in same
            if type(e.event) is type(event) and getattr(e.event, "cause", 0) == cause
        )
        return history.table.spent.get(cause) or next(
            (n for n in used if n not in history.table.left_out), None
        )
    return why.character if why.kind is MismatchKind.NAME else why.concerning


def _ways_through(merged: History) -> list[list[int]]:
    """Undos that were tried, and make the story possible: of the later play, or of the earlier."""
    ways: list[list[int]] = []
    for earlier in (False, True):
        history, undos = merged, list[int]()
        while history.table.impossible and len(undos) < MOST_UNDOS:
            number, why = next(iter(history.table.impossible.items()))
            number = (
                (_rival(history, number) or number)
                if earlier or why.kind is MismatchKind.DEAD
                else number
            )
            event = history.entry(number).event
            undos.append(event.whole if isinstance(event, Part) else number)
            trial, after = Pending(merged.store, merged.head), merged.head + 1
            trial.add([Entry(after, PlayUndone(tuple(undos)), after, "", "")])
            history = History(trial, after)
        if not history.table.impossible and undos not in ways:
            ways.append(undos)
    return ways


def _clearing(history: History, number: int) -> list[Remedy]:
    rename = [Remedy(f"If @{number} is another character, rename them", Correct(number), "rename")]
    joined = isinstance(history.entry(number).event, CharacterJoined)
    return [Remedy(f"Undo @{number}", Undo(number)), *rename * joined]
