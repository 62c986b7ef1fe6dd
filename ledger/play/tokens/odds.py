"""The exact odds of a challenge."""

from fractions import Fraction

from ledger.model.dice import SIDES
from ledger.model.odds import Attempt, shares
from ledger.model.outcomes import ChallengeOutcome
from ledger.play.tokens.events import ChallengeFaced
from ledger.play.tokens.rules.challenge import BEST_FOR_OPPORTUNITY


def challenge_odds(tokens: int) -> dict[str, Fraction]:
    no_six, low = (SIDES - 1) ** tokens, BEST_FOR_OPPORTUNITY**tokens
    throws = SIDES**tokens
    return shares(
        throws,
        {
            ChallengeOutcome.CLEAN: no_six - low,
            ChallengeOutcome.MISHAP: throws - no_six,
            ChallengeOutcome.OPPORTUNITY: low,
        },
    )


def challenge_attempt(faced: ChallengeFaced) -> Attempt:
    return Attempt(faced.TAG, challenge_odds, (faced.dice.count,))
