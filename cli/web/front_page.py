"""The first page: the party and the latest play for all, and one character's forms for a seat."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from cli.render.odds import Odds, of_challenge, of_death, of_roll
from cli.seats import PendingCalls, Seat
from cli.seats.staleness import digest
from cli.web.forms import Fields, number_in
from cli.web.page_request import PageRequest
from cli.web.sealed_throws import shown_throws
from cli.web.view import View
from ledger.model import house
from ledger.model.events import Action
from ledger.model.mismatch import Option
from ledger.model.outcomes import OUTCOME_WORDS, Choice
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
from ledger.replay.lookup import find_character
from projections.log import Filter, Log
from projections.sheets import sheets

RECENT = 15
MOST_DISPUTES = 10
NARRATED_WITHIN = 30


class Unnarrated(NamedTuple):
    number: int
    play: Action


def front_page(request: PageRequest) -> str:
    view = request.view
    values = shared(view.history, view.pending) | _panel(view, request.seat, request.query)
    return request.render("table", **values)


def past_front_page(request: PageRequest) -> str:
    now = request.view.history
    values = shared(request.when.history(now), PendingCalls())
    return request.render("past", head=now.head, sessions=now.table.sessions, **values)


def odds_fragment(request: PageRequest) -> str:
    """The odds of the roll or challenge that a form describes so far."""
    table, form = request.view.history.table, request.query
    character = find_character(table, f"@{number_in(form, 'who')}")
    if form.get("command") == "challenge":
        odds = of_challenge(
            table,
            character,
            skill=form.get("skill", ""),
            no_gear="no-gear" in form,
            helping=form.getlist("helper"),
        )
    elif ("using" in form) == ("unaided" in form):
        odds = Odds("Tap what applies to see the odds.", {})
    else:
        odds = of_roll(table, character, tuple(form.getlist("using")), number_in(form, "target"))
    return request.render("odds", odds=odds)


def shared(history: History, pending: PendingCalls) -> dict[str, object]:
    """The values of shared.html, which is the same for every seat."""
    table, log = history.table, Log(history)
    disputed = list(table.open_disputes)
    return {
        "table": table,
        "sheets": sheets(table, table.party),
        "calls": pending.calls,
        "doomed": pending.deaths,
        "meanings": house.MEANINGS,
        "rows": list(log.rows(Filter(last=RECENT, folded=True)))[::-1],
        "disputed": [log.row(history.entry(number)) for number in disputed[-MOST_DISPUTES:]],
        "open": len(disputed),
        "loose": len(table.loose_ends),
    }


def _panel(view: View, seat: Seat, query: Fields) -> dict[str, object]:
    table, pending = view.history.table, view.pending
    character = _in_the_panel(view, seat, number_in(query, "who"))
    unnarrated = _unnarrated(view.history)
    values: dict[str, object] = {
        "own": [each for each in table.party if seat.plays(each)],
        "character": character,
        "own_stamp": "",
        "panel_stamp": _panel_stamp(pending, table, character, unnarrated),
    }
    if character is None:
        return values
    call, death_call = pending.calls.get(character.number), pending.deaths.get(character.number)
    to_narrate = unnarrated.get(character.number)
    if to_narrate and not (seat.gm or player_narrates(outcome_of(to_narrate.play))):
        to_narrate = None
    options = rebirth_options(table, character)
    return values | {
        "own_stamp": digest(character, call, death_call),
        "sheet": sheets(table, [character])[0],
        "call": call,
        "death_call": death_call,
        "witnessed": {} if seat.gm else shown_throws(view.history, character, death_call),
        "offered": pending.offers.get(character.number),
        "friends": [c for c in table.party if c.tokens is not None and not seat.plays(c)],
        "helpers": [
            helper
            for helper in could_help(table, character)
            if seat.plays(helper) or pending.offers.get(helper.number) == character.number
        ],
        "to_narrate": to_narrate,
        "can_kill": killing_miss(character),
        "death_dice": death_dice(character),
        "death_odds": of_death(character),
        "death_was": character.death and OUTCOME_WORDS[character.death.outcome].one,
        "rebirths": rebirth_labels(character, options),
        "promotes": any(option.choice is Choice.PROMOTE for option in options),
        "benefits": BENEFITS,
    }


def _in_the_panel(view: View, seat: Seat, asked_for: int) -> Character | None:
    """The one asked for, or for a player the one whom the GM awaits, or the seat's first."""
    table = view.history.table
    awaited = [] if seat.gm else [each.who for each in view.announcements]
    for number in (asked_for, *awaited, *(each.number for each in table.party)):
        character = table.characters.get(number)
        if character and seat.plays(character):
            return character
    return None


def panel_stamps(view: View) -> dict[str, str]:
    """A stamp of each character's panel, so that a page knows when to fetch it again."""
    table, unnarrated = view.history.table, _unnarrated(view.history)
    return {
        str(each.number if each else 0): _panel_stamp(view.pending, table, each, unnarrated)
        for each in (None, *table.party)
    }


def _panel_stamp(
    pending: PendingCalls,
    table: Table,
    character: Character | None,
    unnarrated: dict[int, Unnarrated],
) -> str:
    party = [(c.number, c.name, c.player, c.alive, c.tokens is None) for c in table.party]
    if character is None:
        return digest(party, table.rules)
    who = character.number
    helpers = [(each.number, each.tokens) for each in could_help(table, character)]
    calls = pending.calls.get(who), pending.deaths.get(who), pending.offers
    return digest(party, table.rules, table.seal, character, calls, helpers, unnarrated.get(who))


def _unnarrated(history: History) -> dict[int, Unnarrated]:
    """Each character's latest action in this life, if it is recent and has no narration."""
    latest: dict[int, Unnarrated] = {}
    reborn = set()
    for entry in islice(history.standing_play(), NARRATED_WITHIN):
        if isinstance(entry.event, CharacterReborn):
            reborn.add(entry.event.character)
        elif isinstance(entry.event, Action) and entry.event.character not in reborn:
            latest.setdefault(entry.event.character, Unnarrated(entry.number, entry.event))
    return {who: each for who, each in latest.items() if not each.play.result}


def rebirth_labels(character: Character, options: Sequence[Option]) -> dict[str, str]:
    """Labels, by the value of their radio button."""
    remedies = choosing(Rebirth(character.number), options)
    return {
        rebirth_value(option.choice, option.subject): remedy.label
        for option, remedy in zip(options, remedies, strict=True)
    }


def rebirth_value(choice: Choice, subject: int | None) -> str:
    """As `FormReader.choice` reads it."""
    return f"{choice}=@{subject}"
