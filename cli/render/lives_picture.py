"""One picture of all the cast's lives on one axis. It fits an A5 page, and a phone's width."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from cli.render.drawing import COLUMN, NUMBERED, KeyEntry, Placed, fitted, in_rows
from ledger.model.text import count
from projections.stories.cast import CastMember, LifeSpan
from projections.stories.chronicles import Chronicle

WIDTH, MARGIN, TOP = 440, 10, 34
ROOM = 540
"""For the lanes, down an A5 page."""
TYPE, LINE = 12, 15
ROOMY_LANE = 48
"""A name above its lives. How they ended goes below."""
GUTTER, NAME_LINE = 84, 10.8
"""Where there is no room for that, names stand beside the lanes."""
DAGGER_ROOM = 9

_KEY = (
    KeyEntry("life", "a life"),
    NUMBERED,
    KeyEntry("dagger", "a death"),
    KeyEntry("notch", "a death"),
    KeyEntry("retirement", "retired"),
    KeyEntry("none", "still living"),
)


class Bar(NamedTuple):
    x: float
    width: float
    life: int
    mark: str
    """What it ends with."""
    how: str

    @property
    def has_its_word(self) -> bool:
        return self.width > 34 + 6 * len(str(self.life))


class Name(NamedTuple):
    text: str
    x: float
    y: float
    anchor: str
    size: float


class Lane(NamedTuple):
    name: Name
    y: float
    thickness: float
    bars: list[Bar]
    endings: Sequence[tuple[str, str]] = ()
    """Each is a label and how that life ended."""

    @property
    def numbered(self) -> list[Bar]:
        """Those with room for their number."""
        roomy = self.bars if self.thickness >= 10 else []
        return [bar for bar in roomy if bar.width > 14 + 6 * len(str(bar.life))]


class Band(NamedTuple):
    x: float
    width: float
    session: int
    labelled: bool


class LivesPicture(NamedTuple):
    summary: str
    width: int
    height: int
    left: float
    right: float
    bottom: float
    bands: list[Band]
    lanes: list[Lane]
    key: list[Placed]


def lives_picture(story: Chronicle) -> LivesPicture:
    roomy = len(story.cast) * ROOMY_LANE <= ROOM
    # A crowd's names go left and right by turns, so that each has the height of two lanes.
    by_turns = len(story.cast) * NAME_LINE > ROOM
    left = MARGIN if roomy else MARGIN + GUTTER
    right = WIDTH - MARGIN - (GUTTER if by_turns else 0)

    def across(step: int) -> float:
        # The last stretch is for lives that have only just begun, and their arrows.
        return round(left + (right - left - 16) * step / max(story.steps, 1), 1)

    if roomy:
        lanes, bottom = _roomy_lanes(story, across)
    else:
        lanes, bottom = _close_lanes(story, across, by_turns)
    drawn = {"life", *(bar.mark for lane in lanes for bar in lane.bars)}
    if not all(bar.has_its_word for lane in lanes for bar in lane.numbered):
        drawn.add(NUMBERED.mark)
    key = list(in_rows((each for each in _KEY if each.mark in drawn), WIDTH - 2 * MARGIN, TYPE))
    deaths = sum(life.ending == "death" for member in story.cast for life in member.lives)
    return LivesPicture(
        summary=f"The lives of {count(len(story.cast), 'character')}, and {count(deaths, 'death')}",
        width=WIDTH,
        height=round(bottom + 30 + LINE * key[-1].row),
        left=left,
        right=right,
        bottom=bottom,
        bands=list(_bands([*map(across, story.session_steps), right])),
        lanes=lanes,
        key=key,
    )


def _roomy_lanes(story: Chronicle, across: Callable[[int], float]) -> tuple[list[Lane], float]:
    cast = story.cast
    dead = [[life for life in member.lives if life.ending == "death"] for member in cast]
    spare = (ROOM - len(cast) * ROOMY_LANE) // LINE
    lines_each = spare
    while sum(min(len(lives), lines_each) for lives in dead) > spare:
        lines_each -= 1
    lanes, y, death = [], TOP, _death_mark(cast, across)
    for member, lives in zip(cast, dead, strict=True):
        name = Name(fitted(member.name, WIDTH - 2 * MARGIN, 16), MARGIN, y + 14, "start", 14)
        endings = _endings(lives, lines_each)
        bars = _bars(member, story.session_steps, across, death)
        lanes.append(Lane(name, y + 29, 13, bars, endings))
        y += ROOMY_LANE + LINE * len(endings)
    return lanes, y


def _endings(lives: list[LifeSpan], lines: int) -> list[tuple[str, str]]:
    """The latest, if there is no room for all."""
    told = lives[max(len(lives) - lines, 0) :]
    return [(f"Life {life.life}", fitted(life.how, WIDTH - 80, TYPE)) for life in told]


def _close_lanes(
    story: Chronicle, across: Callable[[int], float], by_turns: bool
) -> tuple[list[Lane], float]:
    cast = story.cast
    pitch = min(max(ROOM / len(cast), NAME_LINE / 2), 24)
    size = 9 if by_turns else min(11, round(pitch - 1.5))
    lanes, death = [], _death_mark(cast, across) if pitch >= 18 else "notch"
    for index, member in enumerate(cast):
        y = round(TOP + pitch * (index + 0.5), 1)
        x, anchor = MARGIN + GUTTER - 4, "end"
        if by_turns and index % 2:
            x, anchor = WIDTH - MARGIN - GUTTER + 4, "start"
        name = Name(fitted(member.name, GUTTER, size), x, round(y + size / 3, 1), anchor, size)
        bars = _bars(member, story.session_steps, across, death)
        lanes.append(Lane(name, y, round(min(pitch * 0.6, 10), 1), bars))
    return lanes, round(TOP + pitch * len(cast) + 4)


def _death_mark(cast: list[CastMember], across: Callable[[int], float]) -> str:
    """Daggers, unless many of them would overlap."""
    deaths = overlaps = 0
    for member in cast:
        places = [across(life.end) for life in member.lives if life.ending == "death"]
        deaths += len(places)
        overlaps += sum(later - earlier < DAGGER_ROOM for earlier, later in pairwise(places))
    return "dagger" if overlaps <= deaths / 4 else "notch"


def _bars(
    member: CastMember, session_steps: list[int], across: Callable[[int], float], death: str
) -> list[Bar]:
    bars: list[Bar] = []
    died = None
    for life in member.lives:
        start = across(life.start)
        # A rebirth in the session of the death is drawn from the death on, so that lives touch.
        session = bisect_right(session_steps, life.start)
        if died is not None and bisect_right(session_steps, died) == session:
            start = across(died)
        end = across(life.end) + (10 if life.ending == "none" else 0)
        mark = death if life.ending == "death" else life.ending
        bars.append(Bar(start, round(end - start, 1), life.life, mark, life.how))
        died = life.end if life.ending == "death" else None
    return bars


def _bands(edges: list[float]) -> Iterator[Band]:
    """Of too many sessions to number, a round number go to each band."""
    sessions = len(edges) - 1
    room = TYPE * COLUMN * (len(str(sessions)) + 1)
    most = (edges[-1] - edges[0]) / room
    rounds = (first * 10**power for power in range(9) for first in (1, 2, 5))
    each = next(size for size in rounds if sessions / size <= most)
    starts = [1, *range(max(each, 2), sessions + 1, each)] if sessions else []
    free = 0.0
    for session, following in pairwise([*starts, sessions + 1]):
        x = edges[session - 1]
        labelled = x >= free
        yield Band(x, round(edges[following - 1] - x, 1), session, labelled)
        if labelled:
            free = x + room
