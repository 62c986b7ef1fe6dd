"""What one receipt says of a ledger."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from ledger.model.errors import Damage
from ledger.proof.merges import Covered
from ledger.proof.receipts import Receipt, is_slip, receipt_for, receipt_of
from ledger.storage.originals import originals_of, sound_originals
from ledger.storage.store import Store

if TYPE_CHECKING:
    from ledger.proof.verification import Verification

Verdict = Literal["matches", "merged", "differs", "beyond", "foreign", "unproven"]
"""`merged` matches only through kept originals. `beyond` is for an event after the ledger's last,
`foreign` for another campaign, and `unproven` where a gap or another fault is in the way."""


class ReceiptVerdict(NamedTuple):
    verdict: Verdict
    contradiction: Damage | None = None
    covered: Covered | None = None
    slip: bool = False
    """It is all but a true receipt. That vouches for nothing, and points to no rewrite."""


def judge_pasted(verified: "Verification", receipts: Sequence[Receipt]) -> list[ReceiptVerdict]:
    """For receipts that passed through people's hands, and so may have been mistyped."""
    verdicts = [judge_receipt(verified, each) for each in receipts]
    if verified.damage or verified.forged or not any(each.contradiction for each in verdicts):
        return verdicts
    true = list(_true_receipts(verified))
    for at, given in enumerate(receipts):
        near = (each for each in true if each.number == given.number or each.digest == given.digest)
        if verdicts[at].contradiction and any(is_slip(given, each) for each in near):
            cause = (
                f"The receipt {given} does not match, but it is within two characters of this "
                "ledger's true receipt, and so most likely a slip of the keys. "
                "Paste it again from where it was posted."
            )
            verdicts[at] = ReceiptVerdict("differs", Damage(None, cause), slip=True)
    return verdicts


def _true_receipts(verified: "Verification") -> Iterator[Receipt]:
    """Of a sound ledger's own events, and of the originals that its merges kept."""
    store, head = verified.inspection, verified.history.head
    hashes = [(number, digest) for number, _, _, digest in store.rows(0, head)]
    hashes += ((e.number, kept.hash) for kept, e in sound_originals(store, head, store.report))
    return (receipt_of(verified.history.table.identity, *each) for each in hashes)


def judge_receipt(verified: "Verification", receipt: Receipt) -> ReceiptVerdict:
    number, head = receipt.number, verified.history.head
    campaign = verified.history.table.identity[:8]
    if receipt.campaign != campaign:
        cause = f"The receipt is for another campaign ({receipt.campaign}; this is {campaign})."
        return ReceiptVerdict("foreign", Damage(None, cause))
    damaged = [each.number for each in verified.damage if each.number]
    if number <= head and receipt == verified.receipt(number):
        # The stored hash is right, but it may no longer be the hash of what is stored.
        return ReceiptVerdict("unproven" if any(n <= number for n in damaged) else "matches")
    if covered := verified.merges.covered_by(number, receipt.digest):
        # Merges build on each other's originals, so a fault in one puts all in doubt.
        faults = [*damaged, *verified.merges.problems, *verified.forged.keys() & {covered.merge}]
        if not faults:
            return ReceiptVerdict("merged", covered=covered)
        cause = (
            f"The receipt for @{number} cannot be verified: it depends on the merge at "
            f"@{covered.merge}, and @{min(faults)} fails the audit."
        )
        return ReceiptVerdict("unproven", Damage(None, cause))
    if number > head:
        cause = (
            f"is missing: the receipt is for @{number}, but the ledger ends at @{head}. Its end "
            "was cut off, or the receipt is mistyped, or from a copy that has gone further."
        )
        return ReceiptVerdict("beyond", Damage(head + 1, cause))
    if (gaps := verified.gaps) and gaps[0] <= number:
        cause = (
            f"cannot be verified: the ledger was salvaged across a gap at @{gaps[0]}, and a "
            "receipt from before that cannot show whether anything else was changed."
        )
        return ReceiptVerdict("unproven", Damage(number, cause))
    cause = (
        "does not match the receipt. The receipt is mistyped, or from another copy, "
        "or the chain was rewritten at or before this event."
    )
    return ReceiptVerdict("differs", Damage(number, cause))


def only_grew(store: Store, head: int, given: Sequence[Receipt]) -> bool:
    """Since these were given, with no merge. It replays nothing, so only an audit says why not."""
    seen = max((each.number for each in given), default=head)
    own = (receipt_for(store, each.campaign, each.number) == each for each in given)
    return seen <= head and all(own) and not any(store.merges(seen, head))


def may_be_back(store: Store, head: int, lost: Receipt) -> bool:
    """Does the ledger hold that receipt's hash again? Only an audit can be sure."""
    hashes = [original.hash for original in originals_of(store, head)]
    if lost.number <= head:
        hashes.append(store.hash_of(lost.number))
    return any(each.startswith(lost.digest.encode()) for each in hashes)
