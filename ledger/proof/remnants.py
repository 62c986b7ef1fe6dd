"""Whose play a damaged row held: the other copy's event, or one of this ledger's own."""

import re
from collections.abc import Iterable
from enum import Enum, auto

from ledger.proof.receipts import within
from ledger.storage.chain import Row
from ledger.storage.codec import Unreadable, decode

MOST_DECAYED = 2
"""Bodies that differ in more characters than this are not taken for one."""

_HALF_A_HASH = re.compile(rb"[0-9a-f]{32}")
_QUARTERS = [slice(start, start + 16) for start in range(0, 64, 16)]


class Remnant(Enum):
    NO_OTHER_PLAY = auto()
    """It is the copy's event, or nothing is left of it."""
    OTHER_PLAY = auto()
    EITHER = auto()


def read_remnant(own: Row, body: bytes, digest: bytes, others: Iterable[bytes]) -> Remnant:
    """The copy's event has this `body` and `digest`. `others` are the hashes that ours may have."""
    _, _, our_body, our_hash = own
    if _is_left_of(our_hash, digest):
        return Remnant.NO_OTHER_PLAY
    if any(_is_left_of(our_hash, each) for each in others):
        return Remnant.OTHER_PLAY
    theirs, ours = _time_of(body), _time_of(our_body)
    # A garbled body may still show its time.
    same_time = theirs is not None and theirs.encode() in our_body
    same_words = our_body == body or within(_text(our_body), _text(body), MOST_DECAYED)
    if same_time and same_words:
        return Remnant.NO_OTHER_PLAY
    if ours is None:
        # A hash that fits nothing is that of a lost body, or has itself decayed. So may a time.
        another_time = b'"recorded"' in our_body and not same_time
        in_doubt = another_time or _HALF_A_HASH.search(our_hash)
        return Remnant.EITHER if in_doubt else Remnant.NO_OTHER_PLAY
    return Remnant.EITHER if same_time or same_words else Remnant.OTHER_PLAY


def _is_left_of(damaged: bytes, digest: bytes) -> bool:
    """Two hashes do not share 64 bits by chance."""
    return any(digest[quarter] in damaged for quarter in _QUARTERS)


def _time_of(body: bytes) -> str | None:
    try:
        return decode(body).recorded
    except Unreadable:
        return None


def _text(body: bytes) -> str:
    return body.decode(errors="replace")
