"""Defining Moments: the lines of a paper sheet."""

from ledger.model.kinds import CharacterKind
from ledger.model.mismatch import Mismatch, broken, out_of_range
from ledger.model.state import Character, Moment, Table
from ledger.play.moments.events import DefiningMomentBrought, MomentBrought
from ledger.play.moments.rules.fate import notes_a_moment
from ledger.play.moments.rules.rebirth import define

MOST_PAPER_DICE = 1_000


def check_defining(
    table: Table, character: Character, brought: DefiningMomentBrought
) -> list[Mismatch]:
    return out_of_range("A Defining Moment's dice", brought.dice, 0, MOST_PAPER_DICE)


def bring_defining(
    table: Table, character: Character, number: int, brought: DefiningMomentBrought
) -> None:
    define(character, number, brought.text, brought.dice)


def check_gathered(table: Table, character: Character, brought: MomentBrought) -> list[Mismatch]:
    if notes_a_moment(brought.outcome):
        return []
    return [broken("A mixed success leaves no moment.", "Bring in only successes and misses.")]


def bring_gathered(table: Table, character: Character, number: int, brought: MomentBrought) -> None:
    character.moments[number] = Moment(brought.text, brought.outcome)


KINDS = (
    CharacterKind(DefiningMomentBrought, check_defining, bring_defining),
    CharacterKind(MomentBrought, check_gathered, bring_gathered),
)
