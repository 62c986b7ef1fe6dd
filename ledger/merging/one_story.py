"""Which file everyone should go on with. Both copies must name the same one."""

from typing import Literal

from ledger.merging.comparison import Copy, Difference, difference
from ledger.merging.original_chains import lacks_originals
from ledger.storage.originals import originals_of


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
    return "ours" if _rank(ours) < _rank(theirs) else "theirs"


def seal_left_behind(found: Difference, whole: str | None) -> int | None:
    """Our seal in force, if `whole`, the file to go on with, is theirs and has another or none."""
    ours, theirs = found.ours.history.table.seal, found.theirs.history.table.seal
    if ours is None or (theirs and theirs.anchor == ours.anchor):
        return None
    return ours.number if whole == "theirs" else None


def _rank(copy: Copy) -> tuple[int, bytes]:
    """A file that was sent round first has fewer rows than one that then merged it.

    Each file is ranked by itself, so that three copies cannot each name the next.
    """
    head = copy.history.head
    return head + len(originals_of(copy.store, head)), copy.store.hash_of(head)
