"""Who is acting at a shared table."""

from attrs import evolve, frozen

from ledger.commands.base import Command, Name
from ledger.commands.play import Join
from ledger.errors import Refusal
from ledger.replay.lookup import find_character
from ledger.replay.state import Character, Table
from ledger.text import same_person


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
