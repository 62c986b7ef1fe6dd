"""What all our pictures share: colours, the words for each mark, and room for text."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wcwidth import wcwidth

from ledger.model.outcomes import DeathOutcome

COLOURS = {
    **{"paper": "#faf6ec", "card": "#f2ebda", "ink": "#26211a", "soft": "#655b4c"},
    **{"rule": "#d6cbb4", "accent": "#8a5a00", "death": "#962b22", "life": "#2c6843"},
    **{"f0": "#dba531", "f1": "#6aa6cf", "f2": "#6fb08b", "f3": "#d9865c"},
    **{"f4": "#b596c9", "f5": "#c9c267", "f6": "#d98ea5", "f7": "#ddd8cc"},
}
"""A picture spells these out, since only browsers know CSS variables. A page's theme finds each by
its value, so no two may be equal."""

TYPEFACES = "'Libertinus Serif', Palatino, Georgia, 'Noto Serif', serif"
"""The first comes with typst, so a machine with no fonts can still make a book or a PNG."""

COLUMN = 0.54
"""The width of a letter, in ems. It is that of the widest typeface that a viewer may choose."""

DEATH_KEY = {
    DeathOutcome.GAIN: "death, gaining a die",
    DeathOutcome.TIE: "death, keeping the same dice",
    DeathOutcome.LOSE: "death, losing a die",
    "unreborn": "death, with no rebirth",
}


class KeyEntry(NamedTuple):
    mark: str
    """As the template's `mark` knows it."""
    words: str


NUMBERED = KeyEntry("numbered", "a life, by its number")
"""For where a life is too short to hold the word "Life"."""


class Placed(NamedTuple):
    x: float
    row: int
    entry: KeyEntry


def clip(text: str, columns: int) -> str:
    """SVG text does not wrap, and a wide character takes two columns."""
    used = 0
    for index, letter in enumerate(text):
        used += max(wcwidth(letter), 0)
        if used > columns:
            return text[:index].rstrip() + "…"
    return text


def fitted(text: str, width: float, size: float) -> str:
    return clip(text, int(width / (size * COLUMN)))


def in_rows(key: Iterable[KeyEntry], width: float, size: float) -> Iterator[Placed]:
    """A key's entries, wrapped like the words of a paragraph."""
    x, row = 0.0, 0
    for entry in key:
        needed = size * (2.2 + COLUMN * len(entry.words))
        if x and x + needed > width:
            x, row = 0.0, row + 1
        yield Placed(round(x, 1), row, entry)
        x += needed
