"""Where in the story a file's rows go, and whether their dates belong there."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.model.events import Entry, Play
from ledger.play.party.events import CampaignStarted, SessionBegan, cast_of
from ledger.replay.history import END, History, Place
from ledger.replay.sessions import Calendar, day_of, is_dated
from ledger.replay.story import story


class Disorder(NamedTuple):
    """Play that comes before the rows in the story, but is of a later day."""

    rows_day: str
    event: int
    event_day: str
    better_after: int | None
    """The event for --after, if one leads to just before that play and the rows can go there."""


class Placement(NamedTuple):
    session: int
    """The one that is going on at that place, or 0 before the first."""
    after: int | None
    """None at the end of the story."""
    begins_a_session: bool
    first: int
    last: int
    disorder: Disorder | None


def placement_of(before: History, entries: Sequence[Entry]) -> Placement:
    first = entries[0]
    day = min((entry.on for entry in entries if entry.on), default=None)
    joinings = {who for entry in entries for who in cast_of(entry) if who <= before.head}
    place = before.place(first.number, first)
    return Placement(
        session=Calendar(before).session_of(first),
        after=first.after,
        begins_a_session=isinstance(first.event, SessionBegan),
        first=first.number,
        last=entries[-1].number,
        disorder=_disorder(before, place, day, joinings) if day else None,
    )


def _disorder(history: History, place: Place, day: str, joinings: set[int]) -> Disorder | None:
    previous = 1
    for entry, played_on in _days_of_play(history):
        if played_on > day:
            its_place = history.place(entry.number, entry)
            if its_place > place:
                return None
            # A late entry goes behind the others that follow the same event.
            reachable = (*history.place(previous), END) < its_place
            joined = all(history.place(each) < its_place for each in joinings)
            after = previous if reachable and joined else None
            return Disorder(day, entry.number, played_on, after)
        previous = entry.number
    return None


def _days_of_play(history: History) -> Iterator[tuple[Entry, str]]:
    """In story order. What was set up before any session has no day, unless it was given one."""
    sessions = {each.number: each for each in history.table.sessions}
    session = None
    for entry in story(history.store.entries(0, history.head), history.revisions(0)):
        if not isinstance(entry.event, Play) or isinstance(entry.event, CampaignStarted):
            continue
        if entry.number not in history.table.left_out:
            session = sessions.get(entry.number, session)
            yield entry, day_of(entry, session) if session or is_dated(entry, None) else ""
