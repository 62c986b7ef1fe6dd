"""Reading a text file however it was saved, or saying why it cannot be read."""

import re
import sys
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ledger.model.errors import Refusal
from ledger.model.text import series

LARGEST_FILE = 50 * 2**20

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_SAVE_AGAIN = "Save it as UTF-8, or name its encoding with --encoding."


class Decoded(NamedTuple):
    text: str
    doubt: str = ""
    """How it was read, if its bytes could also have meant other letters."""


def read_bytes(path: Path) -> bytes:
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(LARGEST_FILE + 1)
        elif path.stat().st_size > LARGEST_FILE:
            raise _too_large(path)
        else:
            with path.open("rb") as file:
                data = file.read(LARGEST_FILE + 1)
    except FileNotFoundError:
        raise Refusal(f"There is no file {path}.", "Check its name and folder.") from None
    if len(data) > LARGEST_FILE:
        raise _too_large(path)
    return data


def decode(data: bytes, name: str, encoding: str | None = None) -> Decoded:
    codec = encoding or _detected(data)
    if not codec:
        raise _not_text(name)
    try:
        text = data.decode(codec).removeprefix("\ufeff").removesuffix("\x1a")
    except LookupError:
        raise Refusal(f'There is no encoding "{encoding}".', "Try cp1251 or mac-roman.") from None
    except UnicodeError as error:
        line = len(data[: getattr(error, "start", 0) + 1].splitlines())
        raise Refusal(f"{name}, line {line}, is not valid {codec}.", _SAVE_AGAIN) from None
    if "\0" in text:
        raise _not_text(name)
    if encoding or codec != "cp1252" or text.isascii():
        return Decoded(text)
    found = islice(re.finditer(r"\w{0,20}[^\x00-\x7f]\w{0,20}", text), 200)
    words = sorted(dict.fromkeys(word[0] for word in found), key=lambda word: not word.isalpha())
    examples = series(f'"{word}"' for word in words[:5])
    return Decoded(text, f"{name} was read as Windows-1252, which gives {examples}.")


def _detected(data: bytes) -> str | None:
    import chardet

    # Left to guess freely among the old code pages, chardet misreads short Western files.
    return chardet.detect(
        data.removesuffix(b"\x1a"),  # Old DOS tools end a file with Ctrl-Z.
        include_encodings=(*_UNICODE, "cp1252"),
        max_bytes=LARGEST_FILE,
        compat_names=False,
    )["encoding"]


def _not_text(name: str) -> Refusal:
    return Refusal(f"{name} is not a text file.", _SAVE_AGAIN)


def _too_large(path: Path) -> Refusal:
    return Refusal(f"{path} is larger than {LARGEST_FILE // 2**20} MB.", "Split it into several.")
