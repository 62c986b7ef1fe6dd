"""Running simulations: seeding, progress, and keeping a run as a real ledger."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple

from cli import long_campaign
from cli.batch import with_progress
from ledger.campaign import Campaign
from ledger.commands import moments, party
from ledger.dice import fair_roller
from ledger.draft import Draft
from ledger.errors import Refusal
from ledger.events import Entry
from ledger.events.moments import CharacterDied
from ledger.house import HouseRules
from ledger.simulation import careers as moments_game
from ledger.simulation import purses as tokens_game
from ledger.simulation.careers import Careers, Habits, Player, checkpoints
from ledger.simulation.purses import Economy, Endurance
from ledger.simulation.stage import Rehearsal, Stage
from ledger.state import Character
from ledger.storage.store import Store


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
            "saved": self.save and str(self.save),
        }


class Start(NamedTuple):
    habits: Habits
    rules: HouseRules
    observed: int | None = None
    """The rolls of real play behind the habits."""
    character: Character | None = None
    death: Entry | None = None
    """The character's, if they await a rebirth."""


def careers(plan: Plan, start: Start) -> Careers:
    lived = []
    for run in with_progress(range(plan.runs), "Simulating", plan.rolls):
        with _stage(plan, run, keep=run == 0) as (stage, chance):
            player = Player(stage, _bring_in(stage, start), start.habits, chance)
            rolls = range(1, plan.rolls + 1)
            watched = with_progress(rolls, "Simulating") if plan.runs == 1 else rolls
            lived.append(moments_game.live(player, watched, checkpoints(plan.rolls)))
    return moments_game.sum_up(lived, plan.rolls)


def expeditions(plan: Plan, purses: Sequence[int], economy: Economy) -> list[Endurance]:
    ended: list[list[tokens_game.Expedition]] = [[] for _ in purses]
    for run in with_progress(range(plan.runs), "Simulating", plan.rolls * len(purses)):
        for index, purse in enumerate(purses):
            with _stage(plan, run, keep=run == index == 0) as (stage, chance):
                ended[index].append(tokens_game.set_out(stage, purse, economy, chance, plan.rolls))
    return [
        tokens_game.sum_up(purse, runs, plan.rolls)
        for purse, runs in zip(purses, ended, strict=True)
    ]


def campaign(plan: Plan, habits: Habits) -> int:
    if plan.save is None:
        raise Refusal("A simulated campaign is made to be kept.", "Give --save PATH.")
    chance = Random(plan.seed)
    with saving(plan.save, chance) as draft:
        _set_targets(draft, habits)
        play = long_campaign.turns(draft, habits, chance)
        for _ in with_progress(range(plan.rolls), "Simulating"):
            next(play)
    return draft.head


@contextmanager
def saving(path: Path, chance: Random) -> Iterator[Draft]:
    with (
        Store.create(path) as store,
        Campaign(store, fair_roller(chance)).writing("simulator") as draft,
    ):
        draft.play(party.init, "A simulated campaign", secrets.token_hex(16))
        yield draft


@contextmanager
def _stage(plan: Plan, run: int, keep: bool) -> Iterator[tuple[Stage, Random]]:
    chance = Random(f"{plan.seed}/{run}")
    if keep and plan.save:
        with saving(plan.save, chance) as draft:
            yield draft, chance
    else:
        yield Rehearsal(fair_roller(chance)), chance


def _set_targets(stage: Stage, habits: Habits) -> None:
    lowest, highest = stage.table.rules.targets
    if min(habits.targets) < lowest or max(habits.targets) > highest:
        stage.play(party.house_rule, "targets", "1-6")


def _bring_in(stage: Stage, start: Start) -> int:
    """A forecast begins from the real sheet, brought in as a paper one would be."""
    _set_targets(stage, start.habits)
    for rule in ("empty-pool", "keep-last-die"):
        if start.rules.value(rule) != stage.table.rules.value(rule):
            stage.play(party.house_rule, rule, start.rules.value(rule))
    real = start.character
    if real is None:
        return stage.play(party.join, "Wanderer", moment="Left home by night")[0].number
    joined, *_ = stage.play(
        party.join,
        real.name,
        defining=list(real.defining.values()),
        gathered=list(real.moments.values()),
        deaths=real.deaths - (not real.alive),
    )
    if start.death and isinstance(died := start.death.event, CharacterDied):
        stage.play(moments.die, real.name, died.how, died.dice, died.gm_dice, True, as_played=True)
    return joined.number
