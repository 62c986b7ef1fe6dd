"""Many corrections in one draft, with one replay after them all instead of one after each.

That is safe for a correction of a roll's or challenge's own throw or wording. It names nothing
that another could take away, and unless it brings play back, it cannot make the story impossible.
"""

from bisect import bisect_left
from collections.abc import Sequence

from ledger.model.state import Table
from ledger.play.events import Entry
from ledger.play.moments.events import FateTempted
from ledger.play.moments.rules.fate import notes_a_moment
from ledger.play.throws import outcome_of
from ledger.play.tokens.events import ChallengeFaced
from ledger.replay.history import END, History, Place
from ledger.replay.revisions import Revisions
from ledger.replay.story import note_ruling
from ledger.rulings.events import PlayCorrected

MOST_MARKS = 128


class CorrectionsRun(History):
    """Its head moves on, and its table knows the run's corrections but not their effects."""

    def __init__(self, before: History) -> None:
        super().__init__(before.store, before.head, table=before.table.copy())
        self._revisions = before.revisions(0)
        self._marks: list[tuple[int, Table]] = [(0, Table())]
        """Tables at even steps of the story, from which any place is a short replay away."""
        self._step = max(16, before.head // MOST_MARKS)

    def revisions(self, start: int) -> Revisions:
        return self._revisions

    def table_before(self, place: Place) -> Table:
        marks = self._marks
        while marks[-1][0] + self._step < place[0]:
            start, table = marks[-1][0], marks[-1][1].copy()
            self.advance(table, start, start + self._step)
            marks.append((start + self._step, table))
        start, table = marks[bisect_left(marks, place[0], key=lambda mark: mark[0]) - 1]
        table = table.copy()
        self.stop = place
        try:
            self.advance(table, start, place[0])
        finally:
            self.stop = (END,)
        return table

    def accept(self, entries: Sequence[Entry], confirmed: bool) -> bool:
        """Take a correction in, unless only a replay can tell whether it may be stored."""
        first = entries[0].event
        if not isinstance(first, PlayCorrected):
            return False
        quiet = self._is_quiet(first)
        could_return = outcome_of(first.play) in ("miss", "opportunity")
        if not quiet and (
            not confirmed or (could_return and first.target in self.table.corrections)
        ):
            return False
        if not quiet:
            self._marks = [mark for mark in self._marks if mark[0] < self.place(first.target)[0]]
        for entry in entries:
            self._revisions.add(entry)
            if isinstance(entry.event, PlayCorrected):
                note_ruling(self.table, entry.number, entry.event)
        self.head = entries[-1].number
        return True

    def _is_quiet(self, correction: PlayCorrected) -> bool:
        """Does it leave all that later play is checked against as it was?"""
        was = self.current(self.entry(correction.target)).event
        old, new = outcome_of(was), outcome_of(correction.play)
        if old == new or not isinstance(was, FateTempted | ChallengeFaced):
            return old == new
        if correction.target in self.table.spent or correction.target in self.table.corrections:
            return False
        if isinstance(was, ChallengeFaced) or notes_a_moment(old) == notes_a_moment(new):
            return True
        character = self.table.characters[was.character]
        return character.alive and (not character.deaths or correction.target in character.moments)
