"""Users' text: what may be stored, and how two spellings are compared."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ledger.model.errors import Refusal

LONGEST_NAME = 200
LONGEST_TEXT = 5_000

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Only Latin-style accents are dropped: in many other scripts a mark is a different letter.
_IGNORED = re.compile("[\u0300-\u036f\u200b\u200e\u200f\u00ad\ufeff]")
# Unicode's default ignorables. Joiners and variation selectors can matter, and the rest never do.
_BLANK = (
    "\u00ad\u034f\u115f\u1160\u17b4\u17b5\u180e\u200b\u2060-\u2065\u206a-\u206f\u2800\u3164"
    "\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
)
_UNSEEN = f"{_BLANK}\u061c\u180b-\u180f\u200c-\u200f\u202a-\u202e\u2066-\u2069\ufe00-\ufe0f"
_UNSEEN += "\U000e0000-\U000e0fff"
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
    name = name if name.isascii() else " ".join(re.sub(f"[{_BLANK}]", "", name).split())
    if not comparable(as_seen(name)) or re.fullmatch(r"@\d+", name):
        raise Refusal(
            f'The {what} "{name}" could not be looked up: it is invisible, or an event number.',
            "Choose one with a letter in it.",
        )
    return name


def as_seen(text: str) -> str:
    """Without the characters that take no room."""
    return text if text.isascii() else " ".join(re.sub(f"[{_UNSEEN}]", "", text).split())


def person(name: str) -> str:
    """Letter case does not tell two people apart, but an accent does."""
    return unicodedata.normalize("NFKC", as_seen(name)).casefold()


def same_person(one: str, other: str) -> bool:
    return person(one) == person(other) != ""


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
