"""The rows of other copies, which a merge keeps byte for byte so that their receipts still match.

They lie beside the events, each once. Inside an event they would be kept again by the next merge in
the other direction, and so on without end. A merge holds the last one's hash, which covers all.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from ledger.model.errors import Damage
from ledger.model.events import Entry
from ledger.rulings.events import CopyMerged
from ledger.storage.chain import GENESIS, Row, link
from ledger.storage.codec import Unreadable, decode
from ledger.storage.connection import plain_errors
from ledger.storage.store import Store

_COLUMNS = {"merge": int, "previous": str, "body": str, "hash": str}
_BYTES = ", ".join(f"coalesce(CAST({name} AS BLOB), x'')" for name in list(_COLUMNS)[1:])


class Original(NamedTuple):
    merge: int
    previous: bytes
    body: bytes
    hash: bytes


def originals_of(store: Store, head: int) -> list[Original]:
    """Each comes after the one that it follows."""
    if not store.query("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = 'originals'"):
        return []
    sql = f"SELECT CAST(merge AS INTEGER), {_BYTES} FROM originals WHERE merge <= ? ORDER BY rowid"
    return [Original(*row) for row in store.query(sql, head)]


def holds(store: Store, number: int, digest: bytes) -> bool:
    """Does it have this event and all before it, as its own or from a merge?"""
    head = store.head()
    if number <= head and store.hash_of(number) == digest:
        return True
    return any(original.hash == digest for original in originals_of(store, head))


def keep_originals(store: Store, originals: Iterable[Original]) -> None:
    if rows := list(originals):
        with plain_errors(store.path):
            store.db.create_table("originals", _COLUMNS, if_not_exists=True)
            text = ", CAST(? AS TEXT)" * 3
            store.db.conn.executemany(f"INSERT INTO originals VALUES (?{text})", rows)


def as_originals(merge: int, rows: Iterable[Row], previous: bytes) -> Iterator[Original]:
    for _, _, body, digest in rows:
        yield Original(merge, previous, body, digest)
        previous = digest


def sound_originals(
    store: Store, head: int, report: Callable[[Damage], None]
) -> list[tuple[Original, Entry]]:
    """Those that match their hashes and lead back to the ledger's own chain."""
    if store.format() == 1:
        return []
    sound, numbers = [], dict[bytes, int]()

    def held(number: int, digest: bytes) -> bool:
        own = digest not in numbers and 0 < number <= head
        return store.hash_of(number) == digest if own else numbers.get(digest) == number

    for original in originals_of(store, head):
        entry = _decoded(original.body)
        linked = link(original.previous, original.body) == original.hash
        if entry and linked and held(entry.number - 1, original.previous):
            sound.append((original, entry))
            numbers[original.hash] = entry.number
        else:
            report(Damage(original.merge, "is a merge whose kept originals were changed."))
    own = ((each.number, each) for each in store.merges(0, head))
    for number, entry in (*own, *((original.merge, entry) for original, entry in sound)):
        merge = entry.event
        if isinstance(merge, CopyMerged) and not held(merge.head, merge.hash.encode()):
            report(Damage(number, "is a merge whose kept originals are not all there."))
    return sound


def regathered(rows: Iterable[Row], found: Iterable[Original]) -> Iterator[Original]:
    """The originals that these rows' merges need, from wherever their bytes have survived."""
    pool = {link(each.previous, each.body): each for each in found}
    held = {GENESIS}
    for number, tag, body, digest in rows:
        held.add(digest)
        if tag == CopyMerged.TAG:
            yield from _needed(number, body, pool, held)


def _needed(
    merge: int, body: bytes, pool: Mapping[bytes, Original], held: set[bytes]
) -> Iterator[Original]:
    entry = _decoded(body)
    if not (entry and isinstance(entry.event, CopyMerged)):
        return
    chain, digest = [], entry.event.hash.encode()
    while digest in pool and digest not in held:
        held.add(digest)
        chain.append(pool[digest]._replace(merge=merge, hash=digest))
        digest = chain[-1].previous
    yield from reversed(chain)
    for original in reversed(chain):
        yield from _needed(merge, original.body, pool, held)


def _decoded(body: bytes) -> Entry | None:
    try:
        return decode(body)
    except Unreadable:
        return None
