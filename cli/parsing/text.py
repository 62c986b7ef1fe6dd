"""Reading a text file however it was saved, or saying why it cannot be read."""

import codecs
import re
import sys
from pathlib import Path

from ledger.errors import Refusal

LARGEST_FILE = 50 * 2**20

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAVE_AGAIN = "Save it as UTF-8, or name its encoding with --encoding."
# Western text has no runs of accented letters, and no signs or accented capitals inside words.
_NOT_WESTERN = re.compile(
    "[À-ÿ]{4}|[a-z][ŽŠŒŸÀ-Þ][a-z]|[A-Za-z][ƒ†‡ˆ‰‹›˜¢£¤¥¦§¨¬¯±³µ¶¸¹¼½¾][A-Za-z]"
)
_MOJIBAKE = re.compile("Ã[\x80-\xbf]|â€[™œ˜“”\x9d]")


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


def read_text(path: Path, encoding: str | None = None) -> str:
    return decode(read_bytes(path), path.name, encoding)


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    named = encoding or next((codec for bom, codec in _BOMS if data.startswith(bom)), None)
    try:
        text = data.decode(named or _utf16_without_mark(data) or "utf-8")
    except LookupError:
        raise Refusal(f'There is no encoding "{encoding}".', "Try cp1251 or mac-roman.") from None
    except UnicodeError as error:
        if named or b"\0" in data:
            what = f"valid {named}" if named else "a text file"
            raise Refusal(f"{name} is not {what}.", _SAVE_AGAIN) from error
        text = _windows_1252(data, name)
    if "\0" in text:
        raise Refusal(f"{name} is not a text file.", _SAVE_AGAIN)
    if not encoding and (garbled := _MOJIBAKE.search(text)):
        raise Refusal(
            f'{name}, line {_line(text, garbled)}: "{garbled[0]}" is UTF-8 that was read as '
            "Windows-1252, so the file's encodings are mixed.",
            "Mend those letters, or add --encoding utf-8 if they are meant.",
        )
    # Old DOS tools end a file with Ctrl-Z.
    return text.removeprefix("\ufeff").removesuffix("\x1a")


def _too_large(path: Path) -> Refusal:
    return Refusal(f"{path} is larger than {LARGEST_FILE // 2**20} MB.", "Split it into several.")


def _utf16_without_mark(data: bytes) -> str | None:
    """Commands and headers are ASCII, so in UTF-16 every other byte of them is zero."""
    even, odd = data[0:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) * 6 > min(len(data), 2000) and min(even, odd) * 4 < max(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _windows_1252(data: bytes, name: str) -> str:
    text = data.decode("cp1252", errors="replace")
    odd = _NOT_WESTERN.search(text) or re.search("\ufffd", text)
    if odd is None:
        return text
    from charset_normalizer import from_bytes

    guess = from_bytes(data[: 2**20]).best()
    hint = f" It may be {guess.encoding}." if guess and guess.encoding != "cp1252" else ""
    raise Refusal(
        f"{name} is not UTF-8, and as Windows-1252 its line {_line(text, odd)} "
        f'holds "{odd[0]}".{hint}',
        _SAVE_AGAIN,
    )


def _line(text: str, found: re.Match[str]) -> int:
    return len(re.findall(r"\r\n?|\n", text[: found.start()])) + 1
