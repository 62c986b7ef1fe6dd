"""Writing exports: whole or not at all, never over a record, under names that work anywhere."""

import re
import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import BinaryIO

from ledger.errors import Refusal
from ledger.storage.backup import MARK
from ledger.text import comparable

# Windows forbids the first group in a file's name, and Obsidian the second in a link.
_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f]|[#^\[\]]')
_RESERVED = re.compile(r"(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³])\s*(\.|$)", re.IGNORECASE)
_LONGEST_BYTES = 120
# Excel takes a CSV file for UTF-8 only if it has a byte-order mark.
FOR_SPREADSHEETS = "utf-8-sig"
AS_EXPORTED = b"Exported by Deathshead"
"""A workbook's zip comment, which a spreadsheet drops when it saves the file."""


def check_destination(path: Path, backup: bool = False) -> None:
    if path.is_dir():
        raise Refusal(f"{path} is a folder.", "Name a file in it.")
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent}.", "Create it, or choose another path.")
    if path.is_file():
        with path.open("rb") as existing:
            start = existing.read(128)
        records = {
            "a ledger or another database": start.startswith(b"SQLite format 3\0"),
            "a backup": MARK.encode() in start.replace(b"\0", b"") and not backup,
            "a journal": path.resolve().suffix.lower() == ".moth",
        }
        for record in filter(records.get, records):
            raise Refusal(f"{path} is {record}, and is never overwritten.", "Choose another path.")


@contextmanager
def replacing(path: Path, backup: bool = False) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete."""
    check_destination(path, backup)
    if path.exists() and not path.is_file():  # A pipe or a device must not be replaced.
        with path.open("wb") as stream:
            yield stream
        return
    target = path.resolve()
    scratch = target.with_name(f".moth-{secrets.token_hex(6)}.tmp")
    try:
        with scratch.open("xb") as file:
            yield file
        scratch.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        if scratch.exists():
            scratch.unlink()


def write_text(path: Path, text: str, for_spreadsheets: bool = False) -> None:
    with replacing(path) as file:
        file.write(text.encode(FOR_SPREADSHEETS if for_spreadsheets else "utf-8"))


def write_keeping(path: Path, data: bytes) -> Path | None:
    """What is replaced may have been kept by hand. Unless `data` holds it all, it is set aside."""
    check_destination(path)
    old, aside = path.read_bytes() if path.is_file() else b"", None
    if not (data.startswith(old) or old.endswith(AS_EXPORTED)):
        names = (path.with_suffix(f".old{n or ''}{path.suffix}") for n in count())
        aside = next(name for name in names if not name.exists())
        with replacing(aside) as file:
            file.write(old)
    with replacing(path) as file:
        file.write(data)
    return aside


def write_folder(folder: Path, files: Mapping[str, str]) -> None:
    if folder.exists() and not folder.is_dir():
        raise Refusal(f"{folder} is a file, and the notes need a folder.", "Choose another path.")
    folder.mkdir(exist_ok=True)
    for name in files:
        check_destination(folder / name)
    for name, text in files.items():
        write_text(folder / name, text)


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
