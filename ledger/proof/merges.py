"""Auditing merges: each kept original is in the ledger once, unchanged and in order."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ledger.merging.identities import Identities, identities, may_hold_a_merge
from ledger.merging.original_chains import OriginalRow, original_rows
from ledger.merging.renumbering import gist
from ledger.proof.forgery import forgeries, merged_in
from ledger.replay.history import History
from ledger.replay.pending import Pending
from ledger.rulings.events import CopyMerged
from ledger.storage.originals import sound_originals
from ledger.storage.store import Store


class Covered(NamedTuple):
    """What a receipt from another copy vouches for here."""

    merge: int
    events: frozenset[int]


class Merges:
    def __init__(self, store: Store, head: int) -> None:
        self._store = store
        self._rows = list(original_rows(sound_originals(store, head, store.report)))
        has_merged = store.format() > 1 and (self._rows or may_hold_a_merge(store, head))
        self._found = identities(store, 0, head) if has_merged else Identities()
        self._firsts = {row.identity: row for row in self._rows if row.is_first_storing}
        self.events = self._found.merges.keys() | self._found.merged.keys()
        self.problems: dict[int, str] = {}
        """The first fault of each event that has one."""
        for number, fault in (*self._unaccounted(), *self._altered()):
            self.problems.setdefault(number, fault)

    def illegal_at_home(self, loosened: Iterable[int]) -> Iterator[tuple[int, str]]:
        """The merges that took play which was not legal in its own copy, each with that fault."""
        sources = (self._found.merged[n].merged for n in loosened if n in self._found.merged)
        rows = (self._firsts.get(source.hash) for source in sources if source)
        for branch in {row.branch for row in rows if row}:
            chain, story = branch.rows[-1].chain(), Pending(self._store, branch.root)
            story.add(row.entry for row in chain)
            merged = {n for n in self.events if n <= branch.root} | merged_in(story.added)
            for number, fault in forgeries(History(story, story.head), merged).items():
                if row := branch.at(number):
                    yield row.original.merge, f"is a merge of a copy whose @{number} {fault}"

    def covered_by(self, number: int, digest: str) -> Covered | None:
        for row in self._rows:
            if row.entry.number == number and row.original.hash.startswith(digest.encode()):
                later = map(self._itself, row.chain())
                events = frozenset({*range(1, row.branch.root + 1), *later} - {0})
                return Covered(row.original.merge, events)
        return None

    def _itself(self, row: OriginalRow) -> int:
        """The number of this very row here, or 0.

        A twin will not do: it may have another author and other words.
        """
        number = self._found.numbers.get(row.identity, 0)
        entry = self._found.merged.get(number)
        if entry and entry.merged:
            return number if entry.merged.hash == row.identity else 0
        return number if number and self._made_here(row) else 0

    def _unaccounted(self) -> Iterator[tuple[int, str]]:
        found = self._found
        for number, entry in found.merged.items():
            if entry.merged and number not in found.salvaged:
                merge = found.merges.get(entry.merged.merge)
                within = merge and 0 < number - entry.merged.merge <= merge.taken
                if not (within and entry.merged.hash in self._firsts):
                    yield number, "claims to come from another copy, but no merge has its original."
                elif found.numbers[entry.merged.hash] != number:
                    yield number, "was merged more than once."

    def _altered(self) -> Iterator[tuple[int, str]]:
        found, latest = self._found, dict[bytes, int]()
        for row in self._rows:
            number, theirs = found.numbers.get(row.identity, 0), f"its copy's @{row.entry.number}"
            before = latest.get(row.original.previous, row.branch.root)
            latest[row.original.hash] = max(before, number)
            if isinstance(row.entry.event, CopyMerged):
                continue
            if not number or not (row.identity in self._firsts or self._made_here(row)):
                yield row.original.merge, f"is a merge that leaves out {theirs}."
            elif row.is_first_storing:
                yield from self._unlike(row, number, before, theirs)

    def _made_here(self, row: OriginalRow) -> bool:
        return self._store.hash_of(self._found.numbers[row.identity]).decode() == row.identity

    def _unlike(
        self, row: OriginalRow, number: int, before: int, theirs: str
    ) -> Iterator[tuple[int, str]]:
        due, entry = row.as_merged(self._found.numbers), self._found.merged.get(number)
        if not (entry and entry.merged and entry.merged.hash == row.identity):
            twin = self._store.entry(number)
            if twin is None or gist(twin.event) != gist(due.event):
                yield (
                    row.original.merge,
                    f"is a merge that drops {theirs} as a twin of @{number}, which it is not.",
                )
        elif entry._replace(merged=None) != due._replace(on=due.on or entry.on):
            yield number, f"differs from the original that it was merged from, {theirs}."
        elif number <= before:
            yield number, "was merged out of order."
