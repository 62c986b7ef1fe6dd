"""A ledger as JSON Lines, and back, with the same hashes.

The first line says how many events follow and what the last hash is, so that a backup cut short
is never restored as if it were whole. Each body is carried as a string: it is the hashed bytes.
"""

import codecs
import io
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from itertools import islice, tee
from pathlib import Path

import orjson

from ledger.model.errors import Damage, Refusal
from ledger.model.events import Entry
from ledger.replay.history import END
from ledger.storage.chain import GENESIS, Row, verified
from ledger.storage.file_kinds import BACKUP_MARK, starts_as_backup
from ledger.storage.formats import NEWEST
from ledger.storage.inspection import Inspection
from ledger.storage.originals import (
    Original,
    as_originals,
    holds,
    keep_originals,
    originals_of,
    sound_originals,
)
from ledger.storage.reader import Reader, possible
from ledger.storage.store import BATCH, Store

LONGEST_LINE = 32 * 2**20
_KEYS_OF_AN_ORIGINAL = ("previous", "body", "hash")


def backup_lines(store: Store, head: int) -> Iterator[bytes]:
    """Events never change, so those up to `head` are one consistent moment without any lock."""
    header = {
        "format": BACKUP_MARK,
        "version": store.format(),
        "events": head,
        "hash": store.hash_of(head).decode(),
    }
    yield _line(header)
    for _, (number, tag, body, digest) in _checked(store.rows(0, head), head, store.report):
        line = {"number": number, "type": tag, "body": body.decode(), "hash": digest.decode()}
        yield _line(line)
    for (merge, *held), _ in sound_originals(store, head, store.report):
        yield _line(
            {"merge": merge} | dict(zip(_KEYS_OF_AN_ORIGINAL, map(bytes.decode, held), strict=True))
        )


def supersedes(store: Store, lines: Iterable[str]) -> bool:
    """Does the store hold every event of this file? One hash vouches for all before it."""
    first = next((line for line in lines if line.strip()), None)
    if first is None:
        return True
    try:
        events, last_hash = _header(first)
    except (Refusal, Damage):
        return False
    return holds(store, events, last_hash)


def restore(lines: Iterable[str], path: Path) -> int:
    filled = (line for line in lines if line.strip())
    events, last_hash = _header(next(filled, ""))
    rows = (_row(line, n) for n, line in enumerate(islice(filled, max(events, 0)), 1))
    return rebuild_from(rows, events, last_hash, path, (_original(line, events) for line in filled))


def read_lines(file: Path) -> Iterator[str]:
    """A backup has no size limit, so it is streamed. An editor may have saved it again."""
    with file.open("rb") as raw:
        wide = raw.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        with io.TextIOWrapper(raw, "utf-16" if wide else "utf-8-sig", errors="replace") as text:
            yield from iter(lambda: text.readline(LONGEST_LINE), "")


def is_backup(file: Path) -> bool:
    if not file.is_file():
        raise Refusal(f"There is no file {file}.", "Check its name and folder.")
    return starts_as_backup(file)


def rows_in(file: Path) -> Iterator[Row]:
    """Of a backup or a ledger, as far as they can be read. Nothing is verified."""
    if not is_backup(file):
        with closing(Inspection(file, untouched=True)) as inspection:
            yield from inspection.rows(0, inspection.head())
        return
    filled = (line for line in read_lines(file) if line.strip())
    _header(next(filled, ""))
    with suppress(Damage):
        yield from (_row(line, n) for n, line in enumerate(filled, 1))


def originals_in(file: Path) -> Iterator[Original]:
    """Whatever in a backup or a ledger could serve as an original. Nothing is verified."""
    yield from as_originals(0, rows_in(file), GENESIS)
    if is_backup(file):
        for line in read_lines(file):
            with suppress(Damage):
                yield _original(line, 0)
    else:
        with closing(Inspection(file, untouched=True)) as inspection, suppress(Damage):
            yield from originals_of(inspection, END)


def rebuild_from(
    rows: Iterable[Row], head: int, last_hash: bytes, path: Path, originals: Iterable[Original]
) -> int:
    """A new ledger of exactly these rows, or nothing at all."""
    with Store.create(path) as store, store.locked():
        checked = _checked(rows, head, _refuse)
        while batch := list(islice(checked, BATCH)):
            store.append_rows(row for _, row in batch)
            store.raise_format(entry for entry, _ in batch)
        if store.hash_of(head) != last_hash:
            raise Damage(head, "is not the last event that was backed up.")
        keep_originals(store, originals)
        reader = Reader(store)
        pending, history = reader.draft()
        if not history.table.identity:
            raise Damage(1, "is not the start of a campaign.")
        reader.append(pending, possible(history))
        store.commit()
    return head


def _line(value: object) -> bytes:
    """In ASCII, so that no change of encoding or of Unicode form can alter the hashed bytes."""
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"


def _refuse(damage: Damage) -> None:
    raise damage


def _checked(
    rows: Iterable[Row], head: int, report: Callable[[Damage], None]
) -> Iterator[tuple[Entry, Row]]:
    to_verify, to_pass_on = tee(rows)
    for entry, row in zip(verified(to_verify, 0, head, GENESIS, report), to_pass_on, strict=True):
        if entry.number > head:
            raise Damage(entry.number, "comes after the last event that was backed up.")
        yield entry, row


def _header(line: str) -> tuple[int, bytes]:
    try:
        header = orjson.loads(line)
        if header["format"] == BACKUP_MARK and header["version"] > NEWEST:
            raise Refusal(
                "The backup is from a newer version.", "Upgrade Deathshead to restore it."
            )
        if header["format"] == BACKUP_MARK and type(header["events"]) is int:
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


def _original(line: str, events: int) -> Original:
    with suppress(ValueError, KeyError, TypeError, AttributeError):
        row = orjson.loads(line)
        if type(row["merge"]) is int and 0 < row["merge"] < END:
            return Original(row["merge"], *(row[key].encode() for key in _KEYS_OF_AN_ORIGINAL))
    raise Damage(events + 1, "comes after the last event that was backed up.")
