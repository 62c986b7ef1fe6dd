"""The chart under a career's lives: dice stacked by Defining Moment, or the tokens in a purse."""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from ledger.model.text import count, dice_count
from projections.sheets import HeldDice
from projections.stories.beats import Beat

PATTERNS = 7
"""How many Defining Moments get a fill of their own. The rest share one."""


class Block(NamedTuple):
    x: float
    width: float
    y: float
    height: float
    fill: int
    title: str


class Stretch(NamedTuple):
    """A time in which the dice did not change."""

    x: float
    width: float
    held: list[HeldDice]


def fills_of(stretches: list[Stretch]) -> dict[int, int]:
    """Those that held the most dice for longest get their own, in the order they were made."""
    weight: Counter[int] = Counter()
    for span in stretches:
        for held in span.held:
            weight[held.number] += held.dice * (1 + round(span.width * 1000))
    chosen = {number for number, _ in weight.most_common(PATTERNS)}
    own = {number: fill for fill, number in enumerate(n for n in weight if n in chosen)}
    return {number: own.get(number, PATTERNS) for number in weight}


def dice_stacks(stretches: list[Stretch], fills: dict[int, int]) -> list[Block]:
    """Stacked from the floor up, in dice."""
    blocks = []
    for span in stretches:
        floor = 0
        for fill in sorted({fills[held.number] for held in span.held}):
            held = [each for each in span.held if fills[each.number] == fill]
            dice = sum(each.dice for each in held)
            title = f"{held[0].text if len(held) == 1 else 'Others'}: {dice_count(dice)}"
            blocks.append(Block(span.x, span.width, floor, dice, fill, title))
            floor += dice
    return blocks


def purse_stacks(beats: list[Beat], across: Callable[[Beat], float], end: float) -> list[Block]:
    changes = [beats[0], *(b for a, b in pairwise(beats) if a.tokens_held != b.tokens_held)]
    edges = [*map(across, changes), end]
    return [
        Block(
            left, round(right - left, 3), 0, beat.tokens_held, 0, count(beat.tokens_held, "token")
        )
        for beat, (left, right) in zip(changes, pairwise(edges), strict=True)
        if beat.tokens_held
    ]
