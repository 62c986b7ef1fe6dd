"""What a throw would cost, and its odds, before it is made."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ledger.facade import drawn_on
from ledger.model.commands import Name
from ledger.model.mismatch import MismatchKind
from ledger.model.odds import MOST_DICE_FOR_ODDS
from ledger.model.state import Character, Table
from ledger.model.text import count, dice_count, series
from ledger.play.moments.commands import Using
from ledger.play.moments.odds import death_odds, roll_odds
from ledger.play.moments.rules.death import death_dice
from ledger.play.moments.rules.fate import allows_target, dice_due
from ledger.play.tokens.odds import challenge_odds
from ledger.play.tokens.rules.challenge import check_payment, cost, own_share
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
    chances = roll_odds(due, target) if due <= MOST_DICE_FOR_ODDS else {}
    return Odds(f"{stake} against {target}", chances)


def of_death(character: Character) -> Odds:
    own, gm = death_dice(character)
    chances = death_odds(own, gm) if max(own, gm) <= MOST_DICE_FOR_ODDS else {}
    stake = f"{dice_count(own).capitalize()} against the GM's {count(gm, 'die', 'dice')}"
    return Odds(stake, chances)


def of_challenge(
    table: Table, character: Character, skill: str, no_gear: bool, helping: Sequence[Name]
) -> Odds:
    due = cost(bool(skill), no_gear)
    helpers = [find_character(table, name) for name in helping]
    numbers = [helper.number for helper in helpers]
    shares = [(character, own_share(due, numbers)), *((helper, 1) for helper in helpers)]
    paid = series(_payment(each, share) for each, share in shares)
    unpaid = (
        f"{each.cause} {each.next_step}"
        for each in check_payment(table, character, due, numbers)
        if each.kind in (MismatchKind.TOKENS, MismatchKind.HELPER)
    )
    stake = f"{count(due, 'token')} and {dice_count(due)}. {paid}."
    return Odds(stake, challenge_odds(due), next(unpaid, ""))


def _payment(payer: Character, share: int) -> str:
    purse = count(payer.tokens or 0, "token")
    return f"{payer.name} pays {share} of their {purse}" if share else f"{payer.name} pays nothing"


def of_character(
    table: Table, character: Character, using: Using, target: int | None
) -> Iterator[Odds]:
    """Of each throw that a character could make now."""
    if character.defining:
        lowest, highest = table.rules.targets
        targets = range(lowest, highest + 1) if target is None else [target]
        for each in targets:
            yield of_roll(table, character, using, each)
        dying = of_death(character)
        yield dying._replace(stake=f"A death. {dying.stake}")
    if character.tokens is not None:
        if character.skills:
            skilled = of_challenge(table, character, character.skills[0], no_gear=False, helping=())
            yield skilled._replace(stake=f"With a skill. {skilled.stake}")
        unskilled = of_challenge(table, character, skill="", no_gear=False, helping=())
        yield unskilled._replace(stake=f"Without a skill. {unskilled.stake}")


def odds_lines(odds: Odds) -> list[str]:
    chances = ", ".join(f"{percent_text(chance)} {name}" for name, chance in odds.chances.items())
    stake = odds.stake.rstrip(".")
    return [f"{stake}: {chances}." if chances else f"{stake}."]
