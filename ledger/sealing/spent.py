"""Which of a seal's links the ledger holds. This needs no secret."""

from collections.abc import Iterable

from ledger.model.dice import Proof
from ledger.model.events import Entry, Throw
from ledger.model.state import SealInForce
from ledger.replay.history import History
from ledger.rulings.events import PlayCorrected


def proofs_in(entry: Entry) -> list[Proof]:
    event = entry.event
    throw = event.play if isinstance(event, PlayCorrected) else event
    sides = throw.sides.values() if isinstance(throw, Throw) else ()
    return [dice.proof for dice in sides if dice.proof]


def highest_spent(history: History, seal: SealInForce) -> int:
    highest = 0
    for entry in history.backwards():
        indexes = _indexes(entry, seal)
        highest = max([highest, *indexes])
        # Our own new throw took a link above all before it. A correction may hold an old one.
        is_own_throw = indexes and isinstance(entry.event, Throw) and not entry.merged
        if is_own_throw or entry.number <= seal.number:
            break
    return highest


def links_skipped(before: History, entries: Iterable[Entry]) -> int:
    """How many links were spent, and never stored here, just before these entries' own throws."""
    seal = before.table.seal
    if seal is None or not (indexes := [i for each in entries for i in _indexes(each, seal)]):
        return 0
    following = highest_spent(before, seal) + 1
    return min((index for index in indexes if index >= following), default=following) - following


def _indexes(entry: Entry, seal: SealInForce) -> list[int]:
    return [proof.index for proof in proofs_in(entry) if proof.anchor == seal.anchor]
