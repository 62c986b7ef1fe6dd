"""Finding where to join a copy's rows to a damaged ledger's own.

A splice is the copy's events up to some point, and this ledger's from there on. It holds if the
hashes that they give lead to one that the ledger still has. A receipt can stand in for a lost hash,
but never overrules the ledger's own play: it may have come from a copy that played on.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from ledger.model.errors import Damage
from ledger.proof.receipts import Receipt
from ledger.proof.remnants import Remnant, read_remnant
from ledger.storage.chain import GENESIS, Row, link
from ledger.storage.codec import Unreadable, decode

Pair = tuple[int, Row | None, Row | None]
"""An event's number, our row and the copy's."""


class Splice(NamedTuple):
    through: int
    """The last event that is proven."""
    copied: int
    """The events up to here come from the copy."""
    hash: bytes
    parted: int | None = None
    """The first event after those copied at which the two files hold different play."""
    held: int = 0
    """The last event that one of the ledger's own hashes proves. Later ones rest on a receipt."""
    in_doubt: bool = False
    """Could what looks like different play be mere damage?"""


def side_by_side(ours: Iterable[Row], theirs: Iterable[Row]) -> Iterator[Pair]:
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


def find_splice(pairs: Iterable[Pair], receipts: Sequence[Receipt]) -> Splice:
    """Follow each point at which the copy could be left, until a hash that is held decides."""
    vouched = {(receipt.number, receipt.digest.encode()) for receipt in receipts}
    splice, copy = Splice(0, 0, GENESIS), GENESIS
    chains = {GENESIS: 0}  # Each candidate's last hash, and how many events it has copied.
    rivals = deque[int]()  # Where we hold other play than the copy, and no hash has chosen.
    doubtful, stored = set[int](), GENESIS
    for number, own, other in pairs:
        if own and number - 1 in doubtful and link(stored, own[2]) == own[3]:
            doubtful.remove(number - 1)  # This row builds on that one's hash, so it is no decay.
        stored = own[3] if own else b""
        chains = {link(last, own[2]): copied for last, copied in chains.items()} if own else {}
        if other:
            copy = link(copy, other[2])
            chains.setdefault(copy, number)
            # If our bodies since the last proof are the copy's, a stray hash is mere decay.
            alike = chains[copy] <= splice.through
            if own and not alike:
                remnant = read_remnant(own, other[2], copy, chains.keys() - {copy})
                if remnant is not Remnant.NO_OTHER_PLAY:
                    rivals.append(number)
                if remnant is Remnant.EITHER:
                    doubtful.add(number)
        if own and own[3] in chains:
            proven: bytes | None = own[3]
        else:
            harmless = (last for last, copied in chains.items() if not rivals or copied < rivals[0])
            proven = next((last for last in harmless if (number, last[:32]) in vouched), None)
        if proven:
            held = number if own and own[3] == proven else splice.held
            splice = Splice(number, chains[proven], proven, held=held)
            # The copy stays a candidate: an edit may have been given a hash that fits it.
            chains = {last: chains[last] for last in (proven, copy) if last in chains}
            while rivals and rivals[0] <= splice.copied:
                rivals.popleft()
        if not chains:
            break
    if not rivals:
        return splice
    return splice._replace(parted=rivals[0], in_doubt=doubtful.issuperset(rivals))


def spliced(pairs: Iterable[Pair], splice: Splice, mended: list[int]) -> Iterator[Row]:
    """The rows of the mended ledger. The numbers of those that change are added to `mended`."""
    previous = GENESIS
    for number, own, other in pairs:
        source = other if number <= splice.copied else own
        if number > splice.through or source is None:
            return
        previous = link(previous, source[2])
        try:
            row = number, decode(source[2]).event.TAG, source[2], previous
        except Unreadable as error:
            raise Damage(number, f"cannot be read: {error}.") from None
        if row != own:
            mended.append(number)
        yield row
