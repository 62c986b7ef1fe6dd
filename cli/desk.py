"""What every command is handed: the ledger, the shared options, and the way to answer."""

import getpass
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from attrs import Factory, define, frozen

from cli import output
from cli.output import Line, Lines
from ledger.campaign import Campaign
from ledger.draft import Draft
from ledger.errors import Refusal
from ledger.history import History
from ledger.storage.store import Store


class Report(NamedTuple):
    """A command's answer, made inside its transaction so that nothing can fail after it."""

    json: dict[str, object]
    lines: list[Line | str]
    preview: list[Line | str] | None = None
    """For a ruling or late entry: the same, worded as what would happen."""
    spreads: bool = False


class Remote(NamedTuple):
    """For a command from a page, where nobody can be asked anything while it runs."""

    guard: Callable[[Draft], None]
    """Runs under the write lock, and may refuse."""
    wary: bool
    """Preview a ruling even if it touches only its target."""


@define
class Console:
    """What lasts from one command to the next, in a journal or at the prompt."""

    campaign: Campaign | None = None
    draft: Draft | None = None
    """Open while a journal runs: its commands join it, and print nothing."""
    ask: Callable[[str], str] | None = None
    say: Callable[[Lines], None] = output.say
    remote: Remote | None = None
    stored: range = range(0)
    """The events that the command in hand has stored."""
    file: tuple[int, int] | None = None
    """Which file the campaign was opened from, whatever its name is now."""

    def close(self) -> None:
        if self.campaign:
            self.campaign.close()
        self.campaign = None


@frozen
class Desk:
    console: Console = Factory(Console)
    ledger: Path | None = None
    json: bool = False
    by: str | None = None
    on: str | None = None
    after: str | None = None
    yes: bool = False
    dry_run: bool = False
    at: str | None = None
    corrected: bool = False

    @property
    def path(self) -> Path:
        return (self.ledger or Path(os.environ.get("MOTH_LEDGER") or "campaign.db")).expanduser()

    @property
    def author(self) -> str:
        if self.by is not None:
            return self.by
        with suppress(KeyError, OSError):  # A container's user may have no login name.
            return os.environ.get("MOTH_USER", "").strip() or getpass.getuser()
        return "unknown"

    @property
    def day(self) -> str | None:
        if self.on is None:
            return None
        from cli.formats.dates import read_day

        return read_day(self.on)

    @property
    def ask(self) -> Callable[[str], str] | None:
        """How to put a question, if anybody is there to answer it."""
        if self.json or self.console.draft or self.console.remote:
            return None
        if self.console.ask is None and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
            from cli.asking import ask_terminal

            return ask_terminal
        return self.console.ask

    @property
    def campaign(self) -> Campaign:
        return self.console.campaign or self._adopt(Campaign.open(self.path))

    def follow_file(self) -> None:
        """A sync tool replaces the file by renaming, and an open connection would not notice."""
        found = self.path.stat() if self.path.exists() else None
        file = (found.st_dev, found.st_ino) if found else None
        if file != self.console.file:
            self.console.close()
            self.console.file = file

    @contextmanager
    def creating(self, path: Path | None = None) -> Iterator[None]:
        """Commands in this block write a new ledger, which appears only if they succeed."""
        with Store.create(path or self.path, keep=not self.dry_run) as store:
            self._adopt(Campaign(store))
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
        return history.at(history.number(self.at, last=history.head), self.corrected)

    def show(self, value: object, lines: Lines) -> None:
        if self.json:
            output.say_json(value)
        else:
            self.console.say(lines)

    def announce(self, report: Report) -> None:
        """Once events are stored, a failure to say so must not look like a failure to store."""
        try:
            self.show(report.json, report.lines)
        except Refusal:
            if not self.console.stored:
                raise

    def past_note(self, history: History) -> Iterator[Line]:
        if self.at is not None:
            how = "Today's story up to" if self.corrected else "As the table saw it after"
            number = history.number(self.at, last=history.head)
            yield Line(f"{how} @{number}.", "warn")

    def _adopt(self, campaign: Campaign) -> Campaign:
        campaign.before_commit = ignore_interrupts
        self.console.campaign = campaign
        return campaign


def ignore_interrupts() -> None:
    """From the commit on, Ctrl-C could only make a stored command look failed."""
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGINT, signal.SIG_IGN)
