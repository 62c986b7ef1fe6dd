"""One command's worth of events, checked as they are recorded."""

from attrs import Factory, define

from ledger.deciding.remedies import refusal_of
from ledger.model.commands import Command, Name, Remedy
from ledger.model.dice import Dice, Roller, throw
from ledger.model.errors import ChoiceNeeded
from ledger.model.mismatch import Mismatch
from ledger.model.state import Character, Table
from ledger.play.acting import excused, unable, wrong_source
from ledger.play.events import Entry, Event
from ledger.play.kinds import check
from ledger.play.unions import Play
from ledger.replay.lookup import find_character
from ledger.replay.revisions import Revisions
from ledger.replay.story import evolve

_UNREVISED = Revisions()


@define
class Recorder:
    table: Table
    roller: Roller
    command: Command
    first: int
    """The number that the first event will get."""
    recorded: str = ""
    by: str = ""
    on: str | None = None
    after: int | None = None
    origin: str | None = None
    ahead: bool = False
    request: str | None = None
    entries: list[Entry] = Factory(list)

    def record(self, play: Play) -> int:
        """Refuse the play, or let it happen and give its number."""
        found = check(self.table, self.first + len(self.entries), play)
        self.refuse([mismatch for mismatch in found if not excused(play, mismatch)])
        entry = self.add(play)
        evolve(self.table, entry, _UNREVISED)
        return entry.number

    def add(self, event: Event) -> Entry:
        number, origin = self.first + len(self.entries), None if self.entries else self.origin
        entry = Entry(
            number, event, self.first, self.recorded, self.by, self.on, self.after, origin
        )
        if self.request:
            entry, self.request = entry._replace(request=self.request), None
        if self.ahead:  # The rest follow this one, and so are ahead too.
            entry, self.after, self.ahead = entry._replace(ahead=True), number, False
        self.entries.append(entry)
        return entry

    def refuse(self, mismatches: list[Mismatch]) -> None:
        for mismatch in mismatches:
            raise refusal_of(self.table, mismatch, self.command, late=self.after is not None)

    def actor(self, name: Name) -> Character:
        """Found first, so that nobody is asked for the details of a roll that cannot be made."""
        character = find_character(self.table, name)
        self.refuse(unable(character))
        return character

    def throw(self, character: Character, given: Dice | None, due: int, field: str) -> Dice:
        dice = throw(given, due, self.roller)
        if given is None:
            for mismatch in wrong_source(self.table, character, dice):
                entering = Remedy("Enter the dice", self.command, field)
                raise ChoiceNeeded(mismatch.cause, mismatch.next_step, [entering], field)
        return dice
