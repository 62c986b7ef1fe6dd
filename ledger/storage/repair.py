"""Mending damaged rows from another copy, which is trusted for nothing.

A repair is the copy's events up to some point, and this ledger's from there on. It holds if the
hashes that they give lead to one that the damaged ledger still has, or to a receipt.
"""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ledger.errors import Damage, Refusal
from ledger.receipts import Receipt
from ledger.storage.backup import originals_in, rebuild_from, rows_in
from ledger.storage.chain import GENESIS, Row, link
from ledger.storage.codec import Unreadable, decode
from ledger.storage.connection import discard, new_file, replacing
from ledger.storage.inspection import Inspection
from ledger.storage.originals import Original, regathered, sound_originals


class Repaired(NamedTuple):
    mended: list[int]
    events: int
    kept: Path
    """The damaged file."""
    cut: bool
    """Was part of the file unreadable, so that later events may be missing?"""


class _Proof(NamedTuple):
    through: int
    copied: int
    """The events up to here come from the copy."""
    hash: bytes


def repair(path: Path, other: Path, receipts: Sequence[Receipt] = ()) -> Repaired:
    if other.exists() and path.exists() and other.samefile(path):
        raise Refusal(f"{other} is the damaged ledger itself.", "Name a backup, or another copy.")
    with new_file(path.with_name(f".moth-repair-{path.name}"), keep=False) as scratch:
        with closing(Inspection(path, untouched=True)) as ours:
            head = ours.head()
            ours.check_file()
            proof = _prove(_side_by_side(ours.rows(0, head), rows_in(other)), receipts)
            if proof.through < max(head, 1):
                raise _unproven(proof.through + 1, other)
            mended: list[int] = []
            rows = _mended(_side_by_side(ours.rows(0, head), rows_in(other)), proof, mended)
            whole = _mended(_side_by_side(ours.rows(0, head), rows_in(other)), proof, [])
            try:
                rebuild_from(
                    rows, proof.through, proof.hash, scratch, _originals(whole, path, other)
                )
            except Damage as damage:
                raise _unproven(damage.number or 1, other) from None
            with suppress(Damage):
                sound_originals(ours, head, lambda fault: mended.append(fault.number or 0))
            cut = any(not (fault.number or fault.derived) for fault in ours.faults.values())
            if not (mended or ours.faults):
                raise Refusal(
                    f"{path} has no damaged rows.",
                    "The audit says what else is wrong, if anything.",
                )
            if ours.head() != head:
                raise Refusal(
                    "Play was stored during the repair.", "Nothing was changed. Try again."
                )
        names = (path.with_suffix(f".damaged{n or ''}{path.suffix}") for n in count())
        kept = next(name for name in names if not name.exists())
        try:
            shutil.copy2(path, kept)
            shutil.copymode(path, scratch)
            with replacing(path):
                scratch.replace(path.resolve())
        except (OSError, Refusal):
            discard(kept)
            raise
    return Repaired(sorted(set(mended)), proof.through, kept, cut)


def _originals(rows: Iterable[Row], *files: Path) -> Iterator[Original]:
    """The copy that was merged can mend its own originals."""
    return regathered(rows, (each for file in files for each in originals_in(file)))


def _side_by_side(
    ours: Iterable[Row], theirs: Iterable[Row]
) -> Iterator[tuple[int, Row | None, Row | None]]:
    left, right = iter(ours), iter(theirs)
    own, other = next(left, None), next(right, None)
    for number in count(1):
        if other and other[0] != number:
            other = None
        if not (own or other):
            return
        here = own if own and own[0] == number else None
        yield number, here, other
        own = next(left, None) if own and own[0] <= number else own
        other = other and next(right, None)


def _prove(
    pairs: Iterable[tuple[int, Row | None, Row | None]], receipts: Sequence[Receipt]
) -> _Proof:
    """Follow each point at which the copy could be left, until a hash that is held decides."""
    vouched = {(receipt.number, receipt.digest.encode()) for receipt in receipts}
    proof, copy = _Proof(0, 0, GENESIS), GENESIS
    chains = {GENESIS: 0}
    for number, own, other in pairs:
        chains = {link(last, own[2]): left for last, left in chains.items()} if own else {}
        copied = {}
        if other:
            copy = link(copy, other[2])
            copied = {copy: chains.setdefault(copy, number)}
        for last, left in chains.items():
            if (own and last == own[3]) or (number, last[:32]) in vouched:
                proof, chains = _Proof(number, left, last), {last: left} | copied
                break
        if not chains:
            break
    return proof


def _mended(
    pairs: Iterable[tuple[int, Row | None, Row | None]], proof: _Proof, mended: list[int]
) -> Iterator[Row]:
    previous = GENESIS
    for number, own, other in pairs:
        source = other if number <= proof.copied else own
        if number > proof.through or source is None:
            return
        previous = link(previous, source[2])
        try:
            row = number, decode(source[2]).event.TAG, source[2], previous
        except Unreadable as error:
            raise Damage(number, f"cannot be read: {error}.") from None
        mended += [number] * (row != own)
        yield row


def _unproven(number: int, other: Path) -> Refusal:
    return Refusal(
        f"{other} cannot mend @{number}: it lacks that event, or what it holds leads to no hash "
        "that this ledger still has.",
        "Nothing was changed. Try a later copy, or give a receipt from that event or after it.",
    )
