"""The kept originals as chains. Each branches from the ledger's own chain, or from another's."""

from collections.abc import Iterable, Iterator, Mapping

from attrs import Factory, define, field, frozen

from ledger.merging.comparison import Difference
from ledger.merging.renumbering import renumbered_entry
from ledger.model.events import Entry
from ledger.rulings.events import CopyMerged
from ledger.storage.codec import decode
from ledger.storage.originals import Original, as_originals, originals_of, sound_originals


@frozen(eq=False)
class OriginalRow:
    original: Original
    entry: Entry
    branch: "Branch" = field(repr=False)

    @property
    def identity(self) -> str:
        return self.entry.merged.hash if self.entry.merged else self.original.hash.decode()

    @property
    def is_first_storing(self) -> bool:
        """Otherwise it is that copy's own merge, or what the merge took."""
        return not (self.entry.merged or isinstance(self.entry.event, CopyMerged))

    def chain(self) -> list["OriginalRow"]:
        """From where it leaves the ledger's own chain, up to here."""
        return [
            row
            for n in range(self.branch.root + 1, self.entry.number + 1)
            if (row := self.branch.at(n))
        ]

    def here(self, number: int, numbers: Mapping[str, int]) -> int:
        """Our number for an event of this row's chain, or 0. A merge stands for what it follows."""
        while (row := self.branch.at(number)) and isinstance(row.entry.event, CopyMerged):
            number -= 1
        return numbers.get(row.identity, 0) if row else number

    def as_merged(self, numbers: Mapping[str, int]) -> Entry:
        """A merge stores this, and the audit expects it."""
        return renumbered_entry(self.entry, lambda number: self.here(number, numbers))


@define(eq=False)
class Branch:
    parent: "Branch | None"
    fork: int
    """The last event that it shares with its parent."""
    root: int
    """The last that it shares with the ledger."""
    rows: list[OriginalRow] = Factory(list)

    def at(self, number: int) -> OriginalRow | None:
        branch: Branch | None = self
        while branch and number <= branch.fork:
            branch = branch.parent
        rows = branch.rows[number - branch.fork - 1 : number - branch.fork] if branch else []
        return rows[0] if rows else None


def original_rows(sound: Iterable[tuple[Original, Entry]]) -> Iterator[OriginalRow]:
    by_hash: dict[bytes, OriginalRow] = {}
    for original, entry in sound:
        before, fork = by_hash.get(original.previous), entry.number - 1
        if before is None:
            branch = Branch(None, fork, fork)
        elif before.branch.rows[-1] is before:
            branch = before.branch
        else:
            branch = Branch(before.branch, fork, before.branch.root)
        row = by_hash[original.hash] = OriginalRow(original, entry, branch)
        branch.rows.append(row)
        yield row


def new_originals(found: Difference, merge: int) -> list[OriginalRow]:
    """Their chain and the chains that they keep, as far as this ledger does not hold them."""
    (_, ours, before), (_, theirs, history) = found.ours, found.theirs
    old = sound_originals(ours, before.head, ours.report)
    held = {original.hash for original, _ in old}
    held |= {digest for *_, digest in ours.rows(found.shared, before.head)}
    own = as_originals(merge, theirs.rows(found.shared, history.head), theirs.hash_of(found.shared))
    offered = (*own, *originals_of(theirs, history.head))
    new = [
        (each._replace(merge=merge), decode(each.body)) for each in offered if each.hash not in held
    ]
    return list(original_rows([*old, *new]))[len(old) :]


def lacks_originals(found: Difference) -> bool:
    """Does the other copy hold play or a ruling whose first bytes this ledger does not keep?"""
    return any(row.is_first_storing for row in new_originals(found, found.ours.history.head + 1))
