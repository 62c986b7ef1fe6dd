"""A ledger as JSON Lines, and back, with the same hashes.

The first line says how many events follow and what the last hash is, so that a backup cut short
is never restored as if it were whole. Each body is carried as a string: it is the hashed bytes.
"""

import json
from collections.abc import Iterable, Iterator
from itertools import tee
from pathlib import Path

import orjson

from ledger.errors import Damage, Refusal
from ledger.storage.chain import GENESIS, Row, verified
from ledger.storage.reader import Reader
from ledger.storage.schema import FORMAT
from ledger.storage.store import Store

MARK = "deathshead-backup"


def backup_lines(store: Store, head: int) -> Iterator[bytes]:
    """Events never change, so those up to `head` are one consistent moment without any lock."""
    header = {
        "format": MARK,
        "version": FORMAT,
        "events": head,
        "hash": store.hash_of(head).decode(),
    }
    yield _line(header)
    for number, tag, body, digest in _checked(store.rows(0, head), head):
        line = {"number": number, "type": tag, "body": body.decode(), "hash": digest.decode()}
        yield _line(line)


def supersedes(store: Store, lines: Iterable[str]) -> bool:
    """Does the store hold every event of this file? One hash vouches for all before it."""
    first = next((line for line in lines if line.strip()), None)
    if first is None:
        return True
    try:
        events, last_hash = _header(first)
    except (Refusal, Damage):
        return False
    return events <= store.head() and store.hash_of(events) == last_hash


def restore(lines: Iterable[str], path: Path) -> int:
    filled = (line for line in lines if line.strip())
    events, last_hash = _header(next(filled, ""))
    return rebuild_from(
        (_row(line, n) for n, line in enumerate(filled, 1)), events, last_hash, path
    )


def rebuild_from(rows: Iterable[Row], head: int, last_hash: bytes, path: Path) -> int:
    """A new ledger of exactly these rows, or nothing at all."""
    with Store.create(path) as store, store.locked():
        store.append_rows(_checked(rows, head))
        if store.hash_of(head) != last_hash:
            raise Damage(head, "is not the last event that was backed up.")
        reader = Reader(store)
        pending, history = reader.draft()
        if not history.table.identity:
            raise Damage(1, "is not the start of a campaign.")
        reader.append(pending, history)
        store.commit()
    return head


def _line(value: object) -> bytes:
    """In ASCII, so that no change of encoding or of Unicode form can alter the hashed bytes."""
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"


def _checked(rows: Iterable[Row], head: int) -> Iterator[Row]:
    def refuse(damage: Damage) -> None:
        raise damage

    to_verify, to_pass_on = tee(rows)
    for entry, row in zip(verified(to_verify, 0, head, GENESIS, refuse), to_pass_on, strict=True):
        if entry.number > head:
            raise Damage(entry.number, "comes after the last event that was backed up.")
        yield row


def _header(line: str) -> tuple[int, bytes]:
    try:
        header = orjson.loads(line)
        if header["format"] == MARK and header["version"] > FORMAT:
            raise Refusal(
                "The backup is from a newer version.", "Upgrade Deathshead to restore it."
            )
        if header["format"] == MARK and type(header["events"]) is int:
            return header["events"], header["hash"].encode()
    except (ValueError, KeyError, TypeError, AttributeError):
        pass
    raise Refusal("That is not a Deathshead backup.", "Give a file that was written as a backup.")


def _row(line: str, expected: int) -> Row:
    try:
        row = orjson.loads(line)
        if type(row["number"]) is int:
            return row["number"], row["type"], row["body"].encode(), row["hash"].encode()
    except (ValueError, KeyError, TypeError, AttributeError):
        pass
    raise Damage(expected, "cannot be read: its line is cut short or garbled.")
