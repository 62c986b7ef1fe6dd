"""The odds that a form shows while it is filled in."""

from cli.render.stakes import Odds, of_challenge, of_roll
from cli.web.forms import Fields, number_in
from ledger.model.state import Table
from ledger.replay.lookup import find_character


def odds(table: Table, fields: Fields) -> Odds:
    """Of the roll or challenge that a form describes so far."""
    character = find_character(table, f"@{number_in(fields, 'who')}")
    if fields.get("command") == "challenge":
        return of_challenge(
            table, character, fields.get("skill", ""), "no-gear" in fields, fields.getlist("helper")
        )
    if ("using" in fields) == ("unaided" in fields):
        return Odds("Tap what applies to see the odds.", {})
    return of_roll(table, character, tuple(fields.getlist("using")), number_in(fields, "target"))
