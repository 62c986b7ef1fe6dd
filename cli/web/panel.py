"""One character's part of the first page: their sheet, and the forms that a seat has for them."""

from collections.abc import Sequence

from cli.render.odds import of_death
from cli.seats import PendingCalls, Seat
from cli.seats.staleness import call_mark, digest
from cli.web.forms import number_in
from cli.web.moves import Lead, Move, RecentAction, gms_lead, offering, players_lead, recent_actions
from cli.web.page_request import PageRequest
from cli.web.sealed_throws import shown_throws
from cli.web.view import View
from ledger.model.mismatch import Option
from ledger.model.outcomes import DEATH_WORDS, Choice
from ledger.model.state import Character, Table
from ledger.play.acting import player_narrates
from ledger.play.kinds import outcome_of
from ledger.play.moments.choices import choosing
from ledger.play.moments.commands import Rebirth
from ledger.play.moments.rules.death import death_dice, killing_miss
from ledger.play.moments.rules.rebirth import rebirth_options
from ledger.play.tokens.commands import BENEFITS
from ledger.play.tokens.rules.challenge import could_help
from projections.log import Log
from projections.sheets import sheets

MOST_UNNARRATED = 4


def panel(request: PageRequest) -> dict[str, object]:
    """The values of table.html and panel.html."""
    view, seat = request.view, request.seat
    history, table, pending = view.history, view.history.table, view.pending
    recent = recent_actions(history)
    character = _in_the_panel(request, recent)
    values: dict[str, object] = {
        "own": seat.characters(table),
        "character": character,
        "own_stamp": "",
        "panel_stamp": _panel_stamp(pending, table, character, recent),
    }
    if character is None:
        return values
    who, thrown = character.number, request.answered.thrown
    call, death_call = pending.calls.get(who), pending.deaths.get(who)
    actions = _actions_of(character, recent)
    latest = actions[0] if actions and actions[0].in_this_life else None
    if seat.gm:
        lead = gms_lead(pending, character)
    else:
        lead = players_lead(table, pending, character, latest, thrown.number if thrown else None)
    if request.refused and not lead.pressing:
        lead = Lead(None)  # The form that came back is open instead.
    options, offers = rebirth_options(table, character), offering(table, pending, character)
    offered_by = [each.number for each in offers]
    return values | {
        "own_stamp": digest(character, call, death_call, pending.offers.get(who), offered_by),
        "sheet": sheets(table, [character])[0],
        "Move": Move,
        "lead": lead,
        "call": call,
        "call_mark": call_mark(call),
        "death_call": death_call,
        "witnessed": {} if seat.gm else shown_throws(history, character, death_call),
        "offered": table.characters.get(pending.offers.get(who, 0)),
        "friends": [c for c in table.party if c.tokens is not None and not seat.plays(c)],
        "offers": offers,
        "helpers": [c for c in could_help(table, character) if seat.plays(c) or c in offers],
        "latest": latest,
        "unnarrated": _unnarrated(seat, actions),
        "can_kill": killing_miss(character),
        "death_dice": death_dice(character),
        "death_odds": of_death(character),
        "death": character.death and Log(history).row(history.entry(character.death.number)),
        "death_words": character.death and DEATH_WORDS[character.death.outcome],
        "rebirths": rebirth_labels(character, options),
        "promotes": any(option.choice is Choice.PROMOTE for option in options),
        "benefits": BENEFITS,
    }


def _in_the_panel(request: PageRequest, recent: list[RecentAction]) -> Character | None:
    """The one asked for. For a player, else the one who is awaited, or who acted last."""
    view, seat, table = request.view, request.seat, request.view.history.table
    wanted = [number_in(request.query, "who")]
    if not seat.gm:
        wanted += (each.who for each in view.announcements)
        wanted += (each.number for each in table.party if not each.alive)
        acted = (table.characters.get(each.play.character) for each in recent)
        wanted += (each.number for each in acted if each and not each.retired)
    for number in (*wanted, *(each.number for each in table.party)):
        character = table.characters.get(number)
        if character and seat.plays(character):
            return character
    return None


def _actions_of(character: Character, recent: list[RecentAction]) -> list[RecentAction]:
    return [each for each in recent if each.play.character == character.number]


def _unnarrated(seat: Seat, actions: list[RecentAction]) -> list[RecentAction]:
    """Those that this seat could still tell."""
    untold = [each for each in actions[:MOST_UNNARRATED] if not each.play.result]
    return [each for each in untold if seat.gm or player_narrates(outcome_of(each.play))]


def panel_stamps(view: View) -> dict[str, str]:
    """A stamp of each character's panel, so that a page knows when to fetch it again."""
    table, recent = view.history.table, recent_actions(view.history)
    return {
        str(each.number if each else 0): _panel_stamp(view.pending, table, each, recent)
        for each in (None, *table.party)
    }


def _panel_stamp(
    pending: PendingCalls, table: Table, character: Character | None, recent: list[RecentAction]
) -> str:
    party = [(c.number, c.name, c.player, c.alive, c.tokens is None) for c in table.party]
    if character is None:
        return digest(party, table.rules)
    who = character.number
    helpers = [(each.number, each.tokens) for each in could_help(table, character)]
    calls = pending.calls.get(who), pending.deaths.get(who), pending.offers
    actions = _actions_of(character, recent)[:MOST_UNNARRATED]
    corrections = character.death and table.corrections.get(character.death.number)
    return digest(party, table.rules, table.seal, character, calls, helpers, actions, corrections)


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
