"""A receipt: one line that pins a campaign's chain at one event, for the group's chat."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

from ledger.model.errors import Refusal

# What a chat adds: code marks, emphasis, escapes and quote marks.
_MARKS = re.compile(r"[`*_~|>\\\u200b-\u200d\u2060\ufeff\u00ad]")
# A chat may also break a long line anywhere.
_FORM = re.compile(
    r"m\s*o\s*t\s*h\s*:((?:\s*[0-9a-f]){8})\s*:((?:\s*[0-9]){1,15})\s*:((?:\s*[0-9a-f]){32})"
)
# The start of a receipt, or its end.
_PART = re.compile(
    r"\bmoth:\S{1,70}|(?:\b\w{1,8}:){0,2}\b[0-9]{1,15}:[0-9a-f]{16,40}\b|\b[0-9a-f]{24,32}\b"
)
_NONE = "That is not a whole receipt."
MOST_SLIPS = 2
"""Nobody can make a rewritten chain come within this many characters of a receipt."""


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
    return receipt_of(identity, number, store.hash_of(number))


def receipt_of(identity: str, number: int, event_hash: bytes) -> Receipt:
    return Receipt(identity[:8], number, event_hash.decode(errors="replace")[:32])


def is_slip(given: Receipt, true: Receipt) -> bool:
    return given != true and within(str(given), str(true), MOST_SLIPS)


def within(one: str, other: str, slips: int) -> bool:
    """Can so few characters be changed, added or dropped to make one of the other?"""
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    if one == other or not slips:
        return one == other
    mended = ((one[1:], other[1:]), (one[1:], other), (one, other[1:]))
    return any(within(*each, slips - 1) for each in mended)


class Pasted(NamedTuple):
    receipts: list[Receipt]
    """Each once, in the order of their numbers."""
    garbled: list[str]
    """What looks like part of a receipt."""


def read_receipts(pastes: Iterable[str]) -> Pasted:
    """Every receipt in some stretches of chat. Each stretch must hold a whole one."""
    receipts, garbled = set[Receipt](), list[str]()
    for paste in pastes:
        found = list(_pieces(paste))
        whole = [each for each in found if isinstance(each, Receipt)]
        garbled += (each for each in found if isinstance(each, str))
        if not whole:
            raise Refusal(
                f"That is not a whole receipt: {found[0]}" if found else _NONE,
                "Paste a line of the form moth:CAMPAIGN:NUMBER:HASH. "
                "Its hash has 32 letters and digits.",
            )
        receipts.update(whole)
    in_order = sorted(receipts, key=lambda each: (each.number, each))
    return Pasted(in_order, list(dict.fromkeys(garbled)))


def _pieces(paste: str) -> Iterator[Receipt | str]:
    text, done = _MARKS.sub("", paste).lower(), 0
    for found in _FORM.finditer(text):
        # A short hash must not make up its length from the start of the next word.
        if len(found[3]) > 32 and text[found.end() : found.end() + 1].isalpha():
            continue
        yield from _PART.findall(text, done, found.start())
        campaign, number, digest = ("".join(part.split()) for part in found.groups())
        yield Receipt(campaign, int(number), digest)
        done = found.end()
    yield from _PART.findall(text, done)
