"""The prompt's loop, its status line, and news from other processes."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import groupby

from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app, run_in_terminal
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from cli import output, registry
from cli.desk import Desk
from cli.home import private_file
from cli.main import allow_interrupts, guarded
from cli.output import Line, printable
from cli.prompt.completing import Names
from cli.prompt.grammar import Order, understand
from cli.prompt.leading import carry_out, what_follows
from cli.render.play import event_line, style_of
from cli.render.sheets import brief_status
from ledger.errors import Damage, Refusal
from ledger.state import Table
from ledger.text import count
from projections.wording import describe

WATCH_SECONDS = 0.5
MOST_NEWS = 10
SHELL_ONLY = ("init", "demo", "restore", "serve")
SHORTHAND = """\
  NAME what they do 4: 5 2   a roll: target 4, and real dice that show 5 and 2
  NAME what they do 4:       the same, with the dice rolled for you
  +rope  +all  +none         in a roll: the Defining Moments that apply
  +hunting  +William         in a challenge: a skill, or a helper
  NAME                       their sheet
The status line counts each character's dice (d), moments (m) and tokens (t)."""


class Prompt:
    def __init__(self, desk: Desk) -> None:
        desk.follow_file()
        history = desk.history()
        self._desk = desk
        self._table, self._seen = history.table, history.head
        self._status = ""
        self._lines: PromptSession[str] = PromptSession(
            history=_typed_history(),
            completer=Names(lambda: self._table),
            complete_while_typing=False,
            bottom_toolbar=lambda: self._status,
        )
        self._questions: PromptSession[str] = PromptSession(bottom_toolbar=lambda: self._status)
        desk.console.ask = self._ask
        desk.console.say = lambda lines: output.say(output.without_hints(lines))

    def run(self) -> None:
        output.say([Line(self._table.title, "title"), SHORTHAND])
        output.say([Line("Tab completes, `help` lists the commands, and Ctrl-D leaves.", "dim")])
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
            step: Order | str | None = line
            while step is not None:
                output.say(self._news())
                order = self._read(step) if isinstance(step, str) else step
                step = self._carry_out(order) if order else None

        return guarded(self._desk, lead)

    def _read(self, line: str) -> Order | None:
        first, _, topic = line.strip().lower().partition(" ")
        if first in ("help", "?"):
            if topic in registry.COMMANDS:
                return Order(topic, flags=[("--help", None)])
            output.say(_help())
            return None
        order = understand(line, self._table)
        if order and (order.command in SHELL_ONLY or order.has("--ledger")):
            raise Refusal("The prompt stays with one ledger.", "Run that from the shell.")
        return order

    def _carry_out(self, order: Order) -> Order | str | None:
        desk = self._desk
        earlier, desk.console.stored = desk.console.stored, range(0)
        try:
            carry_out(desk, self._ask, order)
        except (KeyboardInterrupt, EOFError):
            desk.console.stored = earlier  # The miss or death that led here stays.
            raise
        finally:
            allow_interrupts()
        stored = desk.console.stored
        if not stored:
            return None
        output.say(self._news(own=stored))
        return what_follows(desk.history(), stored[0], self._ask) if order.throws else None

    def _ask(self, question: str) -> str:
        return self._questions.prompt(printable(question))

    def _news(self, own: range = range(0)) -> list[Line]:
        """What other processes have stored since the last look."""
        try:
            self._desk.follow_file()
            history = self._desk.history()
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
