"""Opening the file, and turning SQLite's errors into ones that a GM can act on."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlite_utils import Database

from ledger.errors import Damage, NoLedger, Refusal
from ledger.storage.formats import NEWEST
from ledger.storage.schema import APPLICATION_ID

BUSY_SECONDS = 30
_ELSEWHERE = "Name another, or start a campaign."


def connect(path: Path, mode: str = "rw") -> Database:
    """Readers use `rw` too: only then can SQLite roll back what a killed writer left half done.

    A write-protected file still opens, for reading. Without a mode, a typo would create a file.
    """
    connection = sqlite3.connect(
        f"{path.absolute().as_uri()}?mode={mode}",
        uri=True,
        timeout=BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    return Database(connection, execute_plugins=False)


@contextmanager
def glance(path: Path, in_use: bool = False) -> Iterator[Database]:
    """It writes nothing, even beside the file. Unless that is `in_use`, it waits for no lock."""
    with plain_errors(path), closing(connect(path, "ro" if in_use else "ro&immutable=1")) as db:
        yield db


def open_ledger(path: Path, damaged: bool = False) -> Database:
    if not path.is_file():
        cause = f"{path} is not a file." if path.exists() else f"There is no ledger at {path}."
        raise NoLedger(cause, _ELSEWHERE)
    with plain_errors(path):
        db = connect(path)
        try:
            if damaged:
                # Lets SQLite read the pages that a file cut short still has.
                db.execute("PRAGMA writable_schema = ON")
                db.execute("PRAGMA query_only = ON")
            _identify(db, path)
        except BaseException:
            db.close()
            raise
    return db


def _identify(db: Database, path: Path) -> None:
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise _no_ledger(path)
    version = db.execute("PRAGMA user_version").fetchone()[0]
    if version > NEWEST:
        raise Refusal(
            f"{path} is from a newer version (format {version}; this one reads {NEWEST}).",
            "Upgrade Deathshead to open it.",
        )
    if version < 1:
        raise Damage(None, f"The file claims format {version}, which never existed.")


def _no_ledger(path: Path) -> Refusal:
    return NoLedger(f"{path} is not a Deathshead ledger.", _ELSEWHERE)


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise _explain(error, path) from error


def _explain(error: Exception, path: Path) -> Refusal | Damage:
    if isinstance(error, sqlite3.ProgrammingError) and "closed" in str(error):
        return Refusal(
            f"{path} has been closed or replaced.", "Ask an open campaign for its history."
        )
    match (getattr(error, "sqlite_errorcode", None) or 0) & 0xFF:
        case sqlite3.SQLITE_NOTADB:
            return _no_ledger(path)
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return Refusal(
                f"Another program has held {path} for {BUSY_SECONDS} seconds. Nothing was stored.",
                "Let it finish, or close it, and try again.",
            )
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return Refusal(
                f"{path} or its folder is read-only, or closed to you. Nothing was stored.",
                "Make both writable, or work on a copy elsewhere.",
            )
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return Refusal(
                f"The disk that holds {path} is full or failing ({error}). Nothing was stored.",
                "Free some space and try again.",
            )
    return Damage(None, f"SQLite cannot read the file: {error}.")


def exists_already(path: Path) -> Refusal:
    return Refusal(f"{path} exists already, and is never overwritten.", "Choose another path.")


@contextmanager
def new_file(path: Path, keep: bool = True) -> Iterator[Path]:
    """A scratch path whose file becomes `path` only when it is complete, and never replaces one."""
    exists = exists_already(path)
    if os.path.lexists(path):
        raise exists
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent}.", "Create it, or choose another path.")
    scratch = path.with_name(f".moth-{secrets.token_hex(6)}.tmp")
    try:
        yield scratch
        try:
            if keep:
                os.link(scratch, path)
        except FileExistsError:
            raise exists from None
        except OSError:  # Memory sticks and some network drives have no hard links.
            if os.path.lexists(path):
                raise exists from None
            scratch.rename(path)
    finally:
        for leftover in (scratch, scratch.with_name(f"{scratch.name}-journal")):
            if leftover.exists():
                leftover.unlink()
