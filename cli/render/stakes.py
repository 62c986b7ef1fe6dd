"""What a throw would cost, and its odds, before it is made."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ledger.facade import drawn_on
from ledger.model.commands import Name
from ledger.model.dice import entered
from ledger.model.mismatch import MismatchKind
from ledger.model.odds import MOST_DICE_FOR_ODDS
from ledger.model.state import Character, Table
from ledger.model.text import count, dice_count, series
from ledger.play.moments.commands import Using
from ledger.play.moments.odds import death_odds, roll_odds
from ledger.play.moments.rules.death import death_dice
from ledger.play.moments.rules.fate import allows_target, dice_due
from ledger.play.tokens.events import ChallengeFaced
from ledger.play.tokens.odds import challenge_odds
from ledger.play.tokens.rules.challenge import check_challenge, cost, own_share
from ledger.replay.lookup import find_character
from projections.wording.events import percent_text


class Odds(NamedTuple):
    stake: str
    chances: dict[str, Fraction]
    warning: str = ""


def of_roll(table: Table, character: Character, using: Using, target: int) -> Odds:
    due = dice_due(table, character, drawn_on(character, using))
    stake = dice_count(due).capitalize()
    if not allows_target(table, target):
        return Odds(f"{stake}. Choose a target to see the odds.", {})
    return Odds(
        f"{stake} against {target}", roll_odds(due, target) if due <= MOST_DICE_FOR_ODDS else {}
    )


def of_death(character: Character) -> Odds:
    own, gm = death_dice(character)
    chances = death_odds(own, gm) if max(own, gm) <= MOST_DICE_FOR_ODDS else {}
    return Odds(f"{dice_count(own).capitalize()} against the GM's {gm}", chances)


def of_challenge(
    table: Table, character: Character, skill: str, no_gear: bool, helping: Sequence[Name]
) -> Odds:
    due = cost(bool(skill), no_gear)
    helpers = [find_character(table, name) for name in helping]
    numbers = tuple(helper.number for helper in helpers)
    faced = ChallengeFaced(character.number, "", entered((1,) * due), skill, no_gear, numbers)
    shares = [(character, own_share(faced)), *((helper, 1) for helper in helpers)]
    paid = series(f"{each.name} pays {share} of {each.tokens or 0}" for each, share in shares)
    found = check_challenge(table, character, faced)
    unpaid = (
        f"{m.cause} {m.next_step}"
        for m in found
        if m.kind in (MismatchKind.TOKENS, MismatchKind.HELPER)
    )
    stake = f"{count(due, 'token')} and {dice_count(due)}. {paid}."
    return Odds(stake, challenge_odds(due), next(unpaid, ""))


def of_character(
    table: Table, character: Character, using: Using, target: int | None
) -> Iterator[Odds]:
    if character.defining:
        lowest, highest = table.rules.targets
        for each in range(lowest, highest + 1) if target is None else [target]:
            yield of_roll(table, character, using, each)
        dying = of_death(character)
        yield dying._replace(stake=f"A death. {dying.stake}")
    for skill in () if character.tokens is None else (*character.skills[:1], ""):
        facing = of_challenge(table, character, skill, False, ())
        yield facing._replace(stake=f"{'With' if skill else 'Without'} a skill. {facing.stake}")


def odds_lines(odds: Odds) -> list[str]:
    chances = ", ".join(f"{percent_text(chance)} {name}" for name, chance in odds.chances.items())
    return [f"{odds.stake.rstrip('.')}{chances and ': '}{chances}."]
