"""A witness's trail: the start of some earlier hashes, which tells where a change began."""

from collections.abc import Iterable
from typing import NamedTuple

from ledger.proof.receipts import Chain

RECENT = 32
MARK_LENGTH = 12


class Mark(NamedTuple):
    number: int
    digest: str


class Parting(NamedTuple):
    unchanged: int
    """The last event that is known to be as it was, with all before it."""
    changed: int | None
    """The first that is known to be there still, and different."""


def trail_of(chain: Chain, head: int) -> tuple[Mark, ...]:
    """Each of the latest events, and ever fewer before those."""
    steps_back = {*range(RECENT), *(2**power for power in range(head.bit_length()))}
    numbers = sorted(head - steps for steps in steps_back if steps < head)
    return tuple(Mark(number, _hash(chain, number)[:MARK_LENGTH]) for number in numbers)


def parting(chain: Chain, head: int, marks: Iterable[Mark]) -> Parting:
    unchanged = 0
    for mark in sorted(each for each in marks if each.number <= head):
        if not _hash(chain, mark.number).startswith(mark.digest):
            return Parting(unchanged, mark.number)
        unchanged = mark.number
    return Parting(unchanged, None)


def _hash(chain: Chain, number: int) -> str:
    return chain.hash_of(number).decode(errors="replace")
