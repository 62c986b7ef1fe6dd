"""What every command is handed: the ledger, the shared options, and the way to answer."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from attrs import Factory, define, evolve, frozen

from cli.parsing.numbers import read_number
from cli.parsing.pasting import pasteable
from cli.render.lines import Line, Lines, styled
from cli.terminal import output
from cli.terminal.gm_name import named_user, remembered_gm
from ledger.campaign import Campaign, login_name
from ledger.model.commands import Command
from ledger.replay.history import History
from ledger.storage.store import Store


class Ask(Protocol):
    def __call__(self, question: str, fits: Callable[[str], bool] | None = None, /) -> str:
        """`fits` tells an answer from anything else, where not just any text will do."""


@define
class Console:
    """What lasts from one command to the next."""

    campaign: Campaign | None = None
    ask: Ask | None = None
    offer: Callable[[Line], Lines] | None = None
    """How a remedy is shown, if not as a command to paste."""
    with_word: "Callable[[Invocation, Command, bool], Command] | None" = None
    """Adds the player's word to a sealed throw. The flag says whether its preview is agreed to."""
    ledger: Path | None = None
    """As --ledger gave it, which a command to paste must repeat."""
    stored: range = range(0)
    """The events that the command in hand has stored."""
    _said: set[str] = Factory(set)

    def once(self, key: str) -> bool:
        """True the first time that it is asked in a sitting."""
        is_new = key not in self._said
        self._said.add(key)
        return is_new

    def say(self, lines: Lines, error: bool = False) -> None:
        offer = self.offer or self._to_paste
        output.say(
            (e for line in styled(lines) for e in (offer(line) if line.remedy else [line])), error
        )

    def to_paste(self, *words: str | Path) -> str:
        if self.offer:  # The prompt has its ledger already.
            return pasteable(*words).removeprefix("moth ")
        return pasteable(*words, ledger=self.ledger)

    def close(self) -> None:
        if self.campaign:
            self.campaign.close()
        self.campaign = None

    def _to_paste(self, line: Line) -> Iterator[Line]:
        from cli.render.command_lines import command_line

        if remedy := line.remedy:
            yield Line(f"{line.text}:", hang=len(line.indent))
            for each in command_line(remedy.command, remedy.needs, self.ledger).splitlines():
                yield Line(f"{line.indent}  {each}", "hint", verbatim=True)


@frozen
class Invocation:
    console: Console = Factory(Console)
    ledger: Path | None = None
    json: bool = False
    by: str | None = None
    on: str | None = None
    after: str | None = None
    after_session: str | None = None
    request: str | None = None
    yes: bool = False
    dry_run: bool = False
    unnamed: bool = False
    """An undo or redo that was given no event, perhaps because the shell swallowed it."""
    at: str | None = None
    corrected: bool = False

    @property
    def path(self) -> Path:
        return at_home(self.ledger or Path(os.environ.get("MOTH_LEDGER") or "campaign.db"))

    @property
    def late(self) -> bool:
        return self.after is not None or self.after_session is not None

    @property
    def author(self) -> str:
        if self.by is not None:
            return self.by
        return named_user() or login_name()

    def as_gm(self) -> "Invocation":
        """For the prompt and the shared tables, whose author may be the GM's remembered name."""
        if self.by is not None or named_user():
            return self
        return evolve(self, by=remembered_gm() or None)

    @property
    def ask(self) -> Ask | None:
        """How to put a question, if anybody is there to answer it."""
        if self.json:
            return None
        if self.console.ask is None and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
            return output.ask_terminal
        return self.console.ask

    @property
    def campaign(self) -> Campaign:
        return self.console.campaign or self._adopt(Store.open(self.path))

    @contextmanager
    def creating(self) -> Iterator[None]:
        """Commands in this block write a new ledger, which appears only if they succeed."""
        with Store.create(self.path, keep=not self.dry_run) as store:
            self._adopt(store)
            try:
                yield
            finally:
                self.console.campaign = None

    def history(self) -> History:
        """The campaign as it is, or as --at and --corrected ask."""
        return self.looking_back(self.campaign.history())

    def looking_back(self, history: History) -> History:
        if self.at is None:
            return history
        return history.at(history.find(read_number(self.at), last=history.head), self.corrected)

    def show(self, value: object, lines: Lines) -> None:
        if self.json:
            output.say_json(value)
        else:
            self.console.say(lines)

    def past_note(self, history: History) -> Iterator[Line]:
        if self.at is not None:
            how = "Today's story up to" if self.corrected else "As the table saw it after"
            yield Line(f"{how} @{history.find(read_number(self.at), history.head)}.", "warn")

    def _adopt(self, store: Store) -> Campaign:
        campaign = self.console.campaign = Campaign(store, self.author)
        campaign.before_commit = ignore_interrupts
        return campaign


def at_home(path: Path) -> Path:
    """cmd and Windows PowerShell leave ~ to us, and so does every shell inside quotes."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path's own raises for an unknown user


def ignore_interrupts() -> None:
    """From the commit on, Ctrl-C could only make a stored command look failed."""
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGINT, signal.SIG_IGN)


def allow_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
