"""Trying a throw into the past with stand-in dice, once for each outcome that it could have."""

from collections.abc import Callable
from itertools import product

from ledger.deciding.batch import Batch
from ledger.deciding.draft import Draft
from ledger.model.commands import Command
from ledger.model.dice import FACES, Roller, rolled
from ledger.model.events import Throw
from ledger.model.facts import with_facts
from ledger.play.kinds import outcome_of
from ledger.results import Possibility
from ledger.rulings.events import PlayCorrected


def possibilities(command: Command, decide: Callable[[Roller], Draft]) -> tuple[Possibility, ...]:
    """What each outcome of the command's throw would do. A batch may make many, and gives none.

    If any outcome is refused, so is the command, and a refusal therefore never reveals a throw.
    """
    if isinstance(command, Batch):
        return ()
    first = decide(showing(1, 1)).change
    throw = first.main.play if isinstance(first.main, PlayCorrected) else first.main
    if not isinstance(throw, Throw):
        return ()
    # A command's field for a side's dice has the name of that side's fact.
    thrown = [
        side for side, dice in throw.sides.items() if dice.count and getattr(command, side) is None
    ]
    found = {str(outcome_of(throw)): first}
    for faces in product(FACES, repeat=len(thrown)):
        face_of = dict(zip(thrown, faces, strict=True))
        sides = {side: rolled([face] * throw.sides[side].count) for side, face in face_of.items()}
        outcome = str(outcome_of(with_facts(throw, **sides)))
        if outcome not in found:
            roller = showing(face_of.get("dice", 1), face_of.get("gm_dice", 1))
            found[outcome] = decide(roller).change
    return tuple(Possibility(outcome, change) for outcome, change in found.items())


def showing(players_face: int, gms_face: int) -> Roller:
    """Stand-in dice, all of one side alike."""
    return lambda pool: rolled([gms_face if pool.for_the_gm else players_face] * pool.size)
