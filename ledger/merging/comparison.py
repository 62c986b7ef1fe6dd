"""How two copies stand: their common chain, and what each lacks."""

from bisect import bisect_left
from typing import NamedTuple

from attrs import frozen

from ledger.merging.identities import Identities, identities
from ledger.model.errors import Refusal
from ledger.model.events import Entry
from ledger.replay.history import History
from ledger.storage.store import Store


class Copy(NamedTuple):
    name: str
    store: Store
    history: History


@frozen
class Difference:
    ours: Copy
    theirs: Copy
    shared: int
    """The last event of their common chain."""
    their_identities: Identities
    known: dict[int, int]
    """Our number for each of their later events that an earlier merge gave both."""
    we_lack: list[Entry]
    they_lack: list[Entry]

    @property
    def relation(self) -> str:
        if self.we_lack:
            return "diverged" if self.they_lack else "behind"
        return "ahead" if self.they_lack else "same"

    @property
    def one_chain(self) -> bool:
        return self.shared in (self.ours.history.head, self.theirs.history.head)

    @property
    def simply_behind(self) -> bool:
        return self.shared == self.ours.history.head < self.theirs.history.head


def difference(ours: Copy, theirs: Copy) -> Difference:
    shared = bisect_left(
        range(1, min(ours.history.head, theirs.history.head) + 1),
        True,
        key=lambda number: ours.store.hash_of(number) != theirs.store.hash_of(number),
    )
    if not shared:
        cause = f'{theirs.name} is another campaign, "{theirs.history.table.title}".'
        raise Refusal(
            cause, "Name a copy of this one. Play from another can be exported and imported."
        )
    here, there = (identities(copy.store, shared, copy.history.head) for copy in (ours, theirs))
    for copy, found in ((ours, here), (theirs, there)):
        if found.salvaged:
            raise Refusal(
                f"{copy.name} was salvaged across a gap at @{found.salvaged.start}, so its later "
                "events can no longer be told from new ones.",
                "Repair the damaged ledger from the other copy, or go on with one of the two.",
            )
    known, known_there = _known(there, here, shared), _known(here, there, shared)
    lacking = _lacking(theirs, there, known, shared), _lacking(ours, here, known_there, shared)
    return Difference(ours, theirs, shared, there, known, *lacking)


def _known(theirs: Identities, ours: Identities, shared: int) -> dict[int, int]:
    both = [(n, ours.numbers[each]) for each, n in theirs.numbers.items() if each in ours.numbers]
    return {there: here for there, here in both if there > shared}


def _lacking(copy: Copy, found: Identities, known: dict[int, int], shared: int) -> list[Entry]:
    later = copy.store.entries(shared, copy.history.head)
    return [each for each in later if each.number not in known and each.number not in found.merges]
