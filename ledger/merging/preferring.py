"""The rulings that end a merge's conflicts.

All of the other copy's rulings are taken, and these then set each contested event to the preferred
state. They say that state outright, so they give the same in any copy that later takes them.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from attrs import evolve

from ledger.events.moments import FateTempted, MomentNoted
from ledger.events.play import Part, whole_of
from ledger.events.rulings import (
    CopyPreferred,
    PlayCorrected,
    PlayMoved,
    PlayRedone,
    PlayUndone,
    Revision,
)
from ledger.merging.conflicts import Ruled, Side
from ledger.replay.history import History
from ledger.replay.lookup import moment_of, parts_of


def preferring(
    merged: History, contested: Sequence[int], winner: Side, loser: Side, reason: str
) -> Iterator[Revision]:
    now = Side(merged, (), int)
    wanted = {number: winner.state(number) for number in contested}
    actual = {number: now.state(number) for number in contested}
    overruled = {loser.to(each.number) for n in contested for each in loser.rulings[n]}
    overruled -= {winner.to(each.number) for n in contested for each in winner.rulings[n]}
    unkept = {each.rebirth for state in actual.values() for each in state.kept}
    unkept -= {each.rebirth for state in wanted.values() for each in state.kept}
    yield CopyPreferred(tuple(contested), tuple(sorted(overruled)), tuple(sorted(unkept)), reason)
    yield from _undone(wanted, actual)
    corrected = {
        number: state
        for number, state in wanted.items()
        if (state.kept and not state.undos)
        or any(type(e.event) is PlayCorrected for s in (winner, loser) for e in s.rulings[number])
    }
    for number, state in _with_moments(now, corrected).items():
        yield PlayCorrected(number, state.play, state.on, kept=() if state.undos else state.kept)
    moved = [n for n in contested if winner.has_moved(n) or loser.has_moved(n)]
    for number in sorted(moved, key=lambda n: winner.history.place(winner.own_number[n])):
        yield _moved_back(merged, number, winner, loser)


def _undone(wanted: dict[int, Ruled], actual: dict[int, Ruled]) -> Iterator[Revision]:
    back: dict[int, list[int]] = defaultdict(list)
    afresh = []
    for number, state in wanted.items():
        holds = set(state.undos) & set(actual[number].undos)
        holds = holds if set(state.kept) <= set(actual[number].kept) else set()
        for undo in set(actual[number].undos) - holds:
            back[undo].append(number)
        afresh += [number] * bool(state.undos and not holds)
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


def _moved_back(merged: History, number: int, winner: Side, loser: Side) -> PlayMoved:
    """After what it follows in the preferred copy, unless the other has taken that elsewhere."""
    before = winner.own_number[number]
    while True:
        before = winner.history.play_before(winner.history.place(before))
        event = winner.history.entry(before).event
        whole = winner.to(whole_of(event) if isinstance(event, Part) else before)
        if whole in winner.rulings or not loser.has_moved(whole):
            return PlayMoved(
                number, (whole, *parts_of(merged, whole))[-1], parts_of(merged, number)
            )
