"""The prompt's loop and its status line."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from attrs import evolve
from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app, run_in_terminal
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from cli.listing import COMMANDS
from cli.prompt.completing import LineCompleter
from cli.prompt.following import Step, dropped, throws, what_follows
from cli.prompt.help import HELP, LEAVING, help_lines
from cli.prompt.interjections import (
    Interjection,
    as_answer,
    is_a_stray_answer,
    is_command,
    only_reads,
)
from cli.prompt.news import NewsWatcher
from cli.prompt.opening import ask_for_the_gm, opening_lines
from cli.prompt.places import Place
from cli.prompt.player_word import with_player_word
from cli.prompt.questions import confirmed, run_typed
from cli.prompt.rebirths import execute_reworded, with_its_rebirth
from cli.render.lines import Line, plain
from cli.render.sheets import brief_status
from cli.short_lines.grammar import SHELL_ONLY, TypedCommand, words_of
from cli.terminal import output
from cli.terminal.asking import fill
from cli.terminal.failures import guarded
from cli.terminal.invocation import Invocation, allow_interrupts
from ledger.model.commands import Command, Remedy
from ledger.model.errors import Damage, Refusal
from ledger.model.state import Table
from ledger.sealing.commands import Seal
from ledger.storage.home import private_file

WATCH_SECONDS = 0.5
_HELD_BACK = (
    "What you typed is held back, since the file was replaced before you could know.",
    "If it still fits, enter the command again. The up arrow recalls it.",
)


class Prompt:
    def __init__(self, call: Invocation) -> None:
        call = call.as_gm()
        history = call.history()
        self._place = Place(call)
        self._call = evolve(call, after=None, after_session=None)
        self._table = self._place.table(history)
        self._watcher = NewsWatcher(call.campaign.store, history)
        self._status = ""
        self._leaving = False
        self._replacements = 0
        self._offered: list[Remedy] = []
        """The last answer's remedies, which their numbers choose."""
        self._waiting: deque[str] = deque()
        """The lines of a paste that have yet to run."""
        self._lines: PromptSession[str] = PromptSession(
            history=_typed_history(),
            completer=LineCompleter(lambda: self._table),
            complete_while_typing=False,
            bottom_toolbar=lambda: self._status,
        )
        self._questions: PromptSession[str] = PromptSession(bottom_toolbar=lambda: self._status)
        call.console.ask = self._ask
        call.console.offer = self._offer

    def run(self) -> None:
        output.say(opening_lines(self._call, self._table, self._place))
        self._news()  # For the status line.
        guarded(self._call, self._meet_the_gm)
        while not self._leaving:
            self._run_waiting()
            output.say(self._news())
            if self._leaving:
                return
            try:
                question = self._place.question(self._table)
                typed = self._lines.prompt(question, pre_run=self._start_watching)
            except KeyboardInterrupt:
                continue
            except EOFError:
                return
            self._waiting.extend(filter(str.strip, typed.splitlines()))

    def _meet_the_gm(self) -> None:
        try:
            self._call = ask_for_the_gm(self._call, self._ask)
        except Interjection as interjection:
            self._waiting.appendleft(interjection.line)

    def _run_waiting(self) -> None:
        # The rest of a paste may depend on a line that was refused.
        while self._waiting and not self._leaving:
            if self._run_line(self._waiting.popleft()):
                break
        if self._waiting:
            output.say([Line("The rest of what you pasted was not run:", "warn")])
            output.say(f"  {line}" for line in self._waiting)
            self._waiting.clear()

    def _run_line(self, line: str) -> int:
        """A line, and all that it leads to. The exit code that the shell would have got."""

        def lead() -> None:
            if self._just_replaced() and not self._is_harmless(line):
                raise Refusal(*_HELD_BACK)
            if is_a_stray_answer(line, self._table):
                output.say([Line("No question is waiting for a yes or no.", "dim")])
                return
            offered, self._offered = self._offered, []
            by_number = {str(number): remedy for number, remedy in enumerate(offered, 1)}
            step: Step | None = by_number.get(line.strip(), line)
            while step is not None:
                try:
                    step = self._take(step)
                except Interjection as interjection:
                    step = interjection.line
                    self._lines.history.append_string(step)
                if step is not None:
                    output.say(self._news())

        return guarded(self._call, lead)

    def _take(self, step: Step) -> Step | None:
        """One command, and the one that it leads to."""
        call = self._call
        earlier, call.console.stored = call.console.stored, range(0)
        try:
            typed = self._read(step) if isinstance(step, str) else step
            if isinstance(typed, Remedy) and isinstance(typed.command, Seal):
                typed = TypedCommand("seal")  # That ends with the receipt to post.
            word_given = isinstance(typed, TypedCommand) and typed.has("--word")
            call.console.with_word = None if word_given else self._completed
            if isinstance(typed, Remedy):
                execute_reworded(call, self._ask, fill(self._ask, typed))
            elif typed:
                run_typed(self._place.of(call), self._ask, typed)
        except (KeyboardInterrupt, EOFError):
            call.console.stored = call.console.stored or earlier  # What led here stays.
            raise
        except Interjection:
            if not call.console.stored:
                output.say([dropped(step, self._table)])
            raise
        finally:
            allow_interrupts()
            output.say(self._news(own=call.console.stored))
        if not call.console.stored:
            return None
        self._place.follow(call.history(), call.console.stored[0])
        # The rest of a paste says for itself what followed.
        if self._waiting or not (typed and throws(typed)):
            return None
        return what_follows(self._place.of(call), call.console.stored[0], self._ask)

    def _completed(self, call: Invocation, command: Command, agreed: bool) -> Command:
        """What can be asked only once the command is made."""
        return with_player_word(call, with_its_rebirth(call, self._ask, command), agreed)

    def _read(self, line: str) -> TypedCommand | None:
        first, _, topic = line.strip().lower().partition(" ")
        if first in LEAVING and not topic:
            self._leaving = True
            return None
        if first in HELP:
            if topic in COMMANDS:
                return TypedCommand(topic, flags=[("--help", None)])
            output.say(help_lines())
            return None
        words = words_of(line)
        typed = confirmed(self._ask, words, self._table) if words else None
        if typed and (typed.command in SHELL_ONLY or typed.has("--ledger")):
            raise Refusal("The prompt stays with one ledger.", "Run that from the shell.")
        return typed

    def _offer(self, line: Line) -> list[Line]:
        if line.remedy is None:
            return [line]
        self._offered.append(line.remedy)
        return [Line(f"{line.indent}{len(self._offered)}. {line.remedy.label}", "hint")]

    def _ask(self, question: str, fits: Callable[[str], bool] | None = None) -> str:
        """Ask, and tell a command from an answer. After one that only reads, ask again."""
        console = self._call.console
        while True:
            output.say(self._news(own=console.stored))
            line = self._ask_once(question)
            if self._just_replaced(own=console.stored):
                raise Refusal(*_HELD_BACK)
            if not is_command(self._ask_once, line, fits, self._table):
                return as_answer(line)
            if not only_reads(line, self._table):
                raise Interjection(line)
            stored, offered, with_word = console.stored, self._offered, console.with_word
            self._run_line(line)
            console.stored, self._offered, console.with_word = stored, offered, with_word

    def _ask_once(self, question: str, _fits: object = None) -> str:
        answer, *more = self._questions.prompt(plain(question)).strip().splitlines() or [""]
        self._waiting.extend(filter(str.strip, more))
        return answer.strip()

    def _just_replaced(self, own: range = range(0)) -> bool:
        """Say the news. Is it of a replaced file, which whoever typed could not have known?"""
        before = self._replacements
        output.say(self._news(own))
        return self._replacements > before

    def _is_harmless(self, line: str) -> bool:
        return line.strip().lower() in LEAVING or only_reads(line, self._table)

    def _news(self, own: range = range(0)) -> list[Line]:
        """What other processes have stored, or taken away, since the last look."""
        lines: list[Line] = []
        try:
            history = self._call.history()
            store = self._call.campaign.store
            lines += self._watcher.replacement(store, history, self._call.console.to_paste)
            if lines:
                self._replacements += 1
                self._offered = []  # They name events by their numbers in the old file.
            lines += self._watcher.arrivals(store, history, own)
            self._update_status(self._place.table(history))
        except (Refusal, Damage, OSError) as error:
            self._status = plain(f"Cannot read the ledger: {error}".splitlines()[0])
        return lines

    def _update_status(self, table: Table) -> None:
        self._table = table
        party = " | ".join(map(brief_status, table.party))
        self._status = plain(party or "Nobody has joined. Try: join NAME")

    def _start_watching(self) -> None:
        get_app().create_background_task(self._watch())

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            before, news = self._status, self._news()
            if news:
                await run_in_terminal(partial(output.say, news))
            if self._status != before:
                get_app().invalidate()


def _typed_history() -> History:
    with suppress(OSError):
        return FileHistory(private_file("history"))
    return InMemoryHistory()
