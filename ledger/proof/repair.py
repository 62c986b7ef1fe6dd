"""Mending damaged rows from another copy, which is trusted for nothing."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ledger.model.errors import Damage, Refusal
from ledger.proof.receipts import Receipt
from ledger.proof.splicing import Pair, Splice, find_splice, side_by_side, spliced
from ledger.proof.verdicts import judge_receipt
from ledger.proof.verification import verifying
from ledger.storage.backup import originals_in, rebuild_from, rows_in
from ledger.storage.connection import discard, journal_beside, new_file, replacing, wait_for_writers
from ledger.storage.flushing import flush_file, flush_folder
from ledger.storage.inspection import Inspection
from ledger.storage.originals import holds, regathered, sound_originals
from ledger.storage.store import Store


class Repaired(NamedTuple):
    mended: list[int]
    events: int
    kept: Path
    """The damaged file."""
    cut: bool
    """Was part of the file unreadable, so that later events may be missing?"""
    unchecked: Sequence[Receipt] = ()
    """The receipts that the mended ledger neither matches nor contradicts."""
    more: bool = False
    """Does the copy hold events that the mended ledger lacks?"""


class Unvouched(Refusal):
    """The copy has the event, but nothing is left to check it against."""


class InDoubt(Refusal):
    """What is left of a row could be the copy's event, or other play."""


class OutOfReach(Refusal):
    """Events rest on one receipt, and a later one, which may disagree, cannot be checked."""

    def __init__(self, cause: str, next_step: str, reached: Receipt) -> None:
        super().__init__(cause, next_step)
        self.reached = reached


class NothingToMend(Refusal):
    """No row is damaged, but the copy holds events that the ledger lacks."""


def repair(path: Path, other: Path, receipts: Sequence[Receipt] = ()) -> Repaired:
    if other.exists() and path.exists() and other.samefile(path):
        raise Refusal(f"{other} is the damaged ledger itself.", "Name a backup, or another copy.")
    with new_file(path.resolve().with_name(f".moth-repair-{path.name}"), keep=False) as scratch:
        with closing(Inspection(path, untouched=True)) as ours:
            head = ours.head()
            ours.check_file()
            splice, mended = _write_mended(ours, head, other, receipts, scratch)
            unchecked = _check_receipts(scratch, splice, other, receipts)
            cut = any(not (fault.number or fault.derived) for fault in ours.faults.values())
            more = _has_more(other, scratch)
            if not (mended or ours.faults):
                cause = f"{path} has no damaged rows."
                if more:
                    raise NothingToMend(cause, f"{other} holds more, which a merge would take.")
                raise Refusal(cause, "The audit says what else is wrong, if anything.")
        kept = _swap(path, head, scratch)
    return Repaired(mended, splice.through, kept, cut, unchecked, more)


def _write_mended(
    ours: Inspection, head: int, other: Path, receipts: Sequence[Receipt], target: Path
) -> tuple[Splice, list[int]]:
    """Make the mended ledger at `target`. Returns its splice, and the events that were mended."""

    def pairs() -> Iterator[Pair]:
        return side_by_side(ours.rows(0, head), rows_in(other))

    splice = find_splice(pairs(), receipts)
    if splice.through < max(head, 1):
        if splice.parted is not None and splice.parted <= splice.through + 1:
            raise _parted(splice, other, head)
        raise _unproven(splice.through + 1, other)
    mended: list[int] = []
    # The copy that was merged can mend its own originals.
    found = (each for file in (ours.path, other) for each in originals_in(file))
    originals = regathered(spliced(pairs(), splice, []), found)
    try:
        rows = spliced(pairs(), splice, mended)
        rebuild_from(rows, splice.through, splice.hash, target, originals)
    except Damage as damage:
        raise _unproven(damage.number or 1, other) from None
    with suppress(Damage):
        sound_originals(ours, head, lambda fault: mended.append(fault.number or 0))
    return splice, sorted(set(mended))


