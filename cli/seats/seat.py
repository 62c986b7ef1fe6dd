"""Who is acting at a shared table."""

from typing import TypeVar

from attrs import evolve, frozen

from ledger.model.commands import Command, Name
from ledger.model.errors import Refusal
from ledger.model.state import Character, Table
from ledger.model.text import as_name, same_person, series
from ledger.play.party.commands import Join
from ledger.replay.lookup import find_character

AnyCommand = TypeVar("AnyCommand", bound=Command)


class Forbidden(Refusal):
    pass


@frozen
class Seat:
    name: str
    """The author of whatever is stored from this seat."""
    gm: bool = False

    def plays(self, character: Character) -> bool:
        return self.gm or same_person(character.player, self.name)

    def characters(self, table: Table) -> list[Character]:
        return [each for each in table.party if self.plays(each)]

    def own(self, table: Table, name: Name) -> Character:
        character = find_character(table, name)
        if not self.plays(character):
            raise Forbidden(
                f"{character.name} is not yours to play.", "Ask their player, or the GM."
            )
        return character

    def only(self, table: Table, name: Name | None = None) -> Character:
        """The character that is named, or else the only one that this seat plays."""
        if name is not None:
            return self.own(table, name)
        own = self.characters(table)
        if len(own) == 1:
            return own[0]
        if not own:
            raise Refusal("You have no character.", "Join with one first.")
        raise Refusal("Which character?", f"Name {series((each.name for each in own), 'or')}.")

    def must_be_gm(self) -> None:
        if not self.gm:
            raise Forbidden("Only the GM can do that.", "Ask the GM.")

    def signed(self, command: AnyCommand) -> AnyCommand:
        """The command with this seat as its author. A player who joins plays the new sheet."""
        if isinstance(command, Join) and not (self.gm or command.player):
            return evolve(command, by=self.name, player=self.name)
        return evolve(command, by=self.name)


def as_player(typed: str, gm: str) -> str:
    """A player's name, tidied, and refused if it is the GM's."""
    name = as_name(typed, "player's name")
    if same_person(name, gm):
        cause = f"{name} is the GM's name, and the log could not tell the two apart."
        raise Refusal(cause, "Use another name for the player.")
    return name
