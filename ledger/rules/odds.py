"""Exact odds. With n dice, k**n of the 6**n throws have nothing above k."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, assert_never

from ledger.dice import FACES, SIDES
from ledger.events.moments import CharacterDied, DeathOutcome, FateTempted, RollOutcome
from ledger.events.play import Throw
from ledger.events.tokens import ChallengeFaced, ChallengeOutcome
from ledger.rules.challenge import BEST_FOR_OPPORTUNITY

MOST_DICE_FOR_ODDS = 1_000
"""Past this, a fraction has thousands of digits and says nothing new."""
_NEGLIGIBLE = math.log(1e-18)


def roll_odds(pool: int, target: int) -> dict[str, Fraction]:
    below, up_to = (target - 1) ** pool, target**pool
    return _shares(RollOutcome, SIDES**pool, SIDES**pool - up_to, up_to - below, below)


def death_odds(pool: int, moments: int) -> dict[str, Fraction]:
    gain = tie = 0
    below = 0  # The player's throws whose highest is under the one in hand.
    for player, gm in zip(_highest(pool), _highest(moments), strict=True):
        gain += gm * below
        tie += gm * player
        below += player
    throws = SIDES ** (pool + moments)
    return _shares(DeathOutcome, throws, gain, tie, throws - gain - tie)


def challenge_odds(tokens: int) -> dict[str, Fraction]:
    no_six, low = (SIDES - 1) ** tokens, BEST_FOR_OPPORTUNITY**tokens
    return _shares(ChallengeOutcome, SIDES**tokens, no_six - low, SIDES**tokens - no_six, low)


class Attempt(NamedTuple):
    """All that the odds of a throw depend on."""

    kind: str
    formula: Callable[..., dict[str, Fraction]]
    figures: tuple[int, ...]


def attempt_of(throw: Throw) -> Attempt:
    """With the dice that were really thrown."""
    match throw:
        case FateTempted():
            return Attempt(throw.TAG, roll_odds, (throw.dice.count, throw.target))
        case CharacterDied():
            return Attempt(throw.TAG, death_odds, (throw.dice.count, throw.gm_dice.count))
        case ChallengeFaced():
            return Attempt(throw.TAG, challenge_odds, (throw.dice.count,))
        case _:
            assert_never(throw)


def long_run_dice(moments: int, fewest: int = 0) -> list[float]:
    """The chance of holding 0, 1, 2, … dice after very many lives of this many moments.

    Dice move by one at each death, so the flow between neighbours balances. The ratios are exact;
    the endless tail is cut where it is 1e-18 of the peak. Logarithms keep long lives in range.
    """
    weights = [-math.inf] * fewest + [0.0]
    while weights[-1] - max(weights) > _NEGLIGIBLE:
        dice = len(weights) - 1
        ratio = death_odds(dice, moments)["gain"] / death_odds(dice + 1, moments)["lose"]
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


def _shares(outcomes: type, throws: int, *counts: int) -> dict[str, Fraction]:
    return {name: Fraction(n, throws) for name, n in zip(_NAMES[outcomes], counts, strict=True)}


_NAMES: dict[type, tuple[str, ...]] = {
    outcomes: tuple(outcome.value for outcome in outcomes)
    for outcomes in (RollOutcome, DeathOutcome, ChallengeOutcome)
}
