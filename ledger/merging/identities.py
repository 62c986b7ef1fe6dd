"""Knowing an event in any copy. Its identity is its hash in the copy that first stored it."""

from attrs import Factory, define

from ledger.model.events import Entry
from ledger.play.party.events import EventLost
from ledger.rulings.events import CopyMerged
from ledger.storage.codec import Unreadable, decode
from ledger.storage.store import Store


@define
class Identities:
    numbers: dict[str, int] = Factory(dict)
    """An event has several identities if it stands for its twins too."""
    merges: dict[int, CopyMerged] = Factory(dict)
    merged: dict[int, Entry] = Factory(dict)
    salvaged: range = range(0)


def may_hold_a_merge(store: Store, end: int) -> bool:
    """A quick look, which errs only towards yes. JSON could also spell a key with escapes."""
    spelled = "instr(CAST(body AS BLOB), CAST('{}' AS BLOB))".format
    merge, escape = spelled("merge"), spelled("\\u")
    return any(store.rows(0, end, f" AND ({merge} OR {escape})"))


def identities(store: Store, start: int, end: int) -> Identities:
    found = Identities()
    for number, tag, body, digest in store.rows(start, end):
        # Few events need decoding. JSON could also spell a key with escapes.
        if tag != EventLost.TAG and b"merge" not in body and b"\\u" not in body:
            found.numbers[digest.decode(errors="replace")] = number
            continue
        try:
            entry = decode(body)
        except Unreadable:  # Reading the chain reports it.
            continue
        if isinstance(entry.event, EventLost):
            found.salvaged = range(found.salvaged.start or number, entry.event.through + 1)
        if isinstance(entry.event, CopyMerged):
            found.merges[number] = entry.event
            found.numbers |= {twin.hash: twin.number for twin in entry.event.twins}
        elif entry.merged:
            found.merged[number] = entry
            found.numbers[entry.merged.hash] = number
        else:
            found.numbers[digest.decode(errors="replace")] = number
    return found
