"""Whole commands, as processes: how they grow with the ledger, and what they cost to start."""

import gc
import shutil
import subprocess
import sys
from contextlib import ExitStack, closing

from cli.main import COLLECT_EVERY
from ledger.campaign import Campaign
from projections import audit
from projections.stories.timelines import timelines
from tests.benchmarks.measuring import (
    DECADE,
    FOLDER,
    HUGE,
    LARGE,
    LONG,
    MOTH,
    QUICK,
    SMALL,
    Figure,
    against,
    fastest,
    in_party,
    ledger_of,
    moth,
    seconds,
    working_copy,
)
from tests.benchmarks.peer import replay, stored_events

BARE = """
import attrs, cattrs, sqlite_utils, typer
def main(name: str = "") -> None:
    print(name)
typer.run(main)
"""


def everyday(path):
    return {
        "`sheet`": moth(path, "sheet"),
        "`roll`": moth(path, "roll", in_party(path), "Leapt", "--target", 4, "--all"),
        "`undo` of the last roll": moth(path, "undo"),
        "`log --last 20`": moth(path, "log", "--last", 20),
    }


def growth():
    with ExitStack() as copies:
        paths = [copies.enter_context(working_copy(events)) for events in (SMALL, *LARGE)]
        commands = [everyday(path) for path in paths]
        times = fastest(19, *(command for each in commands for command in each.values()))
        for index, name in enumerate(commands[0]):
            small, *larger = times[index::4]
            for events, large in zip(LARGE, larger, strict=True):
                measure = f"{name} at {events:,}, against {SMALL}"
                target = 2 if events == HUGE else 1.25
                yield Figure(measure, large / small, "at most", target, against(large, small))


def start_up():
    bare = [sys.executable, "-c", BARE]
    ours, theirs = fastest(
        25,
        moth(ledger_of(SMALL), "sheet"),
        lambda: subprocess.run(bare, check=True, stdout=subprocess.DEVNULL),
    )
    yield Figure(
        "`moth sheet`, against a bare typer command",
        ours / theirs,
        "at most",
        1.25,
        against(ours, theirs),
    )


def oldest_undo(events):
    """The whole process, start-up and preview included, against a replay in a running one."""
    oldest = next(
        n for n, each in enumerate(stored_events(ledger_of(events)), 1) if each.TAG == "roll"
    )
    undos, replays = [], []
    with working_copy(events) as path:
        for _ in range(1 if events == HUGE else 5):
            scratch = shutil.copy(path, FOLDER / "scratch.db")
            replays.append(seconds(lambda: replay(path)))
            undos.append(seconds(moth(scratch, "undo", oldest, "--yes")))
            scratch.unlink()
    undo, once = min(undos), min(replays)
    yield Figure(
        f"Undoing the oldest roll at {events:,}, in full replays",
        undo / once,
        "at most",
        2.5,
        against(undo, once),
    )


def party_timeline(path):
    with closing(Campaign.open(path)) as campaign:
        history = campaign.history()
        timelines(history, history.table.characters)


def scaling():
    """Without start-up, which would flatter the ratio, but collecting garbage as `moth` does."""
    usual = gc.get_threshold()
    gc.set_threshold(COLLECT_EVERY)
    for name, work in (("Audit", audit), ("Timeline of everyone", party_timeline)):
        small, large = fastest(
            9, lambda w=work: w(ledger_of(LONG)), lambda w=work: w(ledger_of(DECADE))
        )
        yield Figure(
            f"{name} at {DECADE:,}, against {LONG:,}",
            large / small,
            "at most",
            12,
            against(large, small),
        )
    gc.set_threshold(*usual)


def in_full_replays(*command):
    """The whole process, against a replay in a running one."""
    with working_copy(DECADE) as path:
        page = FOLDER / "page.html"
        telling = moth(path, *command, "--output", page)
        ours, once = fastest(3, telling, lambda: replay(path))
        page.unlink()
    measure = f"`{' '.join(command)}` as HTML at {DECADE:,}, in full replays"
    return Figure(measure, ours / once, "at most", 3, against(ours, once))


def memory():
    # Started from a small process: a child's peak begins at its parent's size.
    watcher = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=-3);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    with working_copy(HUGE) as path:
        command = [sys.executable, "-c", watcher, MOTH, "--ledger", str(path), "audit"]
        peak = int(subprocess.run(command, check=True, capture_output=True).stdout)
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    yield Figure(f"Peak memory of the audit at {HUGE:,}, in MB", megabytes, "at most", 200, "")


def figures():
    yield from start_up()
    yield from growth()
    for events in LARGE:
        yield from oldest_undo(events)
    yield from scaling()
    yield in_full_replays("timeline", "--all")
    if not QUICK:
        yield from memory()
