"""What a player may do. The GM may do anything."""

from attrs import evolve

from cli.seats.calls import CallsAndOffers
from cli.seats.seat import Forbidden, Seat
from ledger.facade import to_narrate
from ledger.model.commands import Command, PlayCommand
from ledger.model.errors import Refusal
from ledger.model.state import Character, Table
from ledger.model.text import as_seen, comparable, same_person
from ledger.play.acting import player_narrates
from ledger.play.kinds import outcome_of
from ledger.play.moments.commands import Die, Rebirth, Roll
from ledger.play.party.commands import Join, Note
from ledger.play.tokens.commands import Challenge, TakeOpportunity
from ledger.replay.history import History
from ledger.replay.lookup import find_character
from ledger.rulings.commands import Dispute, Narrate


def permit(seat: Seat, command: Command, history: History, said: CallsAndOffers) -> None:
    """A player joins, disputes, and plays their own characters here and now, by the rules."""
    if seat.gm:
        return
    if command.on or (isinstance(command, PlayCommand) and command.late):
        seat.must_be_gm()
    table = history.table
    match command:
        case Dispute():
            pass
        case Join(tokens=None, defining=(), gathered=(), deaths=0) if command.player == seat.name:
            _captures_no_name(table, command.name)
        case Rebirth(as_played=False) | TakeOpportunity():
            seat.own(table, command.character)
        case Note() if command.about is not None:
            seat.own(table, command.about)
        case Narrate():
            _is_narrator(seat, history, command)
        case Die() if called := said.deaths.get(
            number := seat.own(table, command.character).number
        ):
            if evolve(command, character=number, by=None) != called.command(number, command.dice):
                seat.must_be_gm()
        case Roll(as_played=False):
            call = said.calls.get(_undoomed(seat.own(table, command.character), said))
            if call and command.target != call.target:
                raise Forbidden(
                    f"The GM has called for target {call.target}.", "Roll against that."
                )
        case Challenge(as_played=False):
            actor = _undoomed(seat.own(table, command.character), said)
            for name in command.helpers:
                if said.offers.get(find_character(table, name).number) != actor:
                    seat.own(table, name)
        case _:
            seat.must_be_gm()


def _undoomed(character: Character, said: CallsAndOffers) -> int:
    """A new roll would take the place of the miss that has killed them."""
    if character.number in said.deaths:
        raise Forbidden(f"The GM has killed {character.name}.", "Throw the dice for that first.")
    return character.number


def _is_narrator(seat: Seat, history: History, command: Narrate) -> None:
    number, throw = to_narrate(history, command.event)
    seat.own(history.table, throw.character)
    if not player_narrates(outcome_of(throw)):
        raise Forbidden(f"@{number} has a cost, so the GM narrates it.", "Write a note instead.")
    earlier = history.table.narrations.get(number)
    if earlier and not same_person(history.entry(earlier).by, seat.name):
        raise Forbidden(f"Someone else has narrated @{number}.", "Write a note instead.")


def _captures_no_name(table: Table, name: str) -> None:
    """A whole name beats a part, so "Maren" would get the rolls that are meant for "Maren Voss"."""
    wanted = comparable(as_seen(name))
    for known, number in table.names.items():
        if wanted and wanted != known and wanted in as_seen(known):
            cause = f'"{name}" is how {table.characters[number].name} can be named for short.'
            raise Refusal(cause, "Choose a longer or another name, or ask the GM to add this one.")
