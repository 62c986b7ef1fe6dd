"""What the exact odds of both games have in common."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

MOST_DICE_FOR_ODDS = 1_000
"""Past this, a fraction has thousands of digits and says nothing new."""

Odds = dict[str, Fraction]


class Attempt(NamedTuple):
    """All that the odds of a throw depend on."""

    kind: str
    formula: Callable[..., Odds]
    figures: tuple[int, ...]


def shares(throws: int, counts: Mapping[str, int]) -> Odds:
    """Each outcome's share of all the possible throws."""
    return {str(outcome): Fraction(count, throws) for outcome, count in counts.items()}
