"""The geometry of a career's picture. Across is in percent, so text stays legible on a phone."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from cli.render.chronicle_text import date_span
from cli.render.drawing import DEATH_KEY, NUMBERED, KeyEntry
from cli.render.picture_stacks import PATTERNS, Block, Stretch, dice_stacks, fills_of, purse_stacks
from ledger.model.outcomes import OUTCOME_WORDS, ChallengeOutcome, RollOutcome
from ledger.model.text import count, dice_count
from projections.sheets import HeldDice
from projections.stories.beats import Beat, days_of
from projections.stories.lives import Life
from projections.stories.timelines import Timeline
from projections.wording.story import capitalised

CHART = 110
FEWEST_ON_AXIS = 3
FEW_DEATHS, FEW_BEATS, MOST_ENDINGS = 40, 70, 10
MARKED = (*RollOutcome, *ChallengeOutcome)
"""The outcomes that have a small mark under the lives."""
MARKED_ALIKE = (
    (RollOutcome.SUCCESS, ChallengeOutcome.CLEAN),
    (ChallengeOutcome.OPPORTUNITY,),
    (RollOutcome.MIXED, ChallengeOutcome.MISHAP),
    (RollOutcome.MISS,),
)
"""Those that share a mark."""
_TURN_KEY = (
    KeyEntry("turn", "turning point, given by a ruling"),
    KeyEntry("retirement", "retired"),
)


class Span(NamedTuple):
    x: float
    width: float
    number: int
    title: str

    @property
    def has_its_number(self) -> bool:
        return self.width >= 1 + 2.5 * len(str(self.number))

    @property
    def has_its_word(self) -> bool:
        return self.width >= 9 + 2.5 * len(str(self.number))


class Mark(NamedTuple):
    x: float
    kind: str
    title: str


class Ending(NamedTuple):
    life: int
    mark: str
    how: str


class Picture(NamedTuple):
    name: str
    summary: str
    unit: str
    lives: list[Span]
    deaths: list[Mark]
    turns: list[Mark]
    """Turning points, and a retirement."""
    endings: list[Ending]
    untold: int
    """How many lives ended before those."""
    rolls: list[Mark]
    blocks: list[Block]
    grid: list[tuple[int, float]]
    legend: list[tuple[int, str]]
    dates: str

    @property
    def crowded(self) -> bool:
        return len(self.deaths) > FEW_DEATHS


def pictures(timelines: Sequence[Timeline], purse: bool = False) -> list[Picture]:
    """All on one scale, on which each event of theirs takes the same room."""
    beats = sorted(
        (b for t in timelines for life in t.lives for b in _beats(life)), key=lambda b: b.step
    )
    ranks = {step: rank for rank, step in enumerate(dict.fromkeys(beat.step for beat in beats))}
    # Room at the end, so that a life which has only just begun can be seen.
    whole = len(ranks) + max(1, len(ranks) // 40)

    def across(beat: Beat) -> float:
        return round(100 * ranks[beat.step] / whole, 3)

    lives = [life for timeline in timelines for life in timeline.lives]
    held = (sum(each.dice for each in sheet) for life in lives for sheet in _sheets(life))
    most = max([FEWEST_ON_AXIS, *held])
    return [_picture(timeline, across, purse, most) for timeline in timelines]


def key_of(drawn: Sequence[Picture]) -> list[KeyEntry]:
    """What each mark in these pictures means."""
    seen = {mark.kind for each in drawn for mark in (*each.deaths, *each.turns, *each.rolls)}
    lives = (life for each in drawn for life in each.lives)
    key = [NUMBERED] if any(life.has_its_number and not life.has_its_word for life in lives) else []
    key += [KeyEntry(kind, words) for kind, words in DEATH_KEY.items() if kind in seen]
    if any(each.crowded for each in drawn):
        key.append(KeyEntry("ticks", "deaths: high for a gain, midway for neither, low for a loss"))
    key += [entry for entry in _TURN_KEY if entry.mark in seen]
    for alike in MARKED_ALIKE:
        if words := [OUTCOME_WORDS[outcome].in_full for outcome in alike if outcome in seen]:
            key.append(KeyEntry(alike[0], " or ".join(words)))
    return key


def _beats(life: Life) -> list[Beat]:
    return [beat for beat in life.beats if beat.stands]


def _sheets(life: Life) -> list[list[HeldDice]]:
    """What was held up to each turning point, and from the last one on."""
    return [*(turn.before for turn in life.turning_points), life.defining_moments]


def _death_mark(life: Life) -> str:
    """By what became of the dice. A throw moves none without a rebirth, or if none can move."""
    if not life.rebirth:
        return "unreborn"
    before, after = (beat.dice_held for beat in _beats(life)[-2:])
    return "tie" if after == before else "gain" if after > before else "lose"


def _picture(
    timeline: Timeline,
    across: Callable[[Beat], float],
    purse: bool,
    most: int,
) -> Picture:
    lives, sheet = timeline.lives, timeline.sheet
    beats = [beat for life in lives for beat in _beats(life)]
    start, end = across(beats[0]), across(beats[-1]) if sheet.retired else 100.0
    spans, stretches = [], []
    for life in lives:
        stop = across(life.death) if life.death else end
        title = f"Life {life.number}: {dice_count(life.dice)}"
        spans.append(Span(start, round(stop - start, 3), life.number, title))
        edges = [start, *(across(beat) for beat in life.events if beat.kept), stop]
        for (left, right), sheet_held in zip(pairwise(edges), _sheets(life), strict=True):
            stretches.append(Stretch(left, round(right - left, 3), sheet_held))
        # The sheet that a rebirth leaves is drawn from the death on, so that lives touch.
        start = stop
    ends = [(life.number, life.death, _death_mark(life)) for life in lives if life.death]
    deaths = [Mark(across(d), mark, f"{d.text} ({DEATH_KEY[mark]})") for _, d, mark in ends]
    turns = [Mark(across(beat), "turn", beat.text) for beat in beats if beat.kept]
    endings = [Ending(life, mark, capitalised(death.text)) for life, death, mark in ends]
    if sheet.retired and sheet.alive:
        turns.append(Mark(end, "retirement", "Retired"))
        endings.append(Ending(lives[-1].number, "retirement", "Retired"))
    thrown = [beat for beat in beats if beat.outcome in MARKED]
    shown = thrown if len(beats) <= FEW_BEATS else []
    rolls = [Mark(across(b), str(b.outcome), f"{b.text} ({b.outcome})") for b in shown]

    of_purse = purse or not timeline.defining_moments
    fills = {} if of_purse else fills_of(stretches)
    stacks = purse_stacks(beats, across, end) if of_purse else dice_stacks(stretches, fills)
    if of_purse:
        most = max([FEWEST_ON_AXIS, *(int(block.height) for block in stacks)])
    scale = CHART / most
    blocks = [
        b._replace(y=round(CHART - (b.y + b.height) * scale, 2), height=round(b.height * scale, 2))
        for b in stacks
    ]
    texts = {origin.number: capitalised(origin.text) for origin in timeline.defining_moments}
    legend = [(fill, texts[number]) for number, fill in fills.items() if fill < PATTERNS]
    if others := len(fills) - len(legend):
        legend.append((PATTERNS, count(others, "other Defining Moment")))
    held = count(sheet.tokens or 0, "token") if of_purse else dice_count(sheet.dice)
    died = count(len(deaths), "death") if deaths else "no death"
    lived = f"{count(len(lives), 'life', 'lives')} and {died}"
    return Picture(
        name=timeline.name,
        summary=f"{lived}, ending with {held}",
        unit="Tokens in the purse" if of_purse else "Dice, by Defining Moment",
        lives=spans,
        deaths=deaths,
        turns=turns,
        endings=endings[-MOST_ENDINGS:],
        untold=len(endings[:-MOST_ENDINGS]),
        rolls=rolls,
        blocks=blocks,
        grid=[(n, round(CHART - n * scale, 2)) for n in range(0, most + 1, ceil(most / 5))],
        legend=legend,
        dates=date_span(list(days_of(beats))),
    )
