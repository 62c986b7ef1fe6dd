"""The first page: the party and the latest play for all, and one character's forms for a seat."""

from collections.abc import Sequence
from itertools import islice

from cli.render.stakes import of_death
from cli.seats import CallsAndOffers, Seat
from cli.seats.stamps import digest
from cli.web.forms import Fields, number_in
from cli.web.view import View
from ledger.model import house
from ledger.model.events import Action
from ledger.model.mismatch import Option
from ledger.model.state import Character, Table
from ledger.play.acting import player_narrates
from ledger.play.kinds import outcome_of
from ledger.play.moments.choices import choosing
from ledger.play.moments.commands import Rebirth
from ledger.play.moments.events import CharacterReborn
from ledger.play.moments.rules.death import death_dice, killing_miss
from ledger.play.moments.rules.rebirth import rebirth_options
from ledger.play.tokens.commands import BENEFITS
from ledger.play.tokens.rules.challenge import could_help
from ledger.replay.history import History
from projections.log import Filter, Log
from projections.sheets import sheets

RECENT = 15
MOST_DISPUTES = 10
NARRATED_WITHIN = 30
Untold = dict[int, tuple[int, Action]]


def shared(history: History, said: CallsAndOffers) -> dict[str, object]:
    table, log = history.table, Log(history)
    disputed = list(table.open_disputes)
    return {
        "table": table,
        "sheets": sheets(table, table.party),
        "calls": said.calls,
        "doomed": said.deaths,
        "meanings": house.MEANINGS,
        "rows": list(log.rows(Filter(last=RECENT)))[::-1],
        "disputed": [log.row(history.entry(number)) for number in disputed[-MOST_DISPUTES:]],
        "open": len(disputed),
        "loose": len(table.loose_ends),
    }


def panel(view: View, seat: Seat, query: Fields) -> dict[str, object]:
    table, said = view.history.table, view.said
    own = [each for each in table.party if seat.plays(each)]
    # Unless one is asked for, a player gets the character whom the GM is waiting for.
    wanted = [number_in(query, "who"), *(each.who for each in view.summonses if not seat.gm)]
    chosen = (table.characters[number] for number in wanted if number in table.characters)
    character = next((each for each in (*chosen, *own) if seat.plays(each)), None)
    untold = _untold(view.history)
    values: dict[str, object] = {
        "own": own,
        "character": character,
        "own_stamp": "",
        "panel_stamp": _panel_stamp(said, table, character, untold),
    }
    if character is None:
        return values
    call, death_call = said.calls.get(character.number), said.deaths.get(character.number)
    throw = untold.get(character.number)
    return values | {
        "own_stamp": digest(character, call, death_call),
        "sheet": sheets(table, [character])[0],
        "call": call,
        "death_call": death_call,
        "offered": said.offers.get(character.number),
        "friends": [c for c in table.party if c.tokens is not None and not seat.plays(c)],
        "helpers": [
            helper
            for helper in could_help(table, character)
            if seat.plays(helper) or said.offers.get(helper.number) == character.number
        ],
        "untold": throw if throw and (seat.gm or player_narrates(outcome_of(throw[1]))) else None,
        "can_kill": killing_miss(character),
        "death_dice": death_dice(character),
        "death_odds": of_death(character),
        "rebirths": rebirth_labels(character, rebirth_options(table, character)),
        "benefits": BENEFITS,
    }


def panel_stamps(view: View) -> dict[str, str]:
    """Of all that each character's panel shows, so that a page knows when to fetch it again."""
    table, untold = view.history.table, _untold(view.history)
    return {
        str(each.number if each else 0): _panel_stamp(view.said, table, each, untold)
        for each in (None, *table.party)
    }


def _panel_stamp(
    said: CallsAndOffers, table: Table, character: Character | None, untold: Untold
) -> str:
    party = [(c.number, c.name, c.player, c.alive, c.tokens is None) for c in table.party]
    if character is None:
        return digest(party, table.rules)
    who = character.number
    helpers = [(each.number, each.tokens) for each in could_help(table, character)]
    calls = said.calls.get(who), said.deaths.get(who), said.offers
    return digest(party, table.rules, character, calls, helpers, untold.get(who))


def _untold(history: History) -> Untold:
    """Each character's latest throw in this life, if it is recent and has no narration."""
    latest: Untold = {}
    reborn = set()
    for entry in islice(history.standing_play(), NARRATED_WITHIN):
        if isinstance(entry.event, CharacterReborn):
            reborn.add(entry.event.character)
        elif isinstance(entry.event, Action) and entry.event.character not in reborn:
            latest.setdefault(entry.event.character, (entry.number, entry.event))
    return {who: throw for who, throw in latest.items() if not throw[1].result}


def rebirth_labels(character: Character, options: Sequence[Option]) -> dict[str, str]:
    """Labels, by the value of their radio button."""
    remedies = zip(options, choosing(Rebirth(character.number), options), strict=True)
    return {f"{option.choice}=@{option.subject}": remedy.label for option, remedy in remedies}
