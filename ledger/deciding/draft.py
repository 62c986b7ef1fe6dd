"""Commands decided one after another, in memory. Nothing here can store them."""

from collections.abc import Iterable
from typing import NamedTuple

from ledger.deciding.batch import Batch, fixed_place
from ledger.deciding.dispatch import decide_play, decide_ruling, does_nothing
from ledger.deciding.recorder import Envelope, Recorder
from ledger.deciding.throws import Throws
from ledger.merging.commands import Merge
from ledger.model.commands import Command, PlayCommand
from ledger.model.dice import Dice, Pool, Roller
from ledger.model.errors import ChoiceNeeded, Refusal
from ledger.model.events import Entry, Ruling
from ledger.model.state import Table
from ledger.model.text import LONGEST_NAME, required
from ledger.replay.change import Change, Merging, impossible_story
from ledger.replay.history import END, History
from ledger.replay.lookup import past_its_parts
from ledger.replay.pending import Pending
from ledger.replay.sessions import end_of_session
from ledger.rulings.commands import AnyRuling
from ledger.sealing.commands import Seal
from ledger.sealing.events import DiceSealed


class _LateRun(NamedTuple):
    first: PlayCommand
    named: int
    """The event by which its place was named."""


class Draft:
    def __init__(
        self, pending: Pending, table: Table, throws: Throws, recorded: str, by: str, agreed: bool
    ) -> None:
        self.before = History(pending, pending.head, table=table)
        self.origin: str | None = None
        """The fingerprint of the file that is being played, until an event has carried it."""
        self.request: str | None = None
        """Likewise, the digest of the request."""
        self.revised = False
        """Does it hold a ruling or a late entry?"""
        self.unconfirmed = False
        """Does it hold something that needs confirming, and that nobody has agreed to?"""
        self.rolled_into_past = 0
        """The latest event whose dice the product threw for an earlier place in the story."""
        self.merging: Merging | None = None
        self.pending = pending
        self.throws = throws
        self._recorded = recorded
        self._agreed = agreed
        self._by = by
        self._on: str | None = None
        """The author and the day of commands that name none."""
        self._settled = self.before
        """The latest history that was handed out. Its table is copied before play changes it."""
        self._table = table
        self._after: int | None = None
        self._ahead = False
        """Where late entries go, while they are being recorded."""
        self._run: _LateRun | None = None

    @property
    def head(self) -> int:
        return self.pending.head

    @property
    def table(self) -> Table:
        """The table where play is being recorded: at the end, or at a late entry's place."""
        return self._table

    @property
    def history(self) -> History:
        """Everything so far, apart from a run of late entries that has not ended."""
        if self._settled.head != self.head and self._after is None:
            self._settled = History(self.pending, self.head, table=self._table)
        return self._settled

    @property
    def change(self) -> Change:
        return Change(self.pending.added, self.before, self.history, self.merging)

    def execute(self, command: Command, confirmed: bool = False) -> list[Entry]:
        """Decide a command, and return the entries that it added.

        Play that is refused at its own place, late or not, leaves the draft as it was, and so does
        a ruling that cannot be given. Any other refusal ends it: of a batch, or of what a ruling or
        late play does to the story after it.
        """
        began = self.head
        if isinstance(command, PlayCommand) and not command.late:
            self._play(command)
        elif isinstance(command, PlayCommand) and self._is_of_the_run(command):
            self._play_late(command)
        elif isinstance(command, PlayCommand):
            self._play_late_alone(command, confirmed)
        elif self._after is not None:
            raise _inside_late_play()
        elif isinstance(command, AnyRuling):
            before, recorder = self.history, self._recorder(command, self._roll_into_past)
            made_before = len(self.throws.made)
            decide_ruling(recorder, before, command)
            self.throws.must_have_used_its_word(command, made_before)
            self._add(recorder)
            self._follow(before, confirmed)
        elif isinstance(command, Merge | Seal):
            cause = f"A {type(command).__name__.lower()} cannot be part of a batch."
            raise Refusal(cause, "Give it as a command of its own.")
        else:
            raise does_nothing(command)
        return self.pending.added[began - self.pending.base :]

    def begin_late_run(self, first: Command) -> None:
        """Go to a late entry's place. More that name the same `fixed_place` may then follow it."""
        if self._after is not None or not isinstance(first, PlayCommand):
            raise _inside_late_play()
        history = self.history
        if first.after_session is None:
            named = history.find(first.after or 0, last=self.head)
            self._after = past_its_parts(history, named)
        elif first.after is None:
            named, self._ahead = end_of_session(history, first.after_session)
            self._after = named
        else:
            raise Refusal("A late entry has one place.", "Name an event or a session, not both.")
        self._run = _LateRun(first, named)
        self._refold()

    def end_late_run(self, confirmed: bool) -> None:
        """Follow the run's entries through the story that came after them."""
        self._leave_late_place()
        self._follow(self._settled, confirmed)

    def record(self, command: Command, rulings: Iterable[Ruling]) -> None:
        """For a merge, which decides its own rulings."""
        recorder = self._recorder(command, self.throws.make)
        for ruling in rulings:
            recorder.add(ruling)
        self._add(recorder)

    def seal(self, command: Seal, anchor: str) -> None:
        self.record(command, [DiceSealed(anchor)])
        self._table = self.pending.fold(self.before)

    def follow_merge(self, needs_confirming: bool) -> None:
        """Fold in the entries that a merge has added."""
        self._table, self.revised = self.pending.fold(self.before), True
        self.unconfirmed = needs_confirming and not self._agreed

    def _play(self, command: PlayCommand) -> None:
        if isinstance(command, Batch):
            self._play_batch(command)
            return
        if self._table is self._settled.table:
            self._table = self._table.copy()
        roller = self.throws.make if self._after is None else self._roll_into_past
        recorder, rolled_before = self._recorder(command, roller), self.rolled_into_past
        made_before = len(self.throws.made)
        try:
            decide_play(recorder, command)
            self.throws.must_have_used_its_word(command, made_before)
        except Refusal:
            self.rolled_into_past = rolled_before
            if recorder.entries:
                self._refold()
            raise
        self._add(recorder)

    def _play_batch(self, batch: Batch) -> None:
        outer = self._by, self._on
        if batch.by is not None:
            self._by = batch.by
        self._on = batch.on or self._on
        if callable(batch.commands):
            batch.commands(self)
        else:
            within = f" of {self.throws.step}" if self.throws.step else ""
            for place, command in enumerate(batch.commands, 1):
                self.throws.begin(f"command {place}{within}")
                self.execute(command)
        self._by, self._on = outer

    def _is_of_the_run(self, command: PlayCommand) -> bool:
        place = fixed_place(command)
        return bool(self._run and place and place == fixed_place(self._run.first))

    def _play_late_alone(self, command: PlayCommand, confirmed: bool) -> None:
        self.begin_late_run(command)
        try:
            self._play_late(command)
        except Refusal:
            self._leave_late_place()
            self._refold()
            raise
        self.end_late_run(confirmed)

    def _leave_late_place(self) -> None:
        self._after, self._ahead, self._run = None, False, None

    def _play_late(self, command: PlayCommand) -> None:
        try:
            self._play(command)
        except Refusal as refusal:
            if isinstance(refusal, ChoiceNeeded) or isinstance(command, Batch) or not self._run:
                raise
            step = f"{refusal.next_step} Or enter it at another place."
            placed = Refusal(refusal.cause, step, refusal.remedies, refusal.fact)
            raise placed.at(f"Just after @{self._run.named}") from None

    def _follow(self, before: History, confirmed: bool) -> None:
        """Follow a ruling or late entries through the story that came after."""
        self._table = self.pending.fold(before)
        if self._table.impossible:
            raise impossible_story(self.history, before)
        self.revised = True
        if not (confirmed or self._agreed) and self.head > before.head:
            entries = self.pending.added[before.head - self.pending.base :]
            rolled = self.rolled_into_past > before.head
            self.unconfirmed |= rolled or Change(entries, before, self.history).spreads

    def _recorder(self, command: Command, roller: Roller) -> Recorder:
        by = self._by if command.by is None else command.by
        envelope = Envelope(
            recorded=self._recorded,
            by=required(by, "author's name", LONGEST_NAME),
            on=command.on or self._on,
            after=self._after,
            ahead=self._ahead,
            origin=self.origin,
            request=self.request,
        )
        return Recorder(self._table, roller, command, self.head + 1, envelope)

    def _add(self, recorder: Recorder) -> None:
        self.pending.add(recorder.entries)
        self.origin = self.request = None
        if self._ahead:
            self._after, self._ahead = recorder.envelope.after, False

    def _roll_into_past(self, pool: Pool) -> Dice:
        self.rolled_into_past = self.head + 1
        return self.throws.make(pool)

    def _refold(self) -> None:
        history = History(self.pending, self.head)
        if self._after is None:
            self._table = self.pending.fold(self._settled)
        else:
            step = -self.head - 1 if self._ahead else END
            self._table = history.table_before((*history.place(self._after), step))


def _inside_late_play() -> Refusal:
    return Refusal(
        "Play that is entered late cannot hold rulings or late entries of its own.",
        "Take this out, and give it as a command afterwards.",
    )
