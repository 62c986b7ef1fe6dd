"""Defining Moments: a character's career, bounded by rolls, since deaths can grow very rare."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from attrs import frozen

from ledger.model.dice import Pool, fair_roller
from ledger.model.outcomes import Choice
from ledger.model.state import Character
from ledger.play.moments.commands import Die, Rebirth, Roll, rebirth_choice
from ledger.play.moments.rules.death import killing_miss
from ledger.play.moments.rules.fate import dice_due
from ledger.play.moments.rules.rebirth import allows
from ledger.simulation.stage import Spread, Stage, spread

FEATS = ("Leapt", "Crossed", "Outwitted", "Held", "Climbed", "Faced", "Carried", "Fled")
PERILS = ("the chasm", "the flood", "the warden", "the burning gate", "the tower", "the wolves")
ENDS = ("Fell a long way", "Drowned", "Burned", "Was run through", "Was buried alive")


@frozen
class Habits:
    lethality: float = 0.5
    """The share of misses on which the GM kills."""
    targets: tuple[int, ...] = (4, 5, 6)
    weights: tuple[int, ...] | None = None
    relevance: float = 0.5
    """The chance that a Defining Moment applies to a roll."""
    promote: float = 0.5
    """How often a rebirth that could make a new Defining Moment does."""


class Career(NamedTuple):
    dice: list[int]
    """At each checkpoint."""
    deaths: int
    lives: list[int]
    """The length of each finished life, in rolls."""
    defining_moments: int


@frozen
class Checkpoint:
    rolls: int
    dice: Spread


@frozen
class Careers:
    dice: list[Checkpoint]
    deaths: Spread
    life: Spread | None
    defining_moments: Spread


class Player:
    """Plays one character by a table's habits. Every event passes the real checks."""

    def __init__(self, stage: Stage, number: int, habits: Habits, chance: Random) -> None:
        self.stage, self.number, self.habits, self.chance = stage, number, habits, chance
        self.refresh()

    @property
    def character(self) -> Character:
        return self.stage.table.characters[self.number]

    def refresh(self) -> None:
        # Kept, since a long career has thousands of empty Defining Moments to look through.
        self._holding = [n for n, defining in self.character.defining.items() if defining.dice]

    def take_turn(self) -> bool:
        """Roll once. True if it killed."""
        if not self.character.alive:
            self._rebirth()
        self._roll()
        if not killing_miss(self.character) or self.chance.random() >= self.habits.lethality:
            return False
        self.stage.execute(Die(self.number, self.chance.choice(ENDS)))
        self._rebirth()
        return True

    def _roll(self) -> None:
        chance, habits = self.chance, self.habits
        using = tuple(number for number in self._holding if chance.random() < habits.relevance)
        # Thrown before the target is drawn, which is the order that a seed stands for.
        dice = fair_roller(chance)(Pool(dice_due(self.stage.table, self.character, using)))
        (target,) = chance.choices(habits.targets, habits.weights)
        action = f"{chance.choice(FEATS)} {chance.choice(PERILS)}"
        self.stage.execute(Roll(self.number, action, target, using, dice))

    def _rebirth(self) -> None:
        chance, character = self.chance, self.character
        holder = chance.choice(self._holding or [next(iter(character.defining))])
        promotion = (Choice.PROMOTE, chance.choice([*character.moments] or [0]))
        liked = [promotion] if chance.random() < self.habits.promote else []
        liked += [(Choice.ADD_TO, holder), (Choice.LOSE_FROM, holder), (Choice.PASS, 0)]
        chosen = next(each for each in liked if allows(self.stage.table, character, *each))
        (reborn,) = self.stage.execute(Rebirth(self.number, rebirth_choice(*chosen)))
        held = self.character.defining
        touched = sorted(n for n in {*self._holding, holder, reborn.number} if n in held)
        self._holding = [number for number in touched if held[number].dice]


def checkpoints(rolls: int) -> list[int]:
    """1, 2, 5, 10, 20, 50, … and the end."""
    steps = (step * 10**power for power in range(len(str(rolls))) for step in (1, 2, 5))
    return [*(step for step in steps if step < rolls), rolls]


def live(player: Player, rolls: Iterable[int], marks: Sequence[int]) -> Career:
    dice, lives, born = [], [], 0
    for roll in rolls:
        if player.take_turn():
            lives.append(roll - born)
            born = roll
        if roll in marks:
            dice.append(player.character.dice)
    return Career(dice, len(lives), lives, len(player.character.defining))


def sum_up(careers: Sequence[Career], rolls: int) -> Careers:
    lives = [life for career in careers for life in career.lives]
    return Careers(
        dice=[
            Checkpoint(mark, spread([career.dice[index] for career in careers]))
            for index, mark in enumerate(checkpoints(rolls))
        ],
        deaths=spread([career.deaths for career in careers]),
        life=spread(lives) if lives else None,
        defining_moments=spread([career.defining_moments for career in careers]),
    )
