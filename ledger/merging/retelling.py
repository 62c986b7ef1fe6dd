"""The story as the other copy tells it, once it holds the same events in its own order."""

from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest

from ledger.merging.plan import MergePlan, after_the_fork, in_their_order
from ledger.model.events import Entry, Event, Play
from ledger.model.state import Table
from ledger.replay.change import Retelling
from ledger.replay.history import History
from ledger.replay.revisions import Revisions
from ledger.replay.story import evolve, story
from ledger.rulings.events import ResultNarrated


def retelling(plan: MergePlan, merged: History) -> Retelling:
    """Replay `merged` in the other copy's order. It must hold all that the other copy does."""
    theirs, ours = in_their_order(plan, merged), after_the_fork(plan, merged)
    if _numbered(theirs) == _numbered(ours):
        return Retelling(merged.table, same_story=True)
    store, shared = merged.store, plan.found.shared
    revisions = Revisions.of(chain(store.revisions(0, shared), theirs), store.entry)
    start, table = _common_start(merged, shared)
    told = list(story(chain(store.entries(start, shared), theirs), revisions))
    for entry in told:
        evolve(table, entry, revisions)
    our_story = story(store.entries(start, merged.head), merged.revisions(start))
    pairs = zip_longest(_standing(our_story, merged.table), _standing(told, table))
    return Retelling(table, same_story=all(one == other for one, other in pairs))


def _numbered(entries: list[Entry]) -> list[tuple[int, Event]]:
    return [(entry.number, entry.event) for entry in entries]


def _common_start(merged: History, shared: int) -> tuple[int, Table]:
    """Where both orders can be replayed from: a snapshot, unless either has revised its story."""
    start, table = merged.resume(before=shared + 1)
    retold = (entry.event for entry in merged.store.revisions(shared, merged.head))
    narrates_earlier = any(isinstance(e, ResultNarrated) and e.target <= start for e in retold)
    if start and (narrates_earlier or merged.reaches(shared, start)):
        return 0, Table()
    return start, table


def _standing(told: Iterable[Entry], table: Table) -> Iterator[tuple[int, Event]]:
    for entry in told:
        if isinstance(entry.event, Play) and entry.number not in table.left_out:
            yield entry.number, entry.event
