"""Writing files: whole or not at all, never over a record, and never losing anyone's work.

What we wrote and nobody has edited is replaced. Anything else is set aside first.
"""

import os
import re
import secrets
import shutil
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from hashlib import file_digest, sha256
from itertools import count
from pathlib import Path

from ledger.model.errors import Refusal
from ledger.model.text import comparable
from ledger.storage.connection import discard, replacing
from ledger.storage.file_kinds import BACKUP_MARK
from ledger.storage.flushing import flush_file, flush_folder
from ledger.storage.home import private_file

# Windows forbids the first group in a file's name, and Obsidian the second in a link.
_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f]|[#^\[\]]')
_RESERVED = re.compile(r"(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³])\s*(\.|$)", re.IGNORECASE)
_LONGEST_BYTES = 120
# Excel takes a CSV file for UTF-8 only if it has a byte-order mark.
FOR_SPREADSHEETS = "utf-8-sig"
AS_EXPORTED = b"Exported by Deathshead"
"""A workbook's zip comment, by which the first release knows its own exports."""


def check_destination(path: Path, backup: bool = False) -> None:
    if path.is_dir():
        raise Refusal(f"{path} is a folder.", "Name a file in it.")
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent}.", "Create it, or choose another path.")
    if path.is_file():
        with replacing(path), path.open("rb") as existing:
            start = existing.read(128)
        record = _kind_of_record(path, start, backups_too=not backup)
        if record:
            raise Refusal(f"{path} is {record}, and is never overwritten.", "Choose another path.")


def _kind_of_record(path: Path, start: bytes, backups_too: bool) -> str | None:
    if start.startswith(b"SQLite format 3\0"):
        return "a ledger or another database"
    if backups_too and BACKUP_MARK.encode() in start.replace(b"\0", b""):
        return "a backup"
    return "a journal" if path.resolve().suffix.lower() == ".moth" else None


def write(path: Path, chunks: Iterable[bytes], backup: bool = False) -> Path | None:
    """Write a file, and return where the old one was set aside, if it was."""
    return next(iter(_write_all({path: chunks}, backup)), None)


def write_text(path: Path, text: str) -> Path | None:
    return write(path, [text.encode()])


def write_folder(folder: Path, files: Mapping[str, str]) -> list[Path]:
    if folder.exists() and not folder.is_dir():
        raise Refusal(f"{folder} is a file, and the notes need a folder.", "Choose another path.")
    folder.mkdir(exist_ok=True)
    flush_folder(folder.parent)
    return _write_all({folder / name: [text.encode()] for name, text in files.items()})


def _write_all(contents: Mapping[Path, Iterable[bytes]], backup: bool = False) -> list[Path]:
    """Nothing is replaced until every new file is complete, and on the disk."""
    for path in contents:
        check_destination(path, backup)
    staged, asides = {}, []
    with ExitStack() as tidying, ExitStack() as undoing:
        for path, chunks in contents.items():
            with _naming(path):
                if path.exists() and not path.is_file():  # A pipe or a device is not replaced.
                    with path.open("wb") as stream:
                        stream.writelines(chunks)
                    continue
                scratch = path.resolve().with_name(f".moth-{secrets.token_hex(6)}.tmp")
                with scratch.open("xb") as file:
                    tidying.callback(scratch.unlink, missing_ok=True)
                    file.writelines(chunks)
                    flush_file(file)
                staged[path] = scratch, _fingerprint(scratch)
        for path, (scratch, fingerprint) in staged.items():
            with _naming(path), replacing(path):
                target = path.resolve()
                if _holds_others_work(target, fingerprint):
                    aside = _free_name(path, contents)
                    _set_aside(target, aside)
                    undoing.callback(shutil.move, aside, target)
                    asides.append(aside)
                scratch.replace(target)
            with suppress(OSError):  # Without this, the file is merely set aside next time.
                _fingerprint_file(target).write_bytes(fingerprint)
        undoing.pop_all()
    for folder in {scratch.parent for scratch, _ in staged.values()}:
        flush_folder(folder)
    return asides


def _set_aside(target: Path, aside: Path) -> None:
    try:
        shutil.move(target, aside)
    except OSError:  # What it cannot rename, `move` copies before it fails to delete.
        discard(aside)
        raise


def _holds_others_work(target: Path, new: bytes) -> bool:
    if not target.is_file() or not target.stat().st_size:
        return False
    harmless = [new]
    with suppress(OSError):
        harmless.append(_fingerprint_file(target).read_bytes())
    return _fingerprint(target) not in harmless


def _fingerprint_file(target: Path) -> Path:
    """Where we note what we last wrote there. CSV and JSON have no room for a mark."""
    return private_file(f"written/{sha256(os.fsencode(target)).hexdigest()[:32]}")


def _fingerprint(path: Path) -> bytes:
    with path.open("rb") as file:
        return file_digest(file, "sha256").digest()


def _free_name(path: Path, coming: Collection[Path]) -> Path:
    taken = {comparable(each.name) for each in coming}
    names = (path.with_name(f"{path.stem}.old{n or ''}{path.suffix}") for n in count())
    return next(n for n in names if not os.path.lexists(n) and comparable(n.name) not in taken)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """An error names the file that was asked for, and not our scratch file."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error


def safe_names(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """A different stem for each name, even where the file system ignores case."""
    used, stems = set(map(comparable, taken)), []
    for name in names:
        words = " ".join(_FORBIDDEN.sub(" ", name).split())
        stem = words.encode()[:_LONGEST_BYTES].decode(errors="ignore").strip(". ") or "character"
        stem = base = f"_{stem}" if _RESERVED.match(stem) else stem
        copy = 1
        while comparable(stem) in used:
            copy += 1
            stem = f"{base} ({copy})"
        used.add(comparable(stem))
        stems.append(stem)
    return stems
