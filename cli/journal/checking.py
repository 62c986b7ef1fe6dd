"""Going on past a journal's errors, to list all that are not an earlier one's echo.

A check always ends in a refusal, so it meets only stand-in dice and tells nothing of a throw.
"""

from collections.abc import Iterable
from itertools import takewhile

from cli.journal.echoes import FailedLines
from cli.journal.faults import Fault
from cli.journal.playing import Player
from cli.journal.questions import Answers
from cli.journal.script import Step
from cli.parsing.words import JournalLine
from cli.terminal.batch import MOST_ERRORS
from ledger.facade import Draft
from ledger.model.commands import Command
from ledger.model.errors import Refusal


class Checker(Player):
    def __init__(self, draft: Draft, name: str, answers: Answers) -> None:
        super().__init__(draft, name, answers)
        self._faults: list[Fault] = []
        self._failed = FailedLines()
        self._has_ended = False
        """The draft can take no more, so the other lines are only read."""

    def faults_in(self, lines: Iterable[JournalLine]) -> list[Fault]:
        self.play_all(takewhile(lambda _: len(self._faults) < MOST_ERRORS, lines))
        return self._faults

    def play(self, step: Step) -> None:
        if self._has_ended or self._failed.may_have_moved(step.command, self.draft.head):
            self._failed.add(self.draft, step.line, step.command)
        else:
            super().play(step)

    def refuse(self, fault: Fault, refusal: Refusal, command: Command | None) -> None:
        draft = self.draft
        if draft.unconfirmed:  # It has been played all the same.
            draft.unconfirmed = False
            self._faults.append(fault)
            return
        if not self._failed.explain(draft.table, fault.line, command, refusal.fact):
            self._faults.append(fault)
        self._failed.add(draft, fault.line, command, refusal.fact)
        self._has_ended |= bool(draft.table.impossible) or not draft.table.identity


def whatever_the_dice(rehearsals: list[list[Fault]]) -> list[Fault]:
    """The faults that every rehearsal has."""
    if not rehearsals:
        return []
    common = set.intersection(*({fault.key for fault in each} for each in rehearsals))
    return sorted((f for f in rehearsals[0] if f.key in common), key=lambda f: f.line.number)
