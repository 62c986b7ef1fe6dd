"""A peer, run by the Python of its own environment. It answers each order when it is done.

`load` reads events from a file of JSON lines, `record` stores them, and `replay` reads them back.
"""

import json
import sys
from importlib.metadata import version
from pathlib import Path

from eventsourcing.domain import event

NAME = f"eventsourcing {version('eventsourcing')}"
OLDER = NAME.startswith("eventsourcing 9.")
if OLDER:
    from eventsourcing.application import Application
    from eventsourcing.domain import Aggregate
else:
    from eventsourcing.msgspec import Aggregate
    from eventsourcing.msgspec import AggregatesApplication as Application

    NAME += f" with msgspec {version('msgspec')}"


class Counter(Aggregate):
    @event("Began")
    def __init__(self):
        self.count = 0

    @event("Happened")
    def happen(self, kind: str, facts: dict):
        self.count += 1


class Peer:
    def __init__(self, source, database):
        self.source, self.database = source, database
        self.env = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(database)}

    def load(self):
        with self.source.open() as lines:
            self.events = [json.loads(line) for line in lines]

    def record(self):
        for old in self.database.parent.glob(f"{self.database.name}*"):
            old.unlink()
        application, counter = Application(env=self.env), Counter()
        for kind, facts in self.events:
            counter.happen(kind, facts)
        application.save(counter)
        application.close()
        self.identity, self.count = counter.id, counter.count

    def forget(self):
        """Or the garbage collector would walk the loaded events during a replay."""
        del self.events

    def replay(self):
        application = Application(env=self.env)
        counter = application.repository.get(self.identity, *(() if OLDER else (Counter,)))
        application.close()
        assert counter.count == self.count


if __name__ == "__main__":
    peer = Peer(*map(Path, sys.argv[1:]))
    print(NAME, flush=True)
    for order in sys.stdin:
        getattr(peer, order.strip())()
        print("done", flush=True)
