"""Who may do what at a shared table, and what is said there but is no event."""

from typing import NamedTuple

from attrs import Factory, define, evolve, frozen

from ledger.commands.base import Command, Name, PlayCommand
from ledger.commands.decide.remedies import refusal_of
from ledger.commands.play import Challenge, Join, Rebirth, Roll, TakeOpportunity
from ledger.commands.rulings import Dispute
from ledger.errors import Refusal
from ledger.events.moments import CharacterDied, FateTempted
from ledger.events.tokens import ChallengeFaced
from ledger.replay.history import History
from ledger.replay.lookup import find_character
from ledger.replay.state import Character, Table
from ledger.rules.common import unable
from ledger.rules.fate import allows_target, wrong_target
from ledger.text import as_seen, comparable, same_person, tidy


class Forbidden(Refusal):
    pass


@frozen
class Seat:
    name: str
    """The author of whatever is stored from this seat."""
    gm: bool = False

    def plays(self, character: Character) -> bool:
        return self.gm or same_person(character.player, self.name)

    def own(self, table: Table, name: Name) -> Character:
        character = find_character(table, name)
        if not self.plays(character):
            raise Forbidden(
                f"{character.name} is not yours to play.", "Ask their player, or the GM."
            )
        return character

    def must_be_gm(self) -> None:
        if not self.gm:
            raise Forbidden("Only the GM can do that.", "Ask the GM.")

    def signed(self, command: Command) -> Command:
        if isinstance(command, Join) and not (self.gm or command.player):
            command = evolve(command, player=self.name)
        return evolve(command, by=self.name)


class Call(NamedTuple):
    """The GM has asked for a roll. It lapses when the character rolls or dies."""

    target: int
    action: str


@define
class CallsAndOffers:
    calls: dict[int, Call] = Factory(dict)
    offers: dict[int, int] = Factory(dict)
    """Each character who would pay a token, with the one whom they would help."""
    head: int = 0
    """Play up to this event has been taken into account."""

    def call(self, table: Table, seat: Seat, name: Name, target: int | None, action: str) -> str:
        """Without a target, the call is withdrawn."""
        seat.must_be_gm()
        character = _able(table, name)
        if target is None:
            self.calls.pop(character.number, None)
            return f"No roll is asked of {character.name}."
        if not allows_target(table, target):
            raise refusal_of(table, wrong_target(table, character.number, target))
        self.calls[character.number] = Call(target, tidy(action, "action"))
        return f"{character.name} is asked to roll against {target}."

    def offer(self, table: Table, seat: Seat, name: Name, to: Name | None) -> str:
        """A helper pays a token, and nobody may spend another player's tokens unasked."""
        helper = seat.own(table, name)
        if to is None:
            self.offers.pop(helper.number, None)
            return f"{helper.name} offers no help."
        friend = _able(table, to)
        self.offers[helper.number] = friend.number
        return f"{helper.name} offers a token for {friend.name}'s next challenge."

    def lapse(self, history: History) -> None:
        """Play answers a call or an offer, whichever process recorded it."""
        table, seen, self.head = history.table, self.head, history.head
        new = history.store.entries(seen, history.head) if self.calls or self.offers else ()
        for play in (entry.event for entry in new if entry.after is None):
            if isinstance(play, FateTempted | CharacterDied):
                self.calls.pop(play.character, None)
            elif isinstance(play, ChallengeFaced):
                self.offers = {a: b for a, b in self.offers.items() if b != play.character}
        self.calls = {
            number: call
            for number, call in self.calls.items()
            if number in table.characters and allows_target(table, call.target)
        }


def permit(seat: Seat, command: Command, table: Table, said: CallsAndOffers) -> None:
    """A player joins, disputes, and plays their own characters here and now, by the rules."""
    if seat.gm:
        return
    if command.on or (isinstance(command, PlayCommand) and command.late):
        seat.must_be_gm()
    match command:
        case Dispute():
            pass
        case Join(tokens=None, defining=(), gathered=(), deaths=0) if command.player == seat.name:
            _captures_no_name(table, command.name)
        case Rebirth(as_played=False) | TakeOpportunity():
            seat.own(table, command.character)
        case Roll(as_played=False):
            call = said.calls.get(seat.own(table, command.character).number)
            if call and command.target != call.target:
                raise Forbidden(
                    f"The GM has called for target {call.target}.", "Roll against that."
                )
        case Challenge(as_played=False):
            actor = seat.own(table, command.character)
            for name in command.helpers:
                if said.offers.get(find_character(table, name).number) != actor.number:
                    seat.own(table, name)
        case _:
            seat.must_be_gm()


def _captures_no_name(table: Table, name: str) -> None:
    """A whole name beats a part, so "Maren" would get the rolls that are meant for "Maren Voss"."""
    wanted = comparable(as_seen(name))
    for known, number in table.names.items():
        if wanted and wanted != known and wanted in as_seen(known):
            cause = f'"{name}" is how {table.characters[number].name} can be named for short.'
            raise Refusal(cause, "Choose a longer or another name, or ask the GM to add this one.")


def _able(table: Table, name: Name) -> Character:
    character = find_character(table, name)
    for mismatch in unable(character):
        raise refusal_of(table, mismatch)
    return character