def _check_receipts(
    mended: Path, splice: Splice, other: Path, receipts: Sequence[Receipt]
) -> list[Receipt]:
    """Refuse a receipt that tells another story, or may. Returns those that were not checked."""
    if not receipts:
        return []
    with verifying(mended) as verified:
        verdicts = {receipt: judge_receipt(verified, receipt).verdict for receipt in receipts}
    in_the_copy = {each.hash[:32] for each in originals_in(other)}
    for receipt, verdict in verdicts.items():
        if verdict == "differs" or (verdict == "beyond" and receipt.digest.encode() in in_the_copy):
            raise Refusal(
                f"The receipt {receipt} does not match the ledger as it would be mended. It is "
                "mistyped, or from a copy that has played on in its own way.",
                "Nothing was changed. Repair with only this ledger's receipts, and merge the other "
                "copy afterwards. If it is this ledger that was rewritten, use the copy instead.",
            )
    beyond = [each for each, verdict in verdicts.items() if verdict == "beyond"]
    if beyond and splice.held < splice.through:
        reached = next(each for each in receipts if splice.hash.startswith(each.digest.encode()))
        raise OutOfReach(
            f"Only the receipt {reached} says that the play in {other} from @{splice.held + 1} on "
            f"is this ledger's. The receipt {beyond[0]} is for an event that neither file "
            "reaches, so the two may be from different copies.",
            "Nothing was changed. Give just the receipt that is this ledger's own, with a copy "
            "that reaches it. If both are, and there is no later copy, mend as far as "
            f"@{splice.through} with the earlier one:",
            reached,
        )
    return [each for each, verdict in verdicts.items() if verdict not in ("matches", "merged")]


def _has_more(other: Path, mended: Path) -> bool:
    """Is it a copy of the same campaign, with events that a merge would bring?"""
    hashes = {number: digest for number, _, _, digest in rows_in(other)}
    with closing(Store.open(mended)) as store:
        if hashes.get(1) != store.hash_of(1):
            return False
        last = max(hashes)
        return not holds(store, last, hashes[last])


def _swap(path: Path, head: int, mended: Path) -> Path:
    """Put the mended file in the damaged one's place. Returns where that is kept."""
    names = (path.with_suffix(f".damaged{n or ''}{path.suffix}") for n in count())
    kept = next(name for name in names if not (os.path.lexists(name) or journal_beside(name)))
    target = path.resolve()
    try:
        with path.open("rb") as damaged, kept.open("wb") as copy:
            shutil.copyfileobj(damaged, copy)
            flush_file(copy)
        shutil.copystat(path, kept)
        flush_folder(kept.parent)
        shutil.copymode(path, mended)
        _must_be_at_rest(path, head)
        with replacing(path):
            mended.replace(target)
    except (OSError, Refusal, Damage):
        discard(kept)
        raise
    flush_folder(target.parent)
    return kept


def _must_be_at_rest(path: Path, head: int) -> None:
    """Refuse if replacing the file would lose a write, or leave its journal to the mended one."""
    wait_for_writers(path)
    with closing(Inspection(path, untouched=True)) as ours:
        if ours.head() != head:
            raise Refusal("Play was stored during the repair.", "Nothing was changed. Try again.")
    # Opening and closing the file has cleared whatever a killed writer left.
    if journal := journal_beside(path.resolve()):
        raise Refusal(
            f"Another program has {path} open, and its {journal.name} would undo the repair.",
            "Nothing was changed. Close that program, and try again.",
        )


def _parted(splice: Splice, other: Path, head: int) -> Refusal:
    cannot = f"{other} cannot mend @{splice.through + 1}"
    if splice.in_doubt:
        return InDoubt(
            f"{cannot}: what is left of @{splice.parted} differs from the copy's event, and a "
            "repair cannot tell whether that is damage or other play.",
            f"Nothing was changed. If a receipt of this ledger's own, from @{head} or later, "
            "matches in the copy, it holds all this play: go on in it, and keep this file. "
            "If not, try another copy, or salvage what is sound. To check:",
        )
    return Refusal(
        f"{cannot}: from @{splice.parted} on, it holds other play than this ledger.",
        "Nothing was changed. Try a backup or a copy that has this ledger's own play, "
        "or salvage what is sound.",
    )


def _unproven(number: int, other: Path) -> Refusal:
    if not any(row[0] == number for row in rows_in(other)):
        return Refusal(
            f"{other} cannot mend @{number}: it lacks that event.",
            "Nothing was changed. Try a later copy, or salvage what is sound.",
        )
    return Unvouched(
        f"{other} cannot mend @{number}: it has that event, but what it holds leads to no hash "
        "that this ledger still has.",
        "Nothing was changed. Give a receipt from that event or after it, or try another copy.",
    )
