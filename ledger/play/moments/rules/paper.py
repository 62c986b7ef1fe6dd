"""Defining Moments: the lines of a paper sheet."""

from ledger.model.mismatch import Mismatch, broken, out_of_range
from ledger.play.moments.events import DefiningMomentBrought, MomentBrought
from ledger.play.moments.rules.fate import notes_a_moment

MOST_PAPER_DICE = 1_000


def check_paper(brought: DefiningMomentBrought | MomentBrought) -> list[Mismatch]:
    if isinstance(brought, DefiningMomentBrought):
        return out_of_range("A Defining Moment's dice", brought.dice, 0, MOST_PAPER_DICE)
    if notes_a_moment(brought.outcome):
        return []
    return [broken("A mixed success leaves no moment.", "Bring in only successes and misses.")]
