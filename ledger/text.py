"""Users' text: what may be stored, and how two spellings are compared."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ledger.errors import Refusal

LONGEST_NAME = 200
LONGEST_TEXT = 5_000

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Only Latin-style accents are dropped: in many other scripts a mark is a different letter.
_IGNORED = re.compile("[\u0300-\u036f\u200b\u200e\u200f\u00ad\ufeff]")
_PLAIN = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"', "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i"}
    | {"æ": "ae", "œ": "oe", "þ": "th", "–": "-", "—": "-"}
)


def tidy(text: str, what: str, longest: int = LONGEST_TEXT) -> str:
    """One line of printable text, possibly empty."""
    text = " ".join(text.split())
    if len(text) > longest:
        raise Refusal(
            f"The {what} is {len(text):,} characters long.", f"Shorten it to {longest:,} or fewer."
        )
    if found := _UNPRINTABLE.search(text):
        raise Refusal(
            f"The {what} holds U+{ord(found[0]):04X}, which is a control character or not text.",
            "Type it again without that character.",
        )
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def required(text: str, what: str, longest: int = LONGEST_TEXT) -> str:
    text = tidy(text, what, longest)
    if not text:
        raise Refusal(f"The {what} is empty.", "Give it a word or more.")
    return text


def as_name(text: str, what: str = "name") -> str:
    """Text that can later be found again by typing it."""
    name = required(text, what, LONGEST_NAME)
    if not comparable(name) or re.fullmatch(r"@\d+", name):
        raise Refusal(
            f'The {what} "{name}" could not be looked up: it is invisible, or an event number.',
            "Choose one with a letter in it.",
        )
    return name


@lru_cache(maxsize=8192)
def comparable(text: str) -> str:
    """The form in which letter case, accents and the style of quotes no longer matter."""
    if not text.isascii():
        text = _IGNORED.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_PLAIN)
    return " ".join(text.lower().split())


def count(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def dice_count(number: int) -> str:
    return count(number, "die", "dice") if number else "no dice"


def series(items: Iterable[str], word: str = "and", most: int = 12) -> str:
    """Words joined as in a sentence, cut short where nobody would read on."""
    words = list(items)
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} more"]
    return f"{', '.join(words[:-1])} {word} {words[-1]}" if len(words) > 1 else "".join(words)


def numbers(items: Iterable[int], most: int = 12) -> str:
    return series((f"@{number}" for number in items), most=most)
