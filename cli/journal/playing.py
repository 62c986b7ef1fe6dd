"""Playing a journal's lines on a draft, up to the first that is refused."""

from bisect import bisect_left
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from attrs import define

from cli.journal.faults import Fault, RefusedLine, by_lines, by_wording, fault_of
from cli.journal.questions import Answers, Question, which, which_dice
from cli.journal.remarks import remarks_on
from cli.journal.script import Step, names_only_characters, respelt, short_step, spelled_out
from cli.parsing.words import JournalLine
from cli.short_lines.places import table_before
from ledger.facade import Draft, fixed_place
from ledger.model.commands import Command
from ledger.model.dice import entered
from ledger.model.errors import ChoiceNeeded, Refusal
from ledger.model.facts import with_facts
from ledger.model.mismatch import MismatchKind
from ledger.model.names import Misspelt
from ledger.play.moments.commands import Die
from ledger.play.tokens.commands import Challenge, Recover, Rest

_SIDES: dict[str, str] = {MismatchKind.DICE: "dice", MismatchKind.GM_DICE: "gm_dice"}
_UNCONFIRMED = (
    "This changes other events, or rolls dice into the past, and so needs confirming.",
    "Add --yes to the line, or to `moth play`.",
)


class _Sharing(NamedTuple):
    """What consecutive late lines must share, to be entered and judged together."""

    place: tuple[object, object]
    confirmed: bool


@define
class _LateRun:
    """The story after its place is replayed once for all its lines, and not once for each."""

    shared: _Sharing
    first: JournalLine
    last: JournalLine

    @property
    def lines(self) -> str:
        first, last = self.first.number, self.last.number
        return f"line {first}" if first == last else f"lines {first} to {last}"


