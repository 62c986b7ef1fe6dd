"""Running simulations: seeding, progress, and keeping a run as a real ledger."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeVar

from ledger.campaign import Campaign
from ledger.deciding.batch import Batch
from ledger.deciding.draft import Draft
from ledger.model.dice import fair_roller
from ledger.model.events import Entry
from ledger.model.house import HouseRules
from ledger.model.state import Character
from ledger.play.moments.commands import Die
from ledger.play.moments.events import CharacterDied
from ledger.play.party.commands import Join, SetHouseRule, Start
from ledger.simulation import careers as moments_game
from ledger.simulation import purses as tokens_game
from ledger.simulation.campaigns import turns
from ledger.simulation.careers import Career, Careers, Habits, Player, checkpoints
from ledger.simulation.purses import Economy, Endurance
from ledger.simulation.stage import BareTable, Stage
from ledger.storage.store import Store

Answer = TypeVar("Answer")
Progress = Callable[[range], Iterable[int]]
"""Passes on steps, and may show how far they have come."""


class Plan(NamedTuple):
    rolls: int
    runs: int
    seed: int
    save: Path | None = None

    def as_json(self) -> dict[str, object]:
        seed = self.seed if abs(self.seed) < 2**63 else str(self.seed)
        return {
            "rolls": self.rolls,
            "runs": self.runs,
            "seed": seed,
            "saved": str(self.save) if self.save else None,
        }


class Outset(NamedTuple):
    habits: Habits
    rules: HouseRules
    observed: int | None = None
    """The rolls of real play behind the habits."""
    character: Character | None = None
    death: Entry | None = None
    """The character's, if they await a rebirth."""


def careers(plan: Plan, start: Outset, progress: Progress) -> Careers:
    def live(stage: Stage, chance: Random) -> Career:
        player = Player(stage, _bring_in(stage, start), start.habits, chance)
        rolls = range(1, plan.rolls + 1)
        watched = progress(rolls) if plan.runs == 1 else rolls
        return moments_game.live(player, watched, checkpoints(plan.rolls))

    runs = progress(range(plan.runs))
    return moments_game.sum_up([_run(plan, run, live, keep=run == 0) for run in runs], plan.rolls)


def expeditions(
    plan: Plan, purses: Sequence[int], economy: Economy, progress: Progress
) -> list[Endurance]:
    ended: list[list[tokens_game.Expedition]] = [[] for _ in purses]
    for run in progress(range(plan.runs)):
        for index, purse in enumerate(purses):
            play = partial(tokens_game.set_out, purse=purse, economy=economy, most=plan.rolls)
            ended[index].append(_run(plan, run, play, keep=run == 0 and index == 0))
    return [
        tokens_game.sum_up(purse, runs, plan.rolls)
        for purse, runs in zip(purses, ended, strict=True)
    ]


def campaign(path: Path, plan: Plan, habits: Habits, progress: Progress) -> int:
    def play(draft: Draft, chance: Random) -> int:
        _set_targets(draft, habits)
        weekly = turns(draft, habits, chance)
        for _ in progress(range(plan.rolls)):
            next(weekly)
        return draft.head

    return saving(path, Random(plan.seed), play)


def saving(path: Path, chance: Random, play: Callable[[Draft, Random], Answer]) -> Answer:
    """Play into a new ledger."""
    answers = []
    script = Batch(lambda draft: answers.append(play(draft, chance)))
    with Store.create(path) as store:
        whole = Batch([Start("A simulated campaign"), script])
        Campaign(store, "simulator", chance).execute(whole, confirmed=True)
    return answers[0]


def _run(plan: Plan, run: int, play: Callable[[Stage, Random], Answer], keep: bool) -> Answer:
    chance = Random(f"{plan.seed}/{run}")
    if keep and plan.save:
        return saving(plan.save, chance, play)
    return play(BareTable(fair_roller(chance)), chance)


def _set_targets(stage: Stage, habits: Habits) -> None:
    lowest, highest = stage.table.rules.targets
    if min(habits.targets) < lowest or max(habits.targets) > highest:
        stage.execute(SetHouseRule("targets", "1-6"))


def _bring_in(stage: Stage, start: Outset) -> int:
    """A forecast begins from the real sheet, brought in as a paper one would be."""
    _set_targets(stage, start.habits)
    for rule in ("empty-pool", "keep-last-die"):
        if start.rules.value(rule) != stage.table.rules.value(rule):
            stage.execute(SetHouseRule(rule, start.rules.value(rule)))
    real = start.character
    if real is None:
        return stage.execute(Join("Wanderer", moment="Left home by night"))[0].number
    paper = Join(
        real.name,
        defining=list(real.defining.values()),
        gathered=list(real.moments.values()),
        deaths=real.deaths if real.alive else real.deaths - 1,  # The last is played again below.
    )
    joined, *_ = stage.execute(paper)
    if start.death and isinstance(died := start.death.event, CharacterDied):
        stage.execute(Die(real.name, died.how, died.dice, died.gm_dice, story=True, as_played=True))
    return joined.number
