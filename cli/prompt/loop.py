"""The prompt's loop, its status line, and news from other processes."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import groupby

from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app, run_in_terminal
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from cli.home import private_file
from cli.parsing.pasting import pasteable
from cli.prompt.completing import Names
from cli.prompt.grammar import TypedCommand, understand
from cli.prompt.questions import carry_out, what_follows
from cli.render.conflict_copies import conflict_copy_lines
from cli.render.lines import Line, event_line, printable
from cli.render.play import style_of
from cli.render.sheets import brief_status
from cli.shell import registry
from cli.terminal import output
from cli.terminal.asking import fill
from cli.terminal.executing import execute
from cli.terminal.failures import guarded
from cli.terminal.invocation import Invocation, allow_interrupts
from ledger.commands.base import Remedy
from ledger.errors import Damage, Refusal
from ledger.merging.conflict_copies import conflict_copies
from ledger.replay.state import Table
from ledger.text import count
from projections.wording import describe

WATCH_SECONDS = 0.5
MOST_NEWS = 10
SHELL_ONLY = ("init", "demo", "restore", "repair", "serve")
SHORTHAND = """\
  NAME what they do 4: 5 2   a roll: target 4, and real dice that show 5 and 2
  NAME what they do 4:       the same, with the dice rolled for you
  +rope  +all  +none         in a roll: the Defining Moments that apply
  +hunting  +William         in a challenge: a skill, or a helper
  NAME                       their sheet
  2                          the second of the numbered steps just shown
The status line counts each character's dice (d), moments (m) and tokens (t)."""


class Prompt:
    def __init__(self, call: Invocation) -> None:
        history = call.history()
        self._call = call
        self._table, self._seen = history.table, history.head
        self._status = ""
        self._offered: list[Remedy] = []
        """The last answer's remedies, which their numbers choose."""
        self._lines: PromptSession[str] = PromptSession(
            history=_typed_history(),
            completer=Names(lambda: self._table),
            complete_while_typing=False,
            bottom_toolbar=lambda: self._status,
        )
        self._questions: PromptSession[str] = PromptSession(bottom_toolbar=lambda: self._status)
        call.console.ask = self._ask
        call.console.offer = self._offer

    def run(self) -> None:
        output.say([Line(self._table.title, "title"), SHORTHAND])
        output.say([Line("Tab completes, `help` lists the commands, and Ctrl-D leaves.", "dim")])
        beside = conflict_copies(self._call.path)
        output.say(conflict_copy_lines(beside, lambda *words: pasteable(*words)[len("moth ") :]))
        while True:
            output.say(self._news())
            try:
                line = self._lines.prompt("moth> ", pre_run=self._start_watching)
            except KeyboardInterrupt:
                continue
            except EOFError:
                return
            if line.strip().lower() in ("quit", "exit"):
                return
            for each in line.splitlines():
                # The rest of a paste may depend on the line that was refused.
                if self._obey(each):
                    break

    def _obey(self, line: str) -> int:
        """A line, and all that it leads to. The exit code that the shell would have got."""

        def lead() -> None:
            offered, self._offered = self._offered, []
            chosen = {str(number): each for number, each in enumerate(offered, 1)}.get(line.strip())
            step = self._carry_out(chosen) if chosen else line
            while step is not None:
                output.say(self._news())
                typed = self._read(step) if isinstance(step, str) else step
                step = self._carry_out(typed) if typed else None

        return guarded(self._call, lead)

    def _read(self, line: str) -> TypedCommand | None:
        first, _, topic = line.strip().lower().partition(" ")
        if first in ("help", "?"):
            if topic in registry.COMMANDS:
                return TypedCommand(topic, flags=[("--help", None)])
            output.say(_help())
            return None
        typed = understand(line, self._table)
        if typed and (typed.command in SHELL_ONLY or typed.has("--ledger")):
            raise Refusal("The prompt stays with one ledger.", "Run that from the shell.")
        return typed

    def _carry_out(self, typed: TypedCommand | Remedy) -> TypedCommand | str | None:
        call = self._call
        earlier, call.console.stored = call.console.stored, range(0)
        try:
            if isinstance(typed, Remedy):
                execute(call, fill(self._ask, typed))
            else:
                carry_out(call, self._ask, typed)
        except (KeyboardInterrupt, EOFError):
            call.console.stored = earlier  # The miss or death that led here stays.
            raise
        finally:
            allow_interrupts()
        stored = call.console.stored
        if not stored:
            return None
        output.say(self._news(own=stored))
        if isinstance(typed, TypedCommand) and not typed.throws:
            return None
        return what_follows(call.history(), stored[0], self._ask)

    def _offer(self, line: Line) -> list[Line]:
        if line.remedy is None:
            return [line]
        self._offered.append(line.remedy)
        indent = line.text.removesuffix(line.remedy.label)
        return [Line(f"{indent}{len(self._offered)}. {line.remedy.label}", "hint")]

    def _ask(self, question: str) -> str:
        return self._questions.prompt(printable(question))

    def _news(self, own: range = range(0)) -> list[Line]:
        """What other processes have stored since the last look."""
        try:
            history = self._call.history()
            start, self._seen = min(self._seen, history.head), history.head
            self._look(history.table)
            new = [number for number in range(start + 1, history.head + 1) if number not in own]
            earlier = count(len(new) - MOST_NEWS, "event")
            return [Line(f"{earlier} from elsewhere, then:")] * (len(new) > MOST_NEWS) + [
                event_line(e.number, f"[{e.by}] {describe(history, e)}", style_of(e.event))
                for e in map(history.entry, new[-MOST_NEWS:])
            ]
        except (Refusal, Damage, OSError) as error:
            self._status = printable(f"Cannot read the ledger: {error}".splitlines()[0])
            return []

    def _look(self, table: Table) -> None:
        self._table = table
        party = " | ".join(map(brief_status, table.party))
        self._status = printable(party or "Nobody has joined. Try: join NAME")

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


def _help() -> Iterator[Line | str]:
    yield SHORTHAND
    yield "These work as in the shell, and text needs no quotes. Try `help undo`."
    names = (name for name in registry.COMMANDS if name not in SHELL_ONLY)
    for group, members in groupby(names, lambda name: registry.COMMANDS[name].group):
        yield Line(f"  {group + ':':<14}{' '.join(members)}", hang=16)
