"""When play happened: its day, and its session."""

from bisect import bisect_right
from datetime import datetime
from functools import lru_cache

from ledger.commands.base import Remedy
from ledger.errors import Refusal
from ledger.events import Entry
from ledger.names import pick
from ledger.replay.history import History
from ledger.replay.state import Session, Table


def day_of(entry: Entry, session: Session | None) -> str:
    """The day it was played: its own, else its session's, else the local day of recording."""
    return entry.on or (session and session.on) or local_time(entry.recorded)[:10]


@lru_cache(maxsize=256)
def local_time(recorded: str) -> str:
    return datetime.fromisoformat(recorded).astimezone().strftime("%Y-%m-%d %H:%M")


class Calendar:
    """Finds the session of any entry in today's story, without a replay. They count from 1."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._sessions = history.table.sessions
        self._place = lru_cache(maxsize=None)(history.place)

    def session_of(self, entry: Entry) -> int:
        place = self._history.place(entry.number, entry)
        return bisect_right(self._sessions, place, key=lambda each: self._place(each.number))

    def session(self, ordinal: int) -> Session | None:
        return self._sessions[ordinal - 1] if ordinal else None


def find_session(table: Table, typed: str) -> int:
    """A session by its count, `last`, its event number or its title."""
    sessions = table.sessions
    if not sessions:
        from ledger.commands.play import BeginSession

        begin = Remedy("Begin a session", BeginSession())
        raise Refusal("The campaign has no sessions.", "Begin one first.", [begin])
    word = typed.strip().lower()
    if word == "last":
        return len(sessions)
    if word.lstrip("-").isdecimal():
        if len(word) > 9 or not word.isdecimal() or not 1 <= int(word) <= len(sessions):
            raise Refusal(
                f"There is no session {word}.", f"Sessions run from 1 to {len(sessions)}."
            )
        return int(word)
    titles = {each.number: each.title or f"Session {n}" for n, each in enumerate(sessions, 1)}
    return list(titles).index(pick(typed, titles, "session")) + 1
