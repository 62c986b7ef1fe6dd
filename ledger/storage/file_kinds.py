"""Telling what a file is from its first bytes, however damaged the rest may be."""

from pathlib import Path

from ledger.storage.schema import APPLICATION_ID

BACKUP_MARK = "deathshead-backup"
_APPLICATION_ID_AT = slice(68, 72)  # In SQLite's header.


def is_empty(path: Path) -> bool:
    return path.is_file() and path.stat().st_size == 0


def starts_as_backup(path: Path) -> bool:
    return BACKUP_MARK.encode() in _start_of(path).replace(b"\0", b"")


def starts_as_ledger(path: Path) -> bool:
    return _start_of(path)[_APPLICATION_ID_AT] == APPLICATION_ID.to_bytes(4)


def _start_of(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(128)
