"""Trying a throw into the past with stand-in dice, once for each outcome that it could have."""

from collections.abc import Callable, Sequence
from itertools import product

from ledger.deciding.draft import Batch, Draft
from ledger.model.commands import Command
from ledger.model.dice import FACES, Dice, DiceSource, Roller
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
    first = decide(lambda count: (1,) * count).change
    throw = first.main.play if isinstance(first.main, PlayCorrected) else first.main
    if not isinstance(throw, Throw):
        return ()
    # A command's field for a side's dice has the name of that side's fact.
    thrown = [
        side for side, dice in throw.sides.items() if dice.count and getattr(command, side) is None
    ]
    found = {str(outcome_of(throw)): first}
    for faces in product(FACES, repeat=len(thrown)):
        sides = {
            side: Dice((face,) * throw.sides[side].count, DiceSource.ROLLED)
            for side, face in zip(thrown, faces, strict=True)
        }
        outcome = str(outcome_of(with_facts(throw, **sides)))
        if outcome not in found:
            found[outcome] = decide(_showing(faces)).change
    return tuple(Possibility(outcome, change) for outcome, change in found.items())


def _showing(faces: Sequence[int]) -> Roller:
    """Every die of the first throw shows the first face, and so on."""
    waiting = iter(faces)
    return lambda count: (next(waiting),) * count if count else ()
