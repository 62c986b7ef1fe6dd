"""Copying the verified part of a damaged ledger into a new one."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from ledger.model.errors import Damage
from ledger.proof.gaps import bridge
from ledger.proof.verification import Verification, replay_all
from ledger.sealing.events import DiceSealed
from ledger.storage.backup import rebuild_from
from ledger.storage.inspection import Inspection
from ledger.storage.originals import originals_of


class Salvaged(NamedTuple):
    kept: int
    cause: str | None
    lost: dict[str, int]
    """The later events that can still be read, by type."""
    unreadable: bool
    gaps: Sequence[int] = ()
    mends: Sequence[int] = ()
    """The events that were added, so that the story is possible without those in the gaps."""
    was_sealed: bool = False
    """Throws may have been lost, and the seal itself, so the dice should be sealed again."""


def salvage(source: Path, target: Path, keep_later_as: str | None = None) -> Salvaged:
    """With an author to keep the later events as, each damaged one leaves only a gap."""
    with closing(Inspection(source, untouched=True)) as inspection:
        head = inspection.head()
        verified = replay_all(inspection, head)
        problems, sealed = verified.forged, _was_sealed(inspection, verified)
        faults = {each.number: str(each) for each in inspection.faults.values() if each.number}
        if keep_later_as is not None and faults and 1 not in faults:
            gaps, mends = bridge(inspection, head, target, keep_later_as)
            unreadable = any(not (f.number or f.derived) for f in inspection.faults.values())
            return Salvaged(head, faults[min(faults)], {}, unreadable, gaps, mends, sealed)
        # A broken rule after the first broken link may only be its echo, so links come first.
        found = faults or {number: f"@{number} {cause}" for number, cause in problems.items()}
        keep = _before_command(inspection, min(found)) if found else head
        while keep and (problems := replay_all(inspection, keep).forged):
            last = inspection.entry(keep)
            keep = _before_command(inspection, keep if last and last.after else min(problems))
        if not keep:
            raise Damage(1, "cannot be verified, and so nothing can be salvaged.")
        rows, originals = inspection.rows(0, keep), originals_of(inspection, keep)
        rebuild_from(rows, keep, inspection.hash_of(keep), target, originals)
        lost = Counter(entry.event.TAG for entry in inspection.entries(keep, head))
        causes = (
            [found[min(found)]] if found else [str(each) for each in inspection.faults.values()]
        )
        unreadable = lost.total() < head - keep or any(
            not (f.number or f.derived) for f in inspection.faults.values()
        )
        cause = causes[0] if causes else None
        return Salvaged(keep, cause, dict(lost), unreadable, was_sealed=sealed)


def _before_command(inspection: Inspection, number: int) -> int:
    """A command is kept whole or not at all. Its neighbour knows it if the event is unreadable."""
    witness = inspection.entry(number) or inspection.entry(number + 1)
    before = inspection.entry(number - 1)
    if witness and before and witness.command == before.command and 0 < before.command < number:
        return before.command - 1
    return number - 1


def _was_sealed(inspection: Inspection, verified: Verification) -> bool:
    """The seal may be what is damaged. Its row keeps its type all the same."""
    rows = inspection.rows(0, inspection.head(), f" AND type = '{DiceSealed.TAG}'")
    return bool(verified.seals.reports or verified.seals.forged or next(rows, None))