class Player:
    def __init__(self, draft: Draft, name: str, answers: Answers) -> None:
        self.draft = draft
        self.remarks: list[str] = []
        self._name, self._answers = name, answers
        self._run: _LateRun | None = None
        self._lines: list[JournalLine] = []
        self._heads: list[int] = []
        """The draft's head before each of those lines."""
        self._tried: Command | None = None
        """The command of the line in hand, as it was last given to the draft."""

    def play_all(self, lines: Iterable[JournalLine]) -> None:
        for line in lines:
            self._tried = None
            try:
                self.play(self._read(line))
            except RefusedLine:
                raise
            except Refusal as refusal:
                self.refuse(self._fault(line, refusal), refusal, self._tried)
        self._end_late_run()

    def refuse(self, fault: Fault, refusal: Refusal, command: Command | None) -> None:
        """`command` is None if the line could not be read."""
        raise RefusedLine(self._name, fault) from None

    def play(self, step: Step) -> None:
        self._tried = step.command
        shared = _sharing(step)
        if shared and self._run is None:
            self.draft.begin_late_run(step.command)
            self._run = _LateRun(shared, step.line, step.line)
        if self._run:
            self._run.last = step.line
        self.remarks += remarks_on(step, self.draft.table)
        self._execute(step, {})
        if self.draft.unconfirmed:
            raise Refusal(*_UNCONFIRMED)

    def _read(self, line: JournalLine) -> Step:
        """The line's step, having left any run of late lines that it is not a part of."""
        step = spelled_out(line)
        # A short line is read by the table at its place, so a run that it cannot be of ends first.
        if self._run and step is None and _place_words(line) != _place_words(self._run.last):
            self._end_late_run()
        if self._run and step and _sharing(step) != self._run.shared:
            self._end_late_run()
        self.draft.throws.begin(f"line {line.number}")
        self._lines.append(line)
        self._heads.append(self.draft.head)
        if step is None or self._takes_prose_for_names(step.command):
            step = short_step(line, self.draft.table, self._answers)
            if self._run and _sharing(step) != self._run.shared:
                self._end_late_run()
        return step

    def _takes_prose_for_names(self, command: Command) -> bool:
        if not isinstance(command, Rest | Recover):
            return False
        if names_only_characters(command, self.draft.table):
            return False
        if command.late and self._run is None:
            with suppress(Refusal):
                return not names_only_characters(command, table_before(self.draft.history, command))
        return True

    def _execute(self, step: Step, chosen: dict[str, Any]) -> None:
        """Execute the step, with each answer that it turns out to need."""
        facts = chosen | self._dice(step) if step.left_out else chosen
        command = self._tried = with_facts(step.command, **facts) if facts else step.command
        try:
            self.draft.execute(command, confirmed=step.confirmed)
        except Misspelt as slip:
            self._execute(respelt(step, slip, self.draft.table, self._answers), chosen)
        except ChoiceNeeded as need:
            self._execute_as_chosen(step, chosen, self._worded(need))
        except Refusal as refusal:
            side = _miscounted_side(command, refusal)
            if side and side in step.left_out:
                raise which_dice(step.line, command, side, self._worded(refusal)) from None
            raise

    def _execute_as_chosen(self, step: Step, chosen: dict[str, Any], need: Refusal) -> None:
        key = (step.line.number, need.fact)
        if key not in self._answers or need.fact in chosen:
            raise which(step.line, need) from None
        try:
            self._execute(step, chosen | {need.fact: self._answers[key]})
        except Question:
            raise
        except Refusal as refusal:  # A slip in one answer must not cost all the others.
            cause = f"{self._worded(refusal).cause} {need.cause}"
            raise which(
                step.line, Refusal(cause, need.next_step, need.remedies, need.fact)
            ) from None

    def _dice(self, step: Step) -> dict[str, Any]:
        """Dice that were left out count as none, which the rules refuse if any are due."""
        if self.draft.table.rules.dice == "rolled":
            return {}
        keys = {side: (step.line.number, side) for side in step.left_out}
        dice = {side: self._answers.get(key, entered(())) for side, key in keys.items()}
        if all(key in self._answers for key in keys.values()):
            return dice
        return dice | {"as_played": False}

    def _end_late_run(self) -> None:
        run, self._run = self._run, None
        if run is None:
            return
        try:
            self.draft.end_late_run(run.shared.confirmed)
        except Refusal as refusal:
            # The death that leaves someone acting while dead, if that is what is wrong.
            deaths = (each.concerning for each in self.draft.table.impossible.values())
            self._refuse_run(run, next(deaths, None), refusal)
        if self.draft.unconfirmed:
            self._refuse_run(run, self.draft.rolled_into_past, self._unconfirmed(run))

    def _unconfirmed(self, run: _LateRun) -> Refusal:
        if run.first is run.last:
            return Refusal(*_UNCONFIRMED)
        if self._line_in(run, self.draft.rolled_into_past):
            cause = "This rolls dice into the past, and so needs confirming."
        else:
            cause = "Together these change other events, and so need confirming."
        return Refusal(cause, f"Add --yes to `moth play`, or to each of {run.lines}.")

    def _refuse_run(self, run: _LateRun, event: int | None, refusal: Refusal) -> None:
        """The fault is that of the line which stores the event, if one of the run does."""
        line = self._line_in(run, event or 0)
        fault = self._fault(line or run.first, refusal)
        self.refuse(fault if line else fault._replace(where=run.lines), refusal, None)

    def _line_in(self, run: _LateRun, event: int) -> JournalLine | None:
        line = self._line_at(event)
        return line if line and line.number >= run.first.number else None

    def _fault(self, line: JournalLine, refusal: Refusal) -> Fault:
        worded = refusal if isinstance(refusal, Question) else self._worded(refusal)
        return fault_of(line, worded, self._tried, self._line_of)

    def _worded(self, refusal: Refusal) -> Refusal:
        remedies = [by_wording(each, self.draft.table, self._line_of) for each in refusal.remedies]
        cause = by_lines(refusal.cause, self._line_of)
        return Refusal(cause, refusal.next_step, remedies, refusal.fact)

    def _line_of(self, event: int) -> int | None:
        if isinstance(self._tried, Die) and event == self.draft.head + 1:
            return self._lines[-1].number  # A death is numbered before its rebirth is refused.
        line = self._line_at(event)
        return line.number if line else None

    def _line_at(self, event: int) -> JournalLine | None:
        index = bisect_left(self._heads, event) - 1
        return self._lines[index] if index >= 0 and event <= self.draft.head else None


def _miscounted_side(command: Command, refusal: Refusal) -> str | None:
    # A challenge with no dice at all is no mere miscount to the rules.
    if isinstance(command, Challenge) and command.dice == entered(()):
        return "dice" if refusal.fact == MismatchKind.BROKEN else None
    return _SIDES.get(refusal.fact)


def _sharing(step: Step) -> _Sharing | None:
    """None for a line that stands alone."""
    place = fixed_place(step.command)
    return _Sharing(place, step.confirmed) if place else None


def _place_words(line: JournalLine) -> list[tuple[str, str]]:
    return [pair for pair in pairwise(line.words) if pair[0] in ("--after", "--after-session")]
