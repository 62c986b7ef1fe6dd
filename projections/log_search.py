"""Searching the log: by words in any order, and by names that characters no longer have."""

import re

from ledger.model.text import comparable
from ledger.play.party.events import CharacterJoined, SheetEdited, cast_of
from ledger.replay.history import History

_AROUND_A_WORD = "\"'()[],.:;!?"
_NUMBER = re.compile(r"@?[0-9]+")


def search_words(typed: str) -> tuple[str, ...]:
    words = (each.strip(_AROUND_A_WORD) or each for each in comparable(typed).split())
    return tuple(dict.fromkeys(words))


class WordSearch:
    def __init__(self, history: History, words: tuple[str, ...]) -> None:
        self._history = history
        self._renamed = {word: once_called(history, word) for word in words}

    def finds(self, number: int, shown: str) -> bool:
        """Is each word in what is shown of this event, or once a name of someone in it?"""
        text = comparable(shown)
        return all(
            _has_word(text, word) or self._is_about(number, renamed)
            for word, renamed in self._renamed.items()
        )

    def _is_about(self, number: int, characters: set[int]) -> bool:
        if not characters:
            return False
        entry = self._history.current(self._history.entry(number))
        return not characters.isdisjoint(cast_of(entry))


def once_called(history: History, search: str) -> set[int]:
    """The characters who had such a name, before an edit or a correction changed it."""
    table, found = history.table, set()
    for number, character in table.characters.items():
        names = list(character.former_names)
        namings = [number, *(n for n in table.replaced if n in table.corrections)]
        for naming in filter(table.corrections.__contains__, namings):
            for version in history.versions(history.entry(naming)):
                event = version.event
                if isinstance(event, CharacterJoined | SheetEdited) and number in cast_of(version):
                    names.append(event.name or "")
        if any(search in comparable(name) for name in names):
            found.add(number)
    return found


def _has_word(text: str, word: str) -> bool:
    """Both are `comparable`. Part of a word will do, but 26 is not found in 126."""
    if word not in text:
        return False
    if _NUMBER.fullmatch(word):
        return bool(re.search(f"(?<![0-9]){word}(?![0-9])", text))
    return True
