"""The rulings that end a merge's conflicts.

All of the other copy's rulings are taken, and these then set each contested event to the preferred
state. They say that state outright, so they give the same in any copy that later takes them.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator

from attrs import evolve

from ledger.merging.conflicts import Disagreements
from ledger.merging.sides import Ruled, Side
from ledger.model.events import Revision, whole_of
from ledger.play.moments.events import FateTempted, MomentNoted
from ledger.replay.history import History
from ledger.replay.lookup import last_part, moment_of, parts_of
from ledger.rulings.events import CopyPreferred, PlayCorrected, PlayMoved, PlayRedone, PlayUndone


def preferring(
    merged: History, found: Disagreements, winner: Side, loser: Side, reason: str
) -> Iterator[Revision]:
    contested = [conflict.number for conflict in found.conflicts]
    now = Side(merged)
    wanted = {number: winner.state(number) for number in contested}
    actual = {number: now.state(number) for number in contested}
    overruled = _rulings_on(contested, loser) - _rulings_on(contested, winner)
    unkept = (_rebirths(actual) - _rebirths(wanted)) | found.rebirths
    yield CopyPreferred(tuple(contested), tuple(sorted(overruled)), tuple(sorted(unkept)), reason)
    yield from _undone(wanted, actual, unkept)
    corrected = {
        number: state
        for number, state in wanted.items()
        if (state.kept and not state.undos) or _reworded(number, winner) or _reworded(number, loser)
    }
    for number, state in _with_moments(now, corrected).items():
        yield PlayCorrected(number, state.play, state.on, kept=() if state.undos else state.kept)
    yield from _put_in_place(merged, set(contested), found.astray, winner, loser)


def _rulings_on(contested: list[int], side: Side) -> set[int]:
    entries = (entry for number in contested for entry in side.rulings[number])
    return {side.to(entry.number) for entry in entries if isinstance(entry.event, Revision)}


def _rebirths(states: dict[int, Ruled]) -> set[int]:
    return {each.rebirth for state in states.values() for each in state.kept}


def _reworded(number: int, side: Side) -> bool:
    return any(isinstance(each.event, PlayCorrected | MomentNoted) for each in side.rulings[number])


def _undone(
    wanted: dict[int, Ruled], actual: dict[int, Ruled], unkept: set[int]
) -> Iterator[Revision]:
    """Take back the undos that do not give the wanted state, and undo afresh where none does."""
    back: dict[int, list[int]] = defaultdict(list)
    afresh = []
    for number, state in wanted.items():
        still_kept = {each for each in actual[number].kept if each.rebirth not in unkept}
        holds = set(state.undos) & set(actual[number].undos)
        if not still_kept.issuperset(state.kept):
            holds = set()
        for undo in set(actual[number].undos) - holds:
            back[undo].append(number)
        if state.undos and not holds:
            afresh.append(number)
    yield from (PlayRedone(undo, tuple(targets)) for undo, targets in sorted(back.items()))
    if afresh:
        kept = dict.fromkeys(each for number in afresh for each in wanted[number].kept)
        yield PlayUndone(tuple(afresh), kept=tuple(kept))


def _with_moments(now: Side, corrected: dict[int, Ruled]) -> dict[int, Ruled]:
    """A moment stays with its roll's character, whichever copy last gave either to another."""
    rolls = {n for n, state in corrected.items() if isinstance(state.play, FateTempted)}
    rolls |= {each.play.roll for each in corrected.values() if isinstance(each.play, MomentNoted)}
    moments = {}
    for roll in sorted(rolls):
        if noted := moment_of(now.history, roll):
            state = corrected.get(noted.number) or now.state(noted.number)
            (character,) = (corrected.get(roll) or now.state(roll)).play.owners
            if isinstance(state.play, MomentNoted) and state.play.character != character:
                moments[noted.number] = state._replace(play=evolve(state.play, character=character))
    return corrected | moments


def _put_in_place(
    merged: History, contested: set[int], astray: set[int], winner: Side, loser: Side
) -> Iterator[PlayMoved]:
    """Contested play goes where the winner has it, and other play where its own copy put it."""

    def stays_for_winner(number: int) -> bool:
        return number in contested or number in winner.rulings or not loser.has_moved(number)

    def stays_for_loser(number: int) -> bool:
        if number in contested:
            return not loser.has_moved(number)
        return loser.has_moved(number) or not winner.has_moved(number)

    winners = {n for n in contested if winner.has_moved(n) or loser.has_moved(n)}
    winners |= {n for n in astray if n in winner.unseen or winner.has_moved(n)}
    yield from _as_in(winner, winners, stays_for_winner, merged)
    yield from _as_in(loser, astray - winners, stays_for_loser, merged)


def _as_in(
    side: Side, numbers: set[int], stays: Callable[[int], bool], merged: History
) -> Iterator[PlayMoved]:
    """Move each to just after the nearest play before it in that copy which `stays` there."""
    history = side.history
    for number in sorted(numbers, key=lambda number: history.place(side.own(number))):
        before = history.play_before(history.place(side.own(number)))
        while not stays(anchor := side.to(whole_of(history.entry(before)))):
            before = history.play_before(history.place(before))
        yield PlayMoved(number, last_part(merged, anchor), parts_of(merged, number))
