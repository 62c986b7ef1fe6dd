"""One command's worth of events, checked as they are recorded."""

from collections.abc import Callable
from typing import Generic, TypeVar

from attrs import Factory, define, evolve, fields_dict, frozen

from ledger.deciding.remedies import refusal_of
from ledger.model.commands import Command, Name, PlayCommand, Remedy
from ledger.model.dice import Dice, DiceSource, Pool, Roller, as_thrown, rolled
from ledger.model.errors import ChoiceNeeded, SealUnusable
from ledger.model.events import Entry, Event, Play
from ledger.model.facts import with_facts
from ledger.model.mismatch import Mismatch
from ledger.model.state import Character, Table
from ledger.play.acting import against_the_house_rule, excused, unable
from ledger.play.kinds import check
from ledger.replay.lookup import find_character
from ledger.replay.revisions import Revisions
from ledger.replay.story import evolve as fold
from ledger.sealing.commands import Seal, word_of

C = TypeVar("C", bound=PlayCommand)

_UNREVISED = Revisions()


@frozen(kw_only=True)
class Envelope:
    """What the next entry carries beside its event. `Entry` says what each field means."""

    recorded: str = ""
    by: str = ""
    on: str | None = None
    after: int | None = None
    ahead: bool = False
    origin: str | None = None
    request: str | None = None


@define
class Recorder:
    table: Table
    roller: Roller
    command: Command
    first: int
    """The number that the first event will get."""
    envelope: Envelope = Envelope()
    entries: list[Entry] = Factory(list)

    def record(self, play: Play) -> int:
        """Refuse the play, or let it happen and give its number."""
        found = check(self.table, self.first + len(self.entries), play)
        self.refuse([mismatch for mismatch in found if not excused(play, mismatch)])
        entry = self.add(play)
        fold(self.table, entry, _UNREVISED)
        return entry.number

    def add(self, event: Event) -> Entry:
        """Add an event that is neither checked nor folded here, such as a ruling."""
        number, envelope = self.first + len(self.entries), self.envelope
        entry = Entry(
            number=number,
            event=event,
            command=self.first,
            recorded=envelope.recorded,
            by=envelope.by,
            on=envelope.on,
            after=envelope.after,
            origin=envelope.origin,
            ahead=envelope.ahead,
            request=envelope.request,
        )
        self.entries.append(entry)
        if envelope.origin or envelope.request:  # Only a command's first event carries these.
            self.envelope = evolve(self.envelope, origin=None, request=None)
        if envelope.ahead:  # The rest follow this one, and so are ahead too.
            self.envelope = evolve(self.envelope, after=number, ahead=False)
        return entry

    def refuse(self, mismatches: list[Mismatch]) -> None:
        if mismatches:
            late = self.envelope.after is not None
            raise refusal_of(self.table, mismatches[0], self.command, late)

    def actor(self, name: Name) -> Character:
        """Find a character, and refuse one who cannot act before anything else is asked for."""
        character = find_character(self.table, name)
        self.refuse(unable(character))
        return character

    def throw(self, character: Character, given: Dice | None, due: int, field: str) -> Dice:
        """The table's dice, or else the product's if the house allows them."""
        if given is not None:
            return as_thrown(given, due)
        if due and (found := against_the_house_rule(self.table, character, DiceSource.ROLLED)):
            entering = Remedy("Enter the dice", with_real_dice(self.command), field)
            raise ChoiceNeeded(found[0].cause, found[0].next_step, [entering], field)
        return self.roll(due, field)

    def roll(self, due: int, field: str) -> Dice:
        """The product's dice, for the side that the command gives in `field`."""
        if not due:
            return rolled(())
        try:
            return self.roller(Pool(due, field == "gm_dice", word_of(self.command)))
        except SealUnusable as refusal:
            remedies = [
                Remedy("Seal the dice again", Seal()),
                Remedy("Enter real dice", with_real_dice(self.command), field),
            ]
            raise SealUnusable(refusal.cause, refusal.next_step, remedies) from None


def with_real_dice(command: Command) -> Command:
    """The command without what only the product's dice need."""
    unneeded = {"word": "", "reroll": False}
    own = fields_dict(type(command))
    return with_facts(command, **{name: unneeded[name] for name in unneeded if name in own})


@frozen
class Decider(Generic[C]):
    """Ties a command of play to the function that records its events."""

    command: type[C]
    decide: Callable[[Recorder, C], None]
