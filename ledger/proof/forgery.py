"""Telling a loose end from a forgery, as the audit's replay goes by.

New play is checked before it is stored. So a mismatch is innocent only if it was stored
as played, if a ruling or late entry stored after it has changed what came before it, if it
was salvaged from behind a gap, or if it was made in another copy.
"""

from collections.abc import Container, Iterable
from heapq import heappop, heappush

from ledger.model.events import Entry, Play, Revision
from ledger.model.state import Table, Why
from ledger.play.acting import excused
from ledger.play.kinds import concerns_everyone, outcome_of
from ledger.play.moments.events import FateTempted, MomentNoted
from ledger.play.moments.rules.fate import notes_a_moment
from ledger.play.party.events import CampaignStarted, EventLost, cast_of
from ledger.proof.ruling_checks import RulingCheck
from ledger.replay.history import History, Place
from ledger.replay.revisions import moved_by
from ledger.rulings.events import CopyMerged, PlayCorrected, PlayMoved

_EVERYONE = 0


class ForgeryCheck:
    def __init__(self, history: History, table: Table, merged: Container[int]) -> None:
        """`merged` holds the merges and what they took. Their originals are checked apart."""
        self.loosened_by_merge: list[int] = []
        """Only the copy that each was made in can tell whether it was legal."""
        self._merged = merged
        self.problems: dict[int, str] = {}
        self._history = history
        self._table = table
        self._revised: dict[int, int] = {}
        """Each revised event, with the number of its latest revision."""
        self._rulings = RulingCheck(history, merged)
        self._recast: dict[int, set[int]] = {}
        """Everyone whom any version of each corrected event concerns."""
        self._disturbed: dict[int, int] = {}
        """For each character, the latest revision of anything in their story so far."""
        self._moment_due: int | None = None
        self._vacated: list[tuple[Place, int]] = []
        """The places that moves have taken play from, with that play's number."""
        self._salvaged = range(0)
        """The events that a salvage kept after a gap, which may have been anything."""
        for entry in history.store.revisions(0, history.head):
            self._index(entry)

    def watch(self, entry: Entry) -> None:
        number, event, table = entry.number, entry.event, self._table
        due, self._moment_due = self._moment_due, None
        noted = isinstance(event, MomentNoted) and event.roll == due
        if due and not (noted or isinstance(event, EventLost)):
            self._no_moment(due)
        if number == 1 and not isinstance(event, CampaignStarted):
            self.problems[1] = "is not the start of a campaign."
        if not isinstance(event, Play):
            for fault in self._rulings.faults(number, event):
                if number not in self._salvaged:
                    self.problems[number] = f"is a ruling that would have been refused. {fault}"
            return
        while self._vacated and self._vacated[0][0] < self._history.place(number, entry):
            self._disturb(self._history.entry(heappop(self._vacated)[1]))
        if number in self._revised:
            self._disturb(entry)
        if number in table.left_out:
            if table.left_out[number].why is not Why.UNDONE and not self._explained(entry):
                self.problems[number] = "follows from play that no longer stood when it was stored."
        elif number in table.impossible:
            self.problems[number] = f"is impossible. {table.impossible[number].cause}"
        else:
            if number in table.mismatches and not self._explained(entry):
                self._unexplained(entry)
            if isinstance(event, FateTempted) and notes_a_moment(outcome_of(event)):
                self._moment_due = number

    def finish(self) -> None:
        if self._moment_due:
            self._no_moment(self._moment_due)

    def _no_moment(self, roll: int) -> None:
        if self._revised.get(roll, 0) + 1 not in self._salvaged:
            self.problems.setdefault(roll, "is a success or a miss, but its moment is missing.")

    def _index(self, entry: Entry) -> None:
        event = entry.event
        if isinstance(event, EventLost):
            first = self._salvaged.start or entry.number
            self._salvaged = range(first, max(event.through + 1, self._salvaged.stop))
        elif isinstance(event, Revision):
            self._revised.update(dict.fromkeys(event.targets, entry.number))
        elif entry.after is not None:
            self._revised[entry.number] = entry.number
        if isinstance(event, PlayMoved) and moved_by(entry.number, event):
            left = self._history.place(event.target, when=entry.number)
            heappush(self._vacated, (left, event.target))
        if isinstance(event, PlayCorrected) and (stored := self._history.store.entry(event.target)):
            self._rulings.note_correction(event)
            self._recast.setdefault(event.target, set()).update(cast_of(stored), event.play.cast)

    def _disturb(self, entry: Entry) -> None:
        if concerns_everyone(entry.event):
            cast = {_EVERYONE}
        else:
            cast = {*cast_of(entry), *self._recast.get(entry.number, ())}
        for character in cast:
            latest = max(self._disturbed.get(character, 0), self._revised[entry.number])
            self._disturbed[character] = latest

    def _explained(self, entry: Entry) -> bool:
        if entry.number in self._salvaged or self._revised.get(entry.number, 0) in self._salvaged:
            return True
        if entry.number in self._merged:
            self.loosened_by_merge.append(entry.number)
            return True
        return any(self._disturbed.get(c, 0) > entry.number for c in (_EVERYONE, *cast_of(entry)))

    def _unexplained(self, entry: Entry) -> None:
        found = [
            m.cause for m in self._table.mismatches[entry.number] if not excused(entry.event, m)
        ]
        if found:
            self.problems[entry.number] = f"breaks a rule, and no ruling explains it. {found[0]}"


def merged_in(entries: Iterable[Entry]) -> set[int]:
    return {each.number for each in entries if each.merged or type(each.event) is CopyMerged}


def forgeries(history: History, merged: Container[int]) -> dict[int, str]:
    table = Table()
    check = ForgeryCheck(history, table, merged)
    for entry in history.replay(table):
        check.watch(entry)
    check.finish()
    return check.problems
