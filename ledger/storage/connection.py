"""Opening the file, and turning SQLite's errors into ones that a GM can act on."""

import errno
import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from sqlite_utils import Database

from ledger.model.errors import Damage, NoLedger, Refusal
from ledger.storage.file_kinds import is_empty, starts_as_backup
from ledger.storage.flushing import flush_folder
from ledger.storage.formats import NEWEST
from ledger.storage.schema import APPLICATION_ID

BUSY_SECONDS = 30
_ELSEWHERE = "Name another, or start a campaign."
_BAD_CONTENTS = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_MISMATCH,
    sqlite3.SQLITE_TOOBIG,
)


def connect(path: Path, mode: str = "rw") -> Database:
    """Readers use `rw` too: only then can SQLite roll back what a killed writer left half done.

    A write-protected file still opens, for reading. Without a mode, a typo would create a file.
    """
    try:
        connection = sqlite3.connect(
            f"{file_uri(path.absolute())}?mode={mode}",
            uri=True,
            timeout=BUSY_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )
    except sqlite3.Error as error:  # Nothing has been read yet, so this is never damage.
        what = f"A new file in {path.absolute().parent}" if mode == "rwc" else path
        raise Refusal(
            f"{what} cannot be opened ({error}). Nothing was stored.",
            "Check that its drive is connected, that no other program holds it, "
            "and that it and its folder are not read-only or closed to you.",
        ) from error
    return Database(connection, execute_plugins=False)


def file_uri(path: PurePath) -> str:
    """`Path.as_uri` makes a network share's server the host, and SQLite accepts no host."""
    text = path.as_posix()
    return "file://" + quote(os.fsencode(text if text.startswith("/") else f"/{text}"), safe="/:")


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
    if is_empty(path):
        return NoLedger(f"{path} is empty, and so is not a Deathshead ledger.", _ELSEWHERE)
    if starts_as_backup(path):
        return NoLedger(f"{path} is a backup, not a Deathshead ledger.", "Restore it first.")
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
    code = _code_of(error)
    match code:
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
                "Free some space, or connect the drive again, and try again.",
            )
    if _is_about_contents(error, code):
        return Damage(None, f"SQLite cannot read the file: {error}.")
    return Refusal(
        f"SQLite could not work with {path} ({error}). Nothing was stored.",
        "That is no sign of damage. Try again, or with a copy on this computer's own disk.",
    )


def _code_of(error: Exception) -> int:
    """SQLite's primary result code, or 0 for an error of Python's own."""
    return (getattr(error, "sqlite_errorcode", None) or 0) & 0xFF


def _is_about_contents(error: Exception, code: int) -> bool:
    if not code:  # Python's own, of which only text that is not UTF-8 comes from the file.
        return isinstance(error, UnicodeDecodeError) or "decode" in str(error)
    if code == sqlite3.SQLITE_ERROR:
        # Our statements fit every sound ledger, unless SQLite is too old to parse them.
        return not any(words in str(error) for words in ("syntax error", "transaction"))
    return code in _BAD_CONTENTS


@contextmanager
def replacing(path: Path) -> Iterator[None]:
    """Windows lets nobody replace, and sometimes nobody read, a file that a program has open."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.EACCES, errno.EBUSY):
            raise
        raise Refusal(
            f"{path} cannot be replaced: it is open in another program, or is protected.",
            "Close it there, and try again. If nothing has it open, check its permissions.",
        ) from error


def exists_already(path: Path, next_step: str = "Choose another path.") -> Refusal:
    if is_empty(path):
        cause = f"{path} exists already. It is empty, but no file is ever overwritten."
        return Refusal(cause, "Delete it, and try again.")
    return Refusal(f"{path} exists already, and is never overwritten.", next_step)


def journal_beside(path: Path) -> Path | None:
    """The rollback journal or WAL file that SQLite would play into any database at this path."""
    wal, journal = Path(f"{path}-wal"), Path(f"{path}-journal")
    if os.path.lexists(wal):
        return wal
    if os.path.isfile(journal):  # noqa: PTH113 - Path's own raises if the name is too long
        with journal.open("rb") as file:
            # Its header stays zero until the database is written to, and SQLite then ignores it.
            if file.read(1) not in (b"", b"\0"):
                return journal
    return None


def wait_for_writers(path: Path) -> None:
    """Return once no program is in the middle of a write. Nothing is written."""
    with plain_errors(path), closing(connect(path)) as db:
        try:
            db.execute("BEGIN IMMEDIATE")
        except (sqlite3.Error, UnicodeDecodeError) as error:
            # Any other error would stop a writer too.
            if _code_of(error) == sqlite3.SQLITE_BUSY:
                raise


def _belongs_to_another(journal: Path, path: Path) -> Refusal:
    ending = journal.name.removeprefix(path.name)
    return Refusal(
        f"{journal} is left from a file that was at {path}, and would overwrite a new ledger "
        "there. That file may be incomplete without it.",
        f"Choose another path. Or move it beside that file, with {ending} after that file's name, "
        "and try again. Delete it only if that file is gone for good.",
    )


@contextmanager
def new_file(path: Path, keep: bool = True) -> Iterator[Path]:
    """A scratch path whose file becomes `path` only when it is complete, and never replaces one."""
    if os.path.lexists(path):
        raise exists_already(path)
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent}.", "Create it, or choose another path.")
    if journal := journal_beside(path):
        raise _belongs_to_another(journal, path)
    scratch = path.with_name(f".moth-{secrets.token_hex(6)}.tmp")
    try:
        yield scratch
        try:
            if keep:
                os.link(scratch, path)
        except FileExistsError:
            raise exists_already(path) from None
        except OSError:  # Memory sticks and some network drives have no hard links.
            if os.path.lexists(path):
                raise exists_already(path) from None
            try:
                scratch.rename(path)
            except OSError as error:  # Such as a name that Windows forbids.
                raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        for leftover in (scratch, scratch.with_name(f"{scratch.name}-journal")):
            discard(leftover)
    if keep:
        flush_folder(path.parent)


def discard(path: Path) -> None:
    """Delete a file of our own making, if it was made."""
    if path.exists():
        try:
            path.unlink()
        except PermissionError:  # Windows deletes no read-only file, as a copy of one is.
            path.chmod(0o600)
            path.unlink()
