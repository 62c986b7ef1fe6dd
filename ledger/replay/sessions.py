"""Which session an event belongs to, on which day it was played, and where a session ends."""

from bisect import bisect_right
from datetime import datetime
from functools import lru_cache

from ledger.model.commands import Remedy
from ledger.model.errors import Refusal
from ledger.model.events import Entry, Play
from ledger.model.names import pick
from ledger.model.state import Session, Table
from ledger.replay.history import END, History


class Calendar:
    """Finds the session of any entry in today's story, without a replay. They count from 1."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._sessions = history.table.sessions
        self._place = lru_cache(maxsize=None)(history.place)
        self._numbers = numbers = [session.number for session in self._sessions]
        self._in_order = numbers == sorted(numbers) and history.moves.keys().isdisjoint(numbers)

    def session_of(self, entry: Entry) -> int:
        if not isinstance(entry.event, Play):
            return self._made_in(entry.number)
        place = self._history.place(entry.number, entry)
        return bisect_right(self._sessions, place, key=lambda each: self._place(each.number))

    def start_of(self, entry: Entry) -> int:
        """The event that began its session, which stays the same when sessions are renumbered."""
        ordinal = self.session_of(entry)
        return self._numbers[ordinal - 1] if ordinal else 0

    def session(self, ordinal: int) -> Session | None:
        return self._sessions[ordinal - 1] if ordinal else None

    def _made_in(self, ruling: int) -> int:
        """A ruling stays in the session that was then the latest, whatever is entered later."""
        if self._in_order:
            return bisect_right(self._numbers, ruling)
        begun = [number for number in self._numbers if number < ruling]
        latest = max(begun, key=lambda n: self._history.place(n, when=ruling), default=None)
        return self._numbers.index(latest) + 1 if latest else 0


def find_session(table: Table, typed: str) -> int:
    """A session by its count, `last`, its event number or its title."""
    sessions = table.sessions
    if not sessions:
        from ledger.play.party.commands import BeginSession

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


def end_of_session(history: History, session: int | str) -> tuple[int, bool]:
    """Its last play, and whether the next session is among the late entries that follow that."""
    if str(session).strip() == "0":
        step = "For play before the first session, name the event that it follows, such as @1."
        raise Refusal("There is no session 0.", step)
    following = history.table.sessions[find_session(history.table, str(session)) :]
    edge = history.place(following[0].number) if following else (END,)
    last = history.play_before(edge)
    return last, edge < (*history.place(last), END)


def day_of(entry: Entry, session: Session | None) -> str:
    """The day it was played: its own, else its session's, else the local day of recording."""
    return entry.on or (session and session.on) or local_time(entry.recorded)[:10]


@lru_cache(maxsize=256)
def local_time(recorded: str) -> str:
    return datetime.fromisoformat(recorded).astimezone().strftime("%Y-%m-%d %H:%M")


def is_dated(entry: Entry, session: Session | None) -> bool:
    """Was its day given, rather than taken from when it was typed in?"""
    return bool(entry.on or (session and session.on))
