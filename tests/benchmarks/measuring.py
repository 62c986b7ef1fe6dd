"""Ledgers to measure on, and ways to measure. Every figure is a ratio from one run."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple

from ledger.campaign import Campaign
from ledger.simulation.campaigns import turns
from ledger.simulation.careers import Habits
from ledger.simulation.runs import saving
from tests.support.helpers import ROOT

FOLDER = ROOT / ".bench"
MOTH = str(Path(sys.executable).with_name("moth"))
SMALL, LONG, DECADE, HUGE = 100, 5_000, 50_000, 1_000_000
QUICK = bool(os.environ.get("MOTH_BENCH_QUICK"))
LARGE = (DECADE,) if QUICK else (DECADE, HUGE)


class Figure(NamedTuple):
    measure: str
    ratio: float
    bound: str
    target: float
    detail: str

    def __str__(self):
        met = self.ratio >= self.target if self.bound == "at least" else self.ratio <= self.target
        verdict = "met" if met else "**missed**"
        ratio = f"{self.ratio:.2f}" if self.ratio < 100 else f"{self.ratio:.0f}"
        cells = (self.measure, ratio, f"{self.bound} {self.target:g}", verdict, self.detail)
        return f"| {' | '.join(cells)} |"


def ledger_of(events):
    """Simulated weekly play, with rulings and retirements. It is kept between runs."""
    path = FOLDER / f"{events}.db"
    if not path.exists():
        FOLDER.mkdir(exist_ok=True)

        def play(draft, chance):
            weekly = turns(draft, Habits(), chance)
            while draft.head < events:
                next(weekly)

        saving(path, Random(1), play)
    return path


@contextmanager
def working_copy(events):
    """With a snapshot made by the present code, as a ledger in use would have."""
    path = Path(shutil.copy(ledger_of(events), FOLDER / f"copy-{events}.db"))
    with closing(Campaign.open(path)) as campaign:
        campaign.rebuild()
    try:
        yield path
    finally:
        path.unlink()


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def fastest(repeats, *actions):
    """Taken in turns, so that a busy spell on the machine slows all of them alike."""
    rounds = [[seconds(action) for action in actions] for _ in range(repeats)]
    return [min(times) for times in zip(*rounds, strict=True)]


def moth(path, *arguments):
    command = [MOTH, "--ledger", str(path), *map(str, arguments)]
    return lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def in_party(path):
    with closing(Campaign.open(path)) as campaign:
        return campaign.history().table.party[0].name


def against(ours, theirs):
    unit, scale = ("s", 1) if max(ours, theirs) >= 2 else ("ms", 1000)
    return f"{ours * scale:,.1f} {unit} against {theirs * scale:,.1f} {unit}"
