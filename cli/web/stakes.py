"""What a throw would cost, and its odds, before it is made."""

from fractions import Fraction
from typing import NamedTuple

from cli.web.forms import Fields, number_in
from ledger.commands.decide.moments import drawn_on
from ledger.dice import entered
from ledger.events.tokens import ChallengeFaced
from ledger.mismatch import Kind
from ledger.replay.lookup import find_character
from ledger.replay.state import Character, Table
from ledger.rules.challenge import check_challenge, cost, own_share
from ledger.rules.death import death_dice
from ledger.rules.fate import allows_target, dice_due
from ledger.rules.odds import MOST_DICE_FOR_ODDS, challenge_odds, death_odds, roll_odds
from ledger.text import count, dice_count, series


class Odds(NamedTuple):
    stake: str
    chances: dict[str, Fraction]
    warning: str = ""


def odds(table: Table, fields: Fields) -> Odds:
    """Of the roll or challenge that a form describes so far."""
    character = find_character(table, f"@{number_in(fields, 'who')}")
    if fields.get("command") == "challenge":
        return _of_challenge(table, character, fields)
    if ("using" in fields) == ("unaided" in fields):
        return Odds("Tap what applies to see the odds.", {})
    due = dice_due(table, character, drawn_on(character, tuple(fields.getlist("using"))))
    stake, target = dice_count(due).capitalize(), number_in(fields, "target")
    if not allows_target(table, target):
        return Odds(f"{stake}. Choose a target to see the odds.", {})
    return Odds(
        f"{stake} against {target}", roll_odds(due, target) if due <= MOST_DICE_FOR_ODDS else {}
    )


def of_death(character: Character) -> Odds:
    own, gm = death_dice(character)
    chances = death_odds(own, gm) if max(own, gm) <= MOST_DICE_FOR_ODDS else {}
    return Odds(f"{dice_count(own).capitalize()} against the GM's {gm}", chances)


def _of_challenge(table: Table, character: Character, fields: Fields) -> Odds:
    skill, no_gear = fields.get("skill", ""), "no-gear" in fields
    due = cost(bool(skill), no_gear)
    helpers = [find_character(table, name) for name in fields.getlist("helper")]
    numbers = tuple(helper.number for helper in helpers)
    faced = ChallengeFaced(character.number, "", entered((1,) * due), skill, no_gear, numbers)
    shares = [(character, own_share(faced)), *((helper, 1) for helper in helpers)]
    paid = series(f"{each.name} pays {share} of {each.tokens or 0}" for each, share in shares)
    found = check_challenge(table, character, faced)
    unpaid = (f"{m.cause} {m.next_step}" for m in found if m.kind in (Kind.TOKENS, Kind.HELPER))
    stake = f"{count(due, 'token')} and {dice_count(due)}. {paid}."
    return Odds(stake, challenge_odds(due), next(unpaid, ""))
