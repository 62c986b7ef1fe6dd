"""Commands inside one write transaction: stored together, or not at all."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from ledger.change import Change, impossible_story
from ledger.commands.turn import Turn
from ledger.dice import Roller
from ledger.errors import Refusal
from ledger.events import Entry, Event
from ledger.events.moments import MomentNoted
from ledger.events.play import Part, whole_of
from ledger.events.rulings import PlayCorrected
from ledger.history import END, History
from ledger.reader import Reader
from ledger.state import Table
from ledger.text import LONGEST_NAME, required

Arguments = ParamSpec("Arguments")


class Draft:
    def __init__(self, reader: Reader, roller: Roller, recorded: str, by: str) -> None:
        self.roller = roller
        self.sign(by)
        self.on: str | None = None
        """The day of the play that is recorded next."""
        self.origin: str | None = None
        """The fingerprint of the file that is being played, until an event has carried it."""
        self.discarded = False
        self._reader = reader
        self._recorded = recorded
        self._table = reader.catch_up(saving=True).table
        self.began = self.head = reader.head
        self._after: int | None = None
        self._late: list[Entry] = []
        self._before = self._table

    @property
    def table(self) -> Table:
        """The table where play is being recorded: at the end, or at a late entry's place."""
        return self._table

    @property
    def history(self) -> History:
        """Everything so far, this draft included."""
        self.settle()
        return self._reader.history

    @property
    def late(self) -> bool:
        return self._after is not None

    def sign(self, by: str) -> None:
        """Set the author of what is recorded next."""
        self.by = required(by, "author's name", LONGEST_NAME)

    def play(
        self,
        command: Callable[Concatenate[Turn, Arguments], None],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> list[Entry]:
        """Run a play command. If it is refused, the draft is as it was."""
        stamp = (self._recorded, self.by, self.on, self._after, self.origin)
        turn = Turn(self._table, self.roller, self.head + 1, *stamp)
        try:
            command(turn, *args, **kwargs)
        except Refusal:
            if turn.entries:
                self._refold()
            raise
        self._append(turn.entries)
        if self._after is None:
            self._reader.played(self.head)
        else:
            self._late += turn.entries
        return turn.entries

    def rule(
        self,
        command: Callable[Concatenate[History, Arguments], list[Event]],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Change:
        """Run a ruling. One that is refused for the story it leaves spoils the whole draft."""
        history = self.history
        before = history.table
        events = command(history, *args, **kwargs)
        entries = [
            Entry(
                number,
                event,
                self.head + 1,
                self._recorded,
                self.by,
                on=_day(history, event, events) if isinstance(event, MomentNoted) else self.on,
                after=event.roll if isinstance(event, MomentNoted) else None,
                origin=self.origin if number == self.head + 1 else None,
            )
            for number, event in enumerate(events, self.head + 1)
        ]
        self._append(entries)
        return self._follow(entries, before)

    def place_after(self, number: int) -> None:
        """Make the play that follows a late entry, until `settle`."""
        history = self.history
        entry = history.entry(number)
        # A moment stays right after its roll, and a paper sheet with its joining.
        whole = whole_of(entry.event) if isinstance(entry.event, Part) else number
        while number < history.head and entry.after != whole:
            following = history.entry(number + 1)
            if not isinstance(following.event, Part) or whole_of(following.event) != whole:
                break
            number += 1
        self._before, self._after = history.table, number
        self._refold()

    def settle(self) -> Change | None:
        """End a run of late entries, and follow them through the story that came after."""
        if self._after is None:
            return None
        entries, self._late, self._after = self._late, [], None
        self._table = self._before
        return self._follow(entries, self._before) if entries else None

    def discard(self) -> None:
        """Store nothing when the transaction ends. This is how a preview is made."""
        self.discarded = True

    def _append(self, entries: list[Entry]) -> None:
        self._reader.store.append(entries)
        self.head += len(entries)
        self.origin = None

    def _follow(self, entries: list[Entry], before: Table) -> Change:
        after = self._reader.catch_up(saving=True, strict=False)
        self._table = after.table
        if after.table.impossible:
            self.discard()
            raise impossible_story(after, entries[0].number - 1)
        return Change(entries, before, after)

    def _refold(self) -> None:
        if self._after is None:
            self._reader.forget()
            self._table = self._reader.catch_up(saving=True).table
        else:
            history = History(self._reader.store, self.head)
            self._table = history.table_before((*history.place(self._after), END))


def _day(history: History, moment: MomentNoted, events: list[Event]) -> str | None:
    """A moment that a correction earns is dated as its roll now is."""
    corrected = (each.on for each in events if isinstance(each, PlayCorrected))
    return next(corrected, None) or history.entry(moment.roll).on
