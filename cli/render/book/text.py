"""Text for a page: it keeps its direction, fits the width, and has a printer's quotes."""

import re
from unicodedata import bidirectional, category

from cli.render.direction import in_reading_order
from cli.render.lines import printable

_ISOLATED = "\u2067{}\u2069"
_LONG_WORD = re.compile(r"\S{25,}")
_MAY_BREAK = "\u200b"
_OPENING_QUOTE = re.compile(r"""(?<![^\s(\[“])["'](?=\S)""")
_OPENING = {'"': "“", "'": "‘"}
_CLOSING = str.maketrans("\"'", "”’")


def for_a_page(text: str) -> str:
    text = _LONG_WORD.sub(lambda word: _breakable(word[0]), _curled(printable(text)))
    if text.isascii():
        return text
    return _ISOLATED.format(text) if _reads_right_to_left(text) else in_reading_order(text)


def _curled(text: str) -> str:
    return _OPENING_QUOTE.sub(lambda quote: _OPENING[quote[0]], text).translate(_CLOSING)


def _reads_right_to_left(text: str) -> bool:
    """An English sentence may begin with an Arabic name, so its first letter is not enough."""
    letters = [way != "L" for way in map(bidirectional, text) if way in ("L", "R", "AL")]
    return bool(letters) and letters[0] and sum(letters) > len(letters) * 3 / 4


def _breakable(word: str) -> str:
    """Or it would run off the page. Scripts without spaces have their own rules for breaking."""
    if any(category(each) == "Lo" for each in word):
        return word
    return re.sub(r"[!-~\w]{8}(?=[!-~\w])", lambda piece: piece[0] + _MAY_BREAK, word)
