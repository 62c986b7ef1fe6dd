"""Where in the story the prompt's play goes: at the end, or at an earlier place."""

from attrs import evolve

from cli.listing import COMMANDS
from cli.parsing.numbers import read_number
from cli.short_lines.grammar import TypedCommand
from cli.short_lines.places import table_before
from cli.terminal.executing import with_shared_fields
from cli.terminal.invocation import Invocation
from ledger.facade import Batch
from ledger.model.state import Table
from ledger.play.party.events import SessionBegan
from ledger.replay.history import History
from ledger.replay.sessions import find_session


class Place:
    """The one at which the prompt was opened."""

    def __init__(self, call: Invocation) -> None:
        # `last` and a session's count are pinned to events, since new play changes what they mean.
        history = call.history()
        self._after = self._session = None
        if call.after is not None:
            self._after = str(history.find(read_number(call.after), last=history.head))
        if call.after_session is not None:
            session = history.table.sessions[find_session(history.table, call.after_session) - 1]
            self._session = f"@{session.number}"
        self._known: tuple[History, Table] | None = None

    @property
    def is_late(self) -> bool:
        return bool(self._after or self._session)

    def of(self, call: Invocation) -> Invocation:
        return evolve(call, after=self._after, after_session=self._session)

    def table(self, history: History) -> Table:
        # The status line asks twice a second, and an earlier table takes a replay.
        if self._known is None or self._known[0] is not history:
            self._known = history, _table_at(history, self.of(Invocation()))
        return self._known[1]

    def follow(self, history: History, number: int) -> None:
        """Play that is typed after a forgotten session's start belongs to that session."""
        entry = history.entry(number)
        if self.is_late and entry.after and isinstance(entry.event, SessionBegan):
            self._after, self._session, self._known = str(number), None, None

    def in_words(self, table: Table) -> str:
        return f"after @{self._after}" if self._after else f"after session {len(table.sessions)}"

    def question(self, table: Table) -> str:
        return f"moth ({self.in_words(table)})> " if self.is_late else "moth> "


def at_its_place(call: Invocation, typed: TypedCommand) -> Invocation:
    """A line's own place comes before the prompt's. Rulings and views have none."""
    if "after" not in COMMANDS[typed.command].shared:
        return evolve(call, after=None, after_session=None)
    if not typed.has("--after", "--after-session"):
        return call
    given = dict(typed.flags)
    return evolve(call, after=given.get("--after"), after_session=given.get("--after-session"))


def table_of(call: Invocation) -> Table:
    """The table that the call's play will meet."""
    return _table_at(call.history(), call)


def _table_at(history: History, call: Invocation) -> Table:
    return table_before(history, with_shared_fields(Batch(()), call))
