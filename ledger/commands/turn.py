"""One command's worth of play, checked as it is recorded."""

from attrs import Factory, define

from ledger.dice import Dice, Roller, throw
from ledger.errors import ChoiceNeeded, Refusal
from ledger.events import Entry
from ledger.events.play import Play
from ledger.names import pick
from ledger.rules import check
from ledger.rules.common import excused, unable, wrong_source
from ledger.state import Character, Table
from ledger.story import Revisions, evolve
from ledger.text import fold

_UNREVISED = Revisions()


@define
class Turn:
    table: Table
    roller: Roller
    command: int
    """The number that the first event will get."""
    recorded: str = ""
    by: str = ""
    on: str | None = None
    after: int | None = None
    origin: str | None = None
    entries: list[Entry] = Factory(list)

    def record(self, play: Play) -> int:
        """Refuse the play, or let it happen and give its number."""
        number = self.command + len(self.entries)
        for mismatch in check(self.table, number, play):
            if not excused(play, mismatch):
                raise mismatch.refusal()
        origin = None if self.entries else self.origin
        entry = Entry(
            number, play, self.command, self.recorded, self.by, self.on, self.after, origin
        )
        self.entries.append(entry)
        evolve(self.table, entry, _UNREVISED)
        return number

    def throw(self, character: Character, given: Dice | None, due: int, argument: str) -> Dice:
        dice = throw(given, due, self.roller)
        if given is None:
            for mismatch in wrong_source(self.table, character, dice):
                raise ChoiceNeeded(mismatch.cause, mismatch.next_step, argument)
        return dice


def find_actor(table: Table, typed: str) -> Character:
    """Found first, so that nobody is asked for the details of a roll that cannot be made."""
    character = find_character(table, typed)
    for mismatch in unable(character):
        raise mismatch.refusal()
    return character


def find_character(table: Table, typed: str) -> Character:
    number = table.names.get(fold(typed))
    if number is not None:
        return table.characters[number]
    if not table.characters:
        raise Refusal(f'No character fits "{typed}": nobody has joined.', "Start with `moth join`.")
    try:
        names = {number: character.name for number, character in table.characters.items()}
        return table.characters[pick(typed, names, "character")]
    except Refusal as refusal:
        for character in table.characters.values():
            if fold(typed) in map(fold, character.former_names):
                hint = f'"{typed}" is now called {character.name}. {refusal.next_step}'
                raise Refusal(refusal.cause, hint) from None
        raise
