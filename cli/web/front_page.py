"""The first page: the party and the latest play for all, and one character's forms for a seat."""

from fractions import Fraction
from typing import NamedTuple

from cli.seats import Seat
from cli.web.forms import Fields, number_in, panel_stamp
from cli.web.site import Site
from ledger.commands.decide.moments import drawn_on
from ledger.commands.decide.remedies import choosing
from ledger.commands.decide.tokens import BENEFITS
from ledger.commands.play import Rebirth
from ledger.replay.history import History
from ledger.replay.lookup import find_character
from ledger.replay.state import Character, Table
from ledger.rules.challenge import cost, could_help
from ledger.rules.death import death_dice, killing_miss
from ledger.rules.fate import allows_target, dice_due
from ledger.rules.odds import MOST_DICE_FOR_ODDS, challenge_odds, death_odds, roll_odds
from ledger.rules.rebirth import rebirth_options
from ledger.text import count, dice_count, person
from projections.log import Filter, Log
from projections.sheets import sheets

RECENT = 15
MOST_DISPUTES = 10


class Odds(NamedTuple):
    stake: str
    chances: dict[str, Fraction]


def shared(site: Site, history: History, past: bool = False) -> dict[str, object]:
    table, log = history.table, Log(history)
    disputed = list(table.open_disputes)
    return {
        "table": table,
        "sheets": sheets(table, table.party),
        "calls": {} if past else site.said.calls,
        "rows": list(log.rows(Filter(last=RECENT)))[::-1],
        "disputed": [log.row(history.entry(number)) for number in disputed[-MOST_DISPUTES:]],
        "open": len(disputed),
        "loose": len(table.loose_ends),
    }


def calls(site: Site, table: Table) -> list[tuple[str, str]]:
    """Each call for a roll in words, after the player whom it is for."""
    called = ((table.characters[number], call) for number, call in site.said.calls.items())
    return [
        (
            person(character.player),
            f"The GM asks {character.name} to roll against {call.target}.",
        )
        for character, call in called
    ]


def panel(site: Site, table: Table, seat: Seat, query: Fields) -> dict[str, object]:
    own = [each for each in table.party if seat.plays(each)]
    chosen = table.characters.get(number_in(query, "who"))
    character = chosen if chosen and seat.plays(chosen) else next(iter(own), None)
    values: dict[str, object] = {
        "own": own,
        "character": character,
        "panel_stamp": panel_stamp(site, table, character),
    }
    if character is None:
        return values
    mine, gm = death_dice(character)
    return values | {
        "call": site.said.calls.get(character.number),
        "offered": site.said.offers.get(character.number),
        "friends": [c for c in table.party if c.tokens is not None and not seat.plays(c)],
        "helpers": [
            helper
            for helper in could_help(table, character)
            if seat.plays(helper) or site.said.offers.get(helper.number) == character.number
        ],
        "can_kill": killing_miss(character),
        "death_dice": (mine, gm),
        "death_odds": Odds(
            f"{dice_count(mine).capitalize()} against the GM's {gm}",
            death_odds(mine, gm) if max(mine, gm) <= MOST_DICE_FOR_ODDS else {},
        ),
        "rebirths": rebirth_choices(table, character),
        "benefits": BENEFITS,
    }


def rebirth_choices(table: Table, character: Character) -> dict[str, str]:
    """Labels, by the value of their radio button."""
    options = rebirth_options(table, character)
    remedies = zip(options, choosing(Rebirth(character.number), options), strict=True)
    return {f"{option.choice}=@{option.subject}": remedy.label for option, remedy in remedies}


def odds(table: Table, fields: Fields) -> Odds:
    """Of the roll or challenge that a form describes so far."""
    character = find_character(table, f"@{number_in(fields, 'who')}")
    if fields.get("command") == "challenge":
        due = cost(bool(fields.get("skill")), "no-gear" in fields)
        stake = f"{count(due, 'token')} and {dice_count(due)}. The purse holds {character.tokens}."
        return Odds(stake, challenge_odds(due))
    if ("using" in fields) == ("unaided" in fields):
        return Odds("Tap what applies to see the odds.", {})
    due = dice_due(table, character, drawn_on(character, tuple(fields.getlist("using"))))
    stake, target = dice_count(due).capitalize(), number_in(fields, "target")
    if not allows_target(table, target):
        return Odds(f"{stake}. Choose a target to see the odds.", {})
    return Odds(
        f"{stake} against {target}", roll_odds(due, target) if due <= MOST_DICE_FOR_ODDS else {}
    )
