"""What a player may do. The GM may do anything."""

from collections.abc import Callable
from typing import Any

from attrs import evolve

from cli.seats.calls import PendingCalls
from cli.seats.seat import Forbidden, Seat
from ledger.facade import to_narrate
from ledger.model.commands import Command, PlayCommand
from ledger.model.errors import Refusal
from ledger.model.state import Character, Table
from ledger.model.text import as_seen, comparable, same_person
from ledger.play.acting import player_narrates
from ledger.play.kinds import outcome_of
from ledger.play.moments.commands import Die, Rebirth, Roll
from ledger.play.party.commands import BeginSession, Edit, Join, Note, SetHouseRule, Start
from ledger.play.tokens.commands import Challenge, Recover, Rest, SetTrigger, TakeOpportunity
from ledger.replay.history import History
from ledger.replay.lookup import find_character
from ledger.rulings.commands import (
    AcceptLooseEnds,
    Correct,
    Dispute,
    Move,
    Narrate,
    Redo,
    Undo,
    Uphold,
)
from ledger.sealing.commands import Seal


def permit(seat: Seat, command: Command, history: History, pending: PendingCalls) -> None:
    """A player joins, disputes, and plays their own characters here and now, by the rules."""
    if seat.gm:
        return
    check = FOR_PLAYERS.get(type(command))
    in_the_past = command.on or (isinstance(command, PlayCommand) and command.late)
    if check is None or in_the_past or getattr(command, "as_played", False):
        seat.must_be_gm()
    else:
        check(seat, command, history, pending)


def _anyone(seat: Seat, command: Command, history: History, _: PendingCalls) -> None:
    pass


def _own_character(seat: Seat, command: Any, history: History, _: PendingCalls) -> None:
    seat.own(history.table, command.character)


def _join(seat: Seat, join: Join, history: History, _: PendingCalls) -> None:
    from_paper = join.defining or join.gathered or join.deaths
    if from_paper or join.tokens is not None or join.player != seat.name:
        seat.must_be_gm()
    _must_not_shadow_a_name(history.table, join.name)


def _note(seat: Seat, note: Note, history: History, _: PendingCalls) -> None:
    if note.about is None:
        seat.must_be_gm()
    else:
        seat.own(history.table, note.about)


def _narrate(seat: Seat, narrate: Narrate, history: History, _: PendingCalls) -> None:
    number, throw = to_narrate(history, narrate.event)
    seat.own(history.table, throw.character)
    if not player_narrates(outcome_of(throw)):
        raise Forbidden(f"@{number} has a cost, so the GM narrates it.", "Write a note instead.")
    earlier = max(history.table.narrations.get(number, ()), default=None)
    if earlier and not same_person(history.entry(earlier).by, seat.name):
        raise Forbidden(f"Someone else has narrated @{number}.", "Write a note instead.")


def _die(seat: Seat, death: Die, history: History, pending: PendingCalls) -> None:
    """A player adds their own dice and word to the GM's killing, and nothing else."""
    number = seat.own(history.table, death.character).number
    killing = pending.deaths.get(number)
    asked = evolve(death, character=number, by=None)
    if killing is None or asked != killing.command(number, death.dice, death.word):
        seat.must_be_gm()


def _roll(seat: Seat, roll: Roll, history: History, pending: PendingCalls) -> None:
    character = seat.own(history.table, roll.character)
    _must_not_be_killed(character, pending)
    call = pending.calls.get(character.number)
    if call and roll.target != call.target:
        raise Forbidden(f"The GM has called for target {call.target}.", "Roll against that.")


def _challenge(seat: Seat, challenge: Challenge, history: History, pending: PendingCalls) -> None:
    character = seat.own(history.table, challenge.character)
    _must_not_be_killed(character, pending)
    for name in challenge.helpers:
        helper = find_character(history.table, name)
        if pending.offers.get(helper.number) != character.number:
            seat.own(history.table, name)


def _must_not_be_killed(character: Character, pending: PendingCalls) -> None:
    # A new roll would take the place of the miss that has killed them.
    if character.number in pending.deaths:
        raise Forbidden(f"The GM has killed {character.name}.", "Throw the dice for that first.")


def _must_not_shadow_a_name(table: Table, name: str) -> None:
    # A whole name beats a part, so "Maren" would get the rolls that are meant for "Maren Voss".
    wanted = comparable(as_seen(name))
    for known, number in table.names.items():
        if wanted and wanted != known and wanted in as_seen(known):
            cause = f'"{name}" is how {table.characters[number].name} can be named for short.'
            raise Refusal(cause, "Choose a longer or another name, or ask the GM to add this one.")


FOR_PLAYERS: dict[type, Callable[[Seat, Any, History, PendingCalls], None]] = {
    Join: _join,
    Note: _note,
    Roll: _roll,
    Die: _die,
    Rebirth: _own_character,
    Challenge: _challenge,
    TakeOpportunity: _own_character,
    Narrate: _narrate,
    Dispute: _anyone,
}
GM_ONLY = {
    *(Start, BeginSession, SetHouseRule, Edit, Rest, Recover, SetTrigger),
    *(Undo, Redo, Correct, Move, Uphold, AcceptLooseEnds),
    Seal,
}
"""Left out on purpose. A command that is in neither is the GM's too, until someone decides."""
