"""A receipt: one line that pins a campaign's chain at one event, for the group's chat."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from ledger.errors import Damage, Refusal

_FORM = re.compile("moth:([0-9a-f]{8}):([0-9]{1,15}):([0-9a-f]{32})")
# What a chat adds: code marks, emphasis, escapes, quote marks, and breaks in a long line.
_CHAT = re.compile(r"[\s`*_~|>\\\u200b-\u200d\u2060\ufeff\u00ad]")


class Receipt(NamedTuple):
    campaign: str
    number: int
    digest: str
    """The first 128 bits of the event's hash."""

    def __str__(self) -> str:
        return f"moth:{self.campaign}:{self.number}:{self.digest}"


class Chain(Protocol):
    def hash_of(self, number: int) -> bytes: ...


def receipt_for(store: Chain, identity: str, number: int) -> Receipt:
    return Receipt(identity[:8], number, store.hash_of(number).decode(errors="replace")[:32])


def read_receipt(typed: str) -> Receipt:
    found = set(_FORM.findall(_CHAT.sub("", typed).lower()))
    if len(found) != 1:
        raise Refusal(
            "That holds more than one receipt." if found else "That is not a whole receipt.",
            "Paste one line of the form moth:CAMPAIGN:NUMBER:HASH. "
            "Its hash has 32 letters and digits.",
        )
    campaign, number, digest = found.pop()
    return Receipt(campaign, int(number), digest)


def contradiction(
    receipt: Receipt, store: Chain, identity: str, head: int, gaps: Sequence[int]
) -> Damage | None:
    if receipt.campaign != identity[:8]:
        cause = f"The receipt is for another campaign ({receipt.campaign}; this is {identity[:8]})."
        return Damage(None, cause)
    if receipt.number > head:
        cause = (
            f"is missing: the receipt is for @{receipt.number}, but the ledger ends at @{head}. "
            "Its end was cut off, or this is an older copy."
        )
        return Damage(head + 1, cause)
    if receipt != receipt_for(store, identity, receipt.number):
        cause = "does not match the receipt: the chain was rewritten at or before this event."
        if gaps and gaps[0] <= receipt.number:
            cause = (
                f"cannot be verified: the ledger was salvaged across a gap at @{gaps[0]}, and a "
                "receipt from before that cannot show whether anything else was changed."
            )
        return Damage(receipt.number, cause)
    return None
