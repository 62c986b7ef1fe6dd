"""Storing a journal: try it, and if a line is refused, ask what is open or list what is wrong."""

from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import pairwise

from cli.journal.checking import Checker, whatever_the_dice
from cli.journal.faults import Fault, RefusedLine, listing
from cli.journal.passes import Passes
from cli.journal.playing import Player
from cli.journal.questions import Answers
from cli.journal.script import read_line
from cli.parsing.words import JournalLine
from cli.render.lines import Line
from cli.render.results import Answer
from cli.terminal.batch import PlayFile, doubting_its_encoding, try_file
from cli.terminal.invocation import Invocation
from cli.terminal.repeats import Gist, Repeat, changed, gists
from ledger.facade import STAND_INS, Draft
from ledger.model.errors import Refusal
from ledger.model.events import Entry
from ledger.model.names import nearest
from ledger.model.text import series


def store_journal(
    call: Invocation,
    name: str,
    lines: list[JournalLine],
    doubt: str = "",
    again: bool = False,
    only_new: bool = False,
) -> Answer:
    if not lines:
        raise Refusal(f"{name} holds no commands.", "Write one to a line, as you would type them.")
    if not call.path.exists():
        _must_not_hide_an_init(name, lines)
    journal = _Journal(name, lines, doubt)
    with doubting_its_encoding(call, journal.file):
        answer = _asking(call, journal, again, only_new)
    remarks = [Line(each, "warn") for each in journal.remarks()]
    if call.json:
        call.console.say(remarks, error=True)
    return answer._replace(lines=[*answer.lines, *remarks])


class _Journal:
    def __init__(self, name: str, lines: list[JournalLine], doubt: str) -> None:
        self.file = PlayFile(
            name,
            unit="command",
            contents=lambda: (line.words for line in lines),
            run=self._play,
            creates=lines[0].words[0] == "init",
            doubt=doubt,
        )
        self.answers: Answers = {}
        self.has_a_refused_line = False
        self._name, self._lines = name, lines
        self._passes = Passes(name)
        self._player: Player | None = None

    def faults(self, call: Invocation, again: bool, only_new: bool) -> list[Fault]:
        """All that are there however the product's dice fall."""
        rehearsals: list[list[Fault]] = []
        passes = Passes(f"{self._name}, checking", len(STAND_INS))

        def check(draft: Draft, repeat: Repeat | None, _only_new: bool) -> int:
            with passes.one(self._new_lines(repeat), draft) as lines:
                rehearsals.append(Checker(draft, self._name, self.answers).faults_in(lines))
            raise Refusal("It was only being checked.", "Nothing was stored.")

        with closing(passes), suppress(Refusal):
            try_file(call, self.file._replace(run=check), again, only_new)
        self._passes, self.has_a_refused_line = Passes(self._name), False
        return whatever_the_dice(rehearsals)

    def remarks(self) -> Iterator[str]:
        player = self._player
        if player is None:
            return
        if thrown := dict.fromkeys(player.draft.throws.made):
            yield f"The dice were rolled for {series(thrown)}."
        yield from player.remarks

    def _play(self, draft: Draft, repeat: Repeat | None, only_new: bool) -> int:
        if repeat:
            repeat.check_undone(draft.before, self._name, "command", only_new)
            repeat.check(self._name, "command", only_new)
        new = self._new_lines(repeat)
        self._player = Player(draft, self._name, self.answers)
        try:
            with self._passes.one(new, draft) as lines:
                self._player.play_all(lines)
        except RefusedLine:
            self.has_a_refused_line = True
            raise
        if only_new and len(new) == len(self._lines) and _replays(draft):
            raise changed(self._name, "command")
        return len(new)

    def _new_lines(self, repeat: Repeat | None) -> list[JournalLine]:
        if repeat is None:
            return self._lines
        return self._lines[repeat.taken :]


def _asking(call: Invocation, journal: _Journal, again: bool, only_new: bool) -> Answer:
    """Nobody is asked anything while the journal has an error that no answer would mend."""
    shown = None
    while True:
        try:
            return try_file(call, journal.file, again, only_new)
        except Refusal as refusal:
            faults = journal.faults(call, again, only_new) if journal.has_a_refused_line else []
            if not faults:
                raise
            if not isinstance(refusal, RefusedLine):
                raise listing(journal.file.name, faults, above=refusal) from None
            if refusal.fault.key not in (each.key for each in faults):  # It varies with the dice.
                others = [each for each in faults if each.line is not refusal.fault.line]
                raise listing(journal.file.name, [refusal.fault, *others], above=None) from None
        questions = [each.question for each in faults if each.question]
        if call.ask is None or len(questions) < len(faults):
            raise listing(journal.file.name, faults, above=None)
        # Only the first, since its answer may bring up another that belongs before the second.
        line = faults[0].line
        if line is not shown:
            call.console.say([Line(f"Line {line.number}: {line.text.strip()}", "title")])
        shown = line
        journal.answers[questions[0].key] = questions[0].put(call.ask)


def _must_not_hide_an_init(name: str, lines: list[JournalLine]) -> None:
    """A title or a slip in the first line is the trouble then, and not the missing ledger."""
    first = lines[0]
    if first.words[0] == "init":
        return
    if nearest(first.words[0], ["init"]) or any(line.words[0] == "init" for line in lines):
        try:
            read_line(first.words)
        except Refusal as refusal:
            raise refusal.at(f"{name}, line {first.number}") from None


def _replays(draft: Draft) -> bool:
    """Does it repeat stored play? A journal whose first lines were edited has a new fingerprint."""

    def pairs(entries: Iterable[Entry]) -> set[tuple[Gist, Gist]]:
        # Dice that the product rolls differ each time.
        return set(pairwise(gist._replace(faces=()) for _, gist in gists(entries) if gist.telling))

    stored = draft.pending.entries(0, draft.before.head)
    return not pairs(draft.pending.added).isdisjoint(pairs(stored))
