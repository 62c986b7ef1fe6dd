"""Places in the story, by name: where play could be moved to, and where it was."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ledger.model.events import Entry, Part, Play, whole_of
from ledger.replay.history import History
from ledger.replay.sessions import Calendar
from projections.log import LogRow
from projections.wording.names import named

NEAR = 8
"""How much play is offered on either side of an event."""
SEARCHED = 60
"""How many stored events on either side are read to find that play."""


class NamedPlace(NamedTuple):
    value: str
    """`event=N` or `session=N`."""
    name: str
    present: bool = False


class PlaceGroup(NamedTuple):
    heading: str
    places: list[NamedPlace]


def places_near(history: History, number: int) -> tuple[PlaceGroup, ...]:
    """By session and in story order: the play around an event, and every session's end."""
    calendar, here = Calendar(history), history.place(number)
    around = _play_around(history, here[0])
    before = [each for each in around if history.place(each.number, each) < here][-NEAR:]
    after = [each for each in around if history.place(each.number, each) > here][:NEAR]
    by_session: dict[int, list[NamedPlace]] = defaultdict(list)
    for entry in (*before, *after):
        name = named(history, entry.number)
        place = NamedPlace(f"event={entry.number}", name, present=entry in before[-1:])
        by_session[calendar.session_of(entry)].append(place)
    groups = [PlaceGroup("Before any session", by_session[0])] if by_session[0] else []
    for ordinal, session in enumerate(history.table.sessions, 1):
        heading = f"Session {ordinal}: {session.title}" if session.title else f"Session {ordinal}"
        end = NamedPlace(f"session={ordinal}", f"The end of session {ordinal}")
        groups.append(PlaceGroup(heading, [*by_session[ordinal], end]))
    return tuple(groups)


def where_moved(history: History, rows: Iterable[LogRow]) -> dict[int, str]:
    """For each row that was moved, the play that its latest move put it after."""
    followed = {}
    for row in rows:
        if row.moved_by:
            _, move = history.moves[row.number][-1]
            anchor = history.store.entry(move.after)
            followed[row.number] = named(history, whole_of(anchor) if anchor else move.after)
    return followed


def _play_around(history: History, middle: int) -> list[Entry]:
    """Whole play that stands, in story order, with whatever was entered late or moved there."""
    first, last = max(middle - SEARCHED, 0), min(middle + SEARCHED, history.head)
    found = [
        *history.store.entries(first, last),
        *history.store.revisions(last, history.head),
        *map(history.entry, history.moves),
    ]
    by_place = {
        history.place(each.number, each): each
        for each in found
        if isinstance(each.event, Play)
        and not isinstance(each.event, Part)
        and each.number not in history.table.left_out
    }
    return [by_place[place] for place in sorted(by_place) if first <= place[0] <= last]
