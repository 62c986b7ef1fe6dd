"""What the projections that follow a replay have in common."""

from bisect import bisect_right
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache

from ledger.errors import Refusal
from ledger.events import Entry
from ledger.events.base import PlayBase
from ledger.events.party import CharacterJoined
from ledger.history import History
from ledger.names import pick
from ledger.state import Character, Session, Table


def standing(history: History, table: Table) -> Iterator[Entry]:
    """Replay from the first event, yielding the play that took effect."""
    for entry in history.replay(table):
        number = entry.number
        if isinstance(entry.event, PlayBase) and not (
            number in table.down or number in table.impossible
        ):
            yield entry


def following(history: History, character: int) -> Iterator[tuple[Entry, Character]]:
    """The standing play that concerns one character, each with their sheet just after it."""
    table = Table()
    for entry in standing(history, table):
        if character in table.characters and character in cast_of(entry):
            yield entry, table.characters[character]


def cast_of(entry: Entry) -> tuple[int, ...]:
    if isinstance(entry.event, CharacterJoined):
        return (entry.number,)
    return entry.event.cast if isinstance(entry.event, PlayBase) else ()


def concerned(history: History, entry: Entry) -> set[int]:
    """The characters that play concerns, or that a ruling's targets do."""
    if isinstance(entry.event, PlayBase):
        return set(cast_of(entry))
    targets = filter(None, map(history.source.entry, entry.event.targets))
    return {number for target in targets for number in cast_of(history.current(target))}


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
        raise Refusal("The campaign has no sessions.", "Begin one with `moth session`.")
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
