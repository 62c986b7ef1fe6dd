"""Knowing events again after another file has taken the ledger's place."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.storage.chain import GENESIS, link
from ledger.storage.originals import originals_of
from ledger.storage.store import Store


class Sighting(NamedTuple):
    number: int
    hash: bytes
    identity: bytes
    """Its hash in the copy that first stored it."""
    content: bytes
    """A hash of its body alone, which a salvage keeps."""


def sightings(store: Store, start: int, end: int) -> Iterator[Sighting]:
    """The events after `start`, up to `end`."""
    for entry, row in zip(store.entries(start, end), store.rows(start, end), strict=True):
        number, _, body, digest = row
        identity = entry.merged.hash.encode() if entry.merged else digest
        yield Sighting(number, digest, identity, link(GENESIS, body))


def in_place(store: Store, seen: Sighting) -> bool:
    """Is the event still there under its number, and so everything before it?"""
    return store.hash_of(seen.number) == seen.hash


def missing_from(store: Store, head: int, seen: Sequence[Sighting]) -> list[Sighting]:
    """Those that the file holds neither as its own events nor from a merge."""
    held = {original.hash for original in originals_of(store, head)}
    for _, _, body, digest in store.rows(0, head):
        held.update((digest, link(GENESIS, body)))
    return [each for each in seen if each.identity not in held and each.content not in held]
