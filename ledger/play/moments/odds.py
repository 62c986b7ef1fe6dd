"""Exact odds. With n dice, k**n of the 6**n throws have nothing above k."""

import math
from fractions import Fraction
from functools import lru_cache

from ledger.model.dice import FACES, SIDES
from ledger.model.odds import Attempt, shares
from ledger.model.outcomes import DeathOutcome, RollOutcome
from ledger.play.moments.events import CharacterDied, FateTempted

_NEGLIGIBLE = math.log(1e-18)


def roll_odds(pool: int, target: int) -> dict[str, Fraction]:
    below, up_to = (target - 1) ** pool, target**pool
    throws = SIDES**pool
    return shares(
        throws,
        {
            RollOutcome.SUCCESS: throws - up_to,
            RollOutcome.MIXED: up_to - below,
            RollOutcome.MISS: below,
        },
    )


def death_odds(pool: int, moments: int) -> dict[str, Fraction]:
    gain = tie = 0
    below = 0  # The player's throws whose highest is under the one in hand.
    for player, gm in zip(_highest(pool), _highest(moments), strict=True):
        gain += gm * below
        tie += gm * player
        below += player
    throws = SIDES ** (pool + moments)
    lose = throws - gain - tie
    return shares(throws, {DeathOutcome.GAIN: gain, DeathOutcome.TIE: tie, DeathOutcome.LOSE: lose})


def roll_attempt(roll: FateTempted) -> Attempt:
    return Attempt(roll.TAG, roll_odds, (roll.dice.count, roll.target))


def death_attempt(death: CharacterDied) -> Attempt:
    return Attempt(death.TAG, death_odds, (death.dice.count, death.gm_dice.count))


def long_run_dice(moments: int, fewest: int = 0) -> list[float]:
    """The chance of holding 0, 1, 2, … dice after very many lives of this many moments.

    Dice move by one at each death, so the flow between neighbours balances. The ratios are exact;
    the endless tail is cut where it is 1e-18 of the peak. Logarithms keep long lives in range.
    """
    weights = [-math.inf for _ in range(fewest)] + [0.0]
    while weights[-1] - max(weights) > _NEGLIGIBLE:
        dice = len(weights) - 1
        gain = death_odds(dice, moments)[DeathOutcome.GAIN]
        loss = death_odds(dice + 1, moments)[DeathOutcome.LOSE]
        ratio = gain / loss
        if not ratio:
            break
        weights.append(weights[-1] + math.log(ratio.numerator) - math.log(ratio.denominator))
    peak = max(weights)
    scaled = [math.exp(weight - peak) for weight in weights]
    total = math.fsum(scaled)
    return [weight / total for weight in scaled]


@lru_cache(maxsize=64)
def _highest(dice: int) -> tuple[int, ...]:
    """How many throws have each highest die, from 0 (no dice) to 6."""
    return (0**dice, *(face**dice - (face - 1) ** dice for face in FACES))
