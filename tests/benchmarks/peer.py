"""Replay, audit and recording, against the eventsourcing library on SQLite."""

from contextlib import closing
from random import Random

from cli.auditing import audit_ledger
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from ledger.campaign import Campaign
from ledger.commands.decide import party
from ledger.commands.decide.turn import Turn
from ledger.replay.history import History
from ledger.replay.state import Table
from ledger.simulation.careers import Habits, Player
from ledger.simulation.runs import saving
from ledger.storage.codec import facts_of
from ledger.storage.store import Store
from tests.benchmarks.measuring import (
    DECADE,
    FOLDER,
    HUGE,
    LONG,
    Figure,
    against,
    fastest,
    ledger_of,
)


class Counter(Aggregate):
    def __init__(self):
        self.count = 0

    @event("Happened")
    def happen(self, kind, facts):
        self.count += 1


def peer_at(path):
    return Application(
        env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}
    )


def fresh(name):
    for old in FOLDER.glob(f"{name}*"):
        old.unlink()
    return FOLDER / name


def record_with_peer(plain_events):
    peer, counter = peer_at(fresh("peer.db")), Counter()
    for kind, facts in plain_events:
        counter.happen(kind, facts)
    peer.save(counter)
    peer.close()
    return counter.id


def replay(path):
    """From the first event, with no snapshot, every hash verified and every rule checked."""
    with closing(Store.open(path)) as store:
        History(store, store.head()).advance(Table(), 0, store.head())


def stored_events(path):
    with closing(Store.open(path)) as store:
        yield from (entry.event for entry in store.entries(0, store.head()))


def replay_and_audit(events):
    path = ledger_of(events)
    identity = record_with_peer((each.TAG, facts_of(each)) for each in stored_events(path))
    peer = peer_at(FOLDER / "peer.db")
    theirs, ours, audit = fastest(
        {LONG: 25, DECADE: 9, HUGE: 2}[events],
        lambda: peer.repository.get(identity),
        lambda: replay(path),
        lambda: audit_ledger(path),
    )
    peer.close()
    yield Figure(
        f"Full replay, times as fast as the peer's, at {events:,}",
        theirs / ours,
        "at least",
        3,
        against(ours, theirs),
    )
    yield Figure(
        f"Full audit, times as fast as the peer's replay, at {events:,}",
        theirs / audit,
        "at least",
        2,
        against(audit, theirs),
    )


def recording():
    """Both record the same play. It has no rulings, which the peer could not follow."""
    chance = Random(1)
    with saving(fresh("source.db"), chance) as draft:
        while draft.head < DECADE:
            (joined,) = draft.play(party.join, f"Wanderer {draft.head}", moment="Left home")
            player = Player(draft, joined.number, Habits(), chance)
            for _ in range(400):
                player.take_turn()
    plays = list(stored_events(FOLDER / "source.db"))
    plain = [(play.TAG, facts_of(play)) for play in plays]

    def record():
        with Store.create(fresh("ours.db")) as store, Campaign(store).writing("gm") as draft:
            for play in plays:
                draft.play(Turn.record, play)

    ours, theirs = fastest(5, record, lambda: record_with_peer(plain))
    yield Figure(
        f"Recording {DECADE:,} events, times as fast as the peer",
        theirs / ours,
        "at least",
        1,
        against(ours, theirs),
    )


def figures():
    for events in (LONG, DECADE, HUGE):
        yield from replay_and_audit(events)
    yield from recording()
    for name in ("peer.db", "ours.db", "source.db"):
        fresh(name)
