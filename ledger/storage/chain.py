"""The hash chain: each event's SHA-256 covers the previous hash and its own stored bytes."""

from collections.abc import Callable, Iterable, Iterator
from hashlib import sha256

from ledger.model.errors import Damage
from ledger.model.events import Entry
from ledger.storage.codec import Unreadable, decode, encode

GENESIS = b"0" * 64
CHANGED = "does not match its hash: it was changed, or the event before it was replaced."

Row = tuple[int, str, bytes, bytes]
"""Number, type, body and hash, as they are in the file."""


def link(previous: bytes, body: bytes) -> bytes:
    return sha256(previous + body).hexdigest().encode()


def chained(entries: Iterable[Entry], previous: bytes) -> Iterator[Row]:
    for entry in entries:
        body = encode(entry)
        previous = link(previous, body)
        yield entry.number, entry.event.TAG, body, previous


def verified(
    rows: Iterable[Row], start: int, end: int, previous: bytes, report: Callable[[Damage], None]
) -> Iterator[Entry]:
    """Decode the rows that follow event `start`, whose hash is `previous`, up to `end`.

    Each fault is reported once, at the event that has it. If `report` returns, reading goes on.
    """
    expected, shift = start + 1, 0
    recomputed = previous
    for number, tag, body, stored in rows:
        digest = link(previous, body)
        fault = None
        if number != expected:
            report(missing(expected, number - 1))
        elif digest != stored and link(recomputed, body) != stored:
            fault = CHANGED
        try:
            entry = decode(body)
        except Unreadable as error:
            report(Damage(number, f"cannot be read: {error}."))
        else:
            if number - entry.number != shift:
                shift = number - entry.number
                if shift:
                    fault = (
                        f"holds the event that was stored as @{entry.number}: events were moved."
                    )
            elif tag != entry.event.TAG:
                fault = f"is filed as {tag!r:.40}, but was stored as {entry.event.TAG!r}."
            if fault:
                report(Damage(number, fault))
            yield entry
        expected, previous, recomputed = number + 1, stored, digest
    if expected <= end:
        report(missing(expected, end))


def missing(first: int, last: int) -> Damage:
    if last < first:
        return Damage(last + 1, "is out of order.")
    rest = "" if last == first else f", and so is everything up to @{last}"
    return Damage(first, f"is missing or cannot be read{rest}.")
