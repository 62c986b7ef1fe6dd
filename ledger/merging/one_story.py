"""Which file everyone should go on with. Both copies must name the same one."""

from typing import Literal

from ledger.merging.comparison import Copy, Difference, difference
from ledger.merging.original_chains import lacks_originals
from ledger.storage.originals import holds


def go_on_with(found: Difference) -> Literal["ours", "theirs"] | None:
    """The one that holds all of the other. None if they share one chain, or each lacks some."""
    if found.one_chain:
        return None
    ours, theirs = found.ours, found.theirs
    we_lack = bool(found.we_lack) or lacks_originals(found)
    they_lack = bool(found.they_lack) or lacks_originals(difference(theirs, ours))
    if we_lack and they_lack:
        return None
    if we_lack or they_lack:
        return "theirs" if we_lack else "ours"
    return "ours" if _rank(ours, theirs) < _rank(theirs, ours) else "theirs"


def _rank(copy: Copy, other: Copy) -> tuple[bool, bytes]:
    """A file that the other has merged whole was sent round first. A hash breaks a tie."""
    return holds(copy.store, other.history.head, _last_hash(other)), _last_hash(copy)


def _last_hash(copy: Copy) -> bytes:
    return copy.store.hash_of(copy.history.head)
