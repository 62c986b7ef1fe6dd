"""Stand-in dice, and trying a throw into the past with them for each outcome that it could have."""

from collections.abc import Callable, Iterator
from itertools import product

from ledger.deciding.draft import Draft
from ledger.model.dice import FACES, SIDES, Dice, Pool, Roller, rolled
from ledger.model.events import Throw
from ledger.model.facts import with_facts
from ledger.play.kinds import outcome_of
from ledger.replay.change import Change
from ledger.results import Possibility
from ledger.rulings.events import PlayCorrected


def possibilities(decide: Callable[[Roller], Draft]) -> tuple[Possibility, ...]:
    """What each outcome of a single throw would do, or else each of `STAND_INS`.

    If any is refused, so is the command, and a refusal therefore never reveals a throw.
    """
    thrown: list[str] = []

    def noting_its_side(pool: Pool) -> Dice:
        thrown.append("gm_dice" if pool.for_the_gm else "dice")
        return STAND_INS[0](pool)

    first = decide(noting_its_side).change
    throws = list(_by_the_product(first))
    if len(throws) != 1:
        others = (decide(roller).change for roller in STAND_INS[1:])
        return tuple(Possibility(None, change) for change in (first, *others))
    (throw,) = throws
    found = {str(outcome_of(throw)): first}
    for faces in product(FACES, repeat=len(thrown)):
        face_of = dict(zip(thrown, faces, strict=True))
        sides = {side: rolled([face] * throw.sides[side].count) for side, face in face_of.items()}
        outcome = str(outcome_of(with_facts(throw, **sides)))
        if outcome not in found:
            roller = showing(face_of.get("dice", 1), face_of.get("gm_dice", 1))
            found[outcome] = decide(roller).change
    return tuple(Possibility(outcome, change) for outcome, change in found.items())


def _by_the_product(change: Change) -> Iterator[Throw]:
    for entry in change.entries:
        event = entry.event
        if isinstance(event, PlayCorrected) and event.rerolled and isinstance(event.play, Throw):
            yield event.play
        elif isinstance(event, Throw) and event.has_rolled_dice:
            yield event


def showing(players_face: int, gms_face: int) -> Roller:
    """Stand-in dice, all of one side alike."""
    return lambda pool: rolled([gms_face if pool.for_the_gm else players_face] * pool.size)


STAND_INS = (*(showing(face, face) for face in FACES), showing(1, SIDES), showing(SIDES, 1))
"""Every throw meets each of its outcomes. The last two are a death's gain and its loss."""
