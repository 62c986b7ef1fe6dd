"""Replay, audit and recording, against two versions of the eventsourcing library on SQLite."""

import json
import subprocess
import sys
from contextlib import closing, contextmanager
from functools import partial
from random import Random

from ledger import Batch, Campaign, Join
from ledger.model.state import Table
from ledger.play.party.commands import Start
from ledger.replay.history import History
from ledger.simulation.careers import Habits, Player
from ledger.simulation.runs import saving
from ledger.storage.codec import facts_of
from ledger.storage.store import Store
from projections import audit
from tests.benchmarks.measuring import (
    DECADE,
    FOLDER,
    HUGE,
    LARGE,
    LONG,
    Figure,
    against,
    fastest,
    ledger_of,
)
from tests.support.helpers import ROOT

OLDER, NEWER = sys.executable, FOLDER / "peer/bin/python"


def fresh(name):
    for old in FOLDER.glob(f"{name}*"):
        old.unlink()
    return FOLDER / name


@contextmanager
def peer_with(python, ledger):
    """A peer's name, and a function that gives it an order. It has loaded the ledger's events."""
    source, database = FOLDER / "peer-events.jsonl", FOLDER / f"peer-{python == NEWER:d}.db"
    with source.open("w") as file:
        for each in stored_events(ledger):
            print(json.dumps([each.TAG, facts_of(each)]), file=file)
    command = [python, "-m", "tests.benchmarks.peer_process", source, database]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as process:

        def order(*words):
            for word in words:
                print(word, file=process.stdin, flush=True)
                assert process.stdout.readline(), f"The peer failed to {word}."

        name = process.stdout.readline().strip()
        order("load")
        yield name, order


def replay(path):
    """From the first event, with no snapshot, every hash verified and every rule checked."""
    with closing(Store.open(path)) as store:
        History(store, store.head()).advance(Table(), 0, store.head())


def stored_events(path):
    with closing(Store.open(path)) as store:
        yield from (entry.event for entry in store.entries(0, store.head()))


def as_fast(measure, ours, peer, theirs, target):
    measure = f"{measure}, times as fast as {peer}"
    return Figure(measure, theirs / ours, "at least", target, against(ours, theirs))


def replay_and_audit(events):
    path = ledger_of(events)
    with peer_with(OLDER, path) as (older, ask_older), peer_with(NEWER, path) as (newer, ask_newer):
        for ask in (ask_older, ask_newer):
            ask("record", "forget")
        old, new, ours, audited = fastest(
            {LONG: 25, DECADE: 9, HUGE: 2}[events],
            partial(ask_older, "replay"),
            partial(ask_newer, "replay"),
            partial(replay, path),
            partial(audit, path),
        )
    yield as_fast(f"Full replay at {events:,}", ours, older, old, 3)
    yield as_fast(f"Full audit at {events:,}", audited, f"a replay by {older}", old, 2)
    if events == DECADE:
        yield as_fast(f"Full replay at {events:,}", ours, newer, new, 1.25)


class Noting:
    """A stage that keeps the commands it is given."""

    def __init__(self, draft, commands):
        self.draft, self.commands = draft, commands

    @property
    def table(self):
        return self.draft.table

    def execute(self, command):
        entries = self.draft.execute(command)
        self.commands.append(command)
        return entries


def recording():
    """Both record the same play. It has no rulings, which the peer could not follow."""
    commands = [Start("Recorded")]

    def play(draft, chance):
        # The dice have a generator of their own, so the same commands throw them again.
        stage, habits = Noting(draft, commands), Random(2)
        while draft.head < DECADE:
            (joined,) = stage.execute(Join(f"Wanderer {draft.head}", moment="Left home"))
            player = Player(stage, joined.number, Habits(), habits)
            for _ in range(400):
                player.take_turn()

    def record():
        with Store.create(fresh("ours.db")) as store:
            Campaign(store, "gm", Random(1)).execute(Batch(commands))

    saving(fresh("source.db"), Random(1), play)
    with peer_with(OLDER, FOLDER / "source.db") as (older, ask):
        ours, theirs = fastest(5, record, partial(ask, "record"))
    yield as_fast(f"Recording {DECADE:,} events", ours, older, theirs, 1)


def figures():
    for events in (LONG, *LARGE):
        yield from replay_and_audit(events)
    yield from recording()
    for name in ("peer-", "ours.db", "source.db"):
        fresh(name)
