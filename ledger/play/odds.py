"""The odds that a throw of either game had."""

from collections.abc import Callable
from typing import Any

from ledger.model.events import Throw
from ledger.model.odds import Attempt
from ledger.play.moments.events import CharacterDied, FateTempted
from ledger.play.moments.odds import death_attempt, roll_attempt
from ledger.play.tokens.events import ChallengeFaced
from ledger.play.tokens.odds import challenge_attempt

ATTEMPTS: dict[type[Throw], Callable[[Any], Attempt]] = {
    FateTempted: roll_attempt,
    CharacterDied: death_attempt,
    ChallengeFaced: challenge_attempt,
}


def attempt_of(throw: Throw) -> Attempt:
    """With the dice that were really thrown."""
    return ATTEMPTS[type(throw)](throw)
