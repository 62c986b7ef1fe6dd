"""The day on which play happened."""

from datetime import datetime
from functools import lru_cache

from ledger.events import Entry
from ledger.replay.state import Session


def day_of(entry: Entry, session: Session | None) -> str:
    """The day it was played: its own, else its session's, else the local day of recording."""
    return entry.on or (session and session.on) or local_time(entry.recorded)[:10]


@lru_cache(maxsize=256)
def local_time(recorded: str) -> str:
    return datetime.fromisoformat(recorded).astimezone().strftime("%Y-%m-%d %H:%M")


def is_dated(entry: Entry, session: Session | None) -> bool:
    """Was its day given, rather than taken from when it was typed in?"""
    return bool(entry.on or (session and session.on))
