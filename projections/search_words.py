"""A search as it is typed into a page: words, each of which must be found, in any order."""

import re

from ledger.model.text import comparable

_AROUND_A_WORD = "\"'()[],.:;!?"
_NUMBER = re.compile(r"@?[0-9]+")


def search_words(typed: str) -> tuple[str, ...]:
    words = (each.strip(_AROUND_A_WORD) or each for each in comparable(typed).split())
    return tuple(dict.fromkeys(words))


def has_word(text: str, word: str) -> bool:
    """Both are `comparable`. Part of a word will do, but 26 is not found in 126."""
    if word not in text:
        return False
    if _NUMBER.fullmatch(word):
        return bool(re.search(f"(?<![0-9]){word}(?![0-9])", text))
    return True
