"""Where dice end in a line, whether typed or pasted. What they show is for `read_dice` to say.

The patterns have no groups, so that a longer one can hold them twice. They ignore letter case.
"""

import re

from cli.parsing.words import Word
from cli.short_lines.phrases import masked

_MARKUP = r"[*_`~\\]*+"
_GAP = r"[\s*_`~\\]*+"

_FACE = r"[\d⚀-⚅]"
_BETWEEN_FACES = r"(?:[-/]|[,;，]? ?(?:and |& )?)"
_IN_BRACKETS = rf"[(\[]{_GAP}[0-9][-0-9,;+!>\s*_`~\\]*+[)\]]"
TYPED = rf"{_MARKUP}(?:{_FACE}(?:{_BETWEEN_FACES}{_FACE})*|{_IN_BRACKETS}){_MARKUP}"
"""`3 4`, `3 and 4` or `[3, 4]`. In `3 +1` only the 3 is a die."""

_NOTATION = r"(?<![a-z0-9])[0-9]*+d[0-9][a-z0-9<>=!]*+"
_SHOWN = rf"{_GAP}{_IN_BRACKETS}(?!{_GAP}:)"  # `Room D4 (2):` is a comment.
_THROW = rf"(?:{_NOTATION}(?:{_GAP}=)?|roll{_GAP}:|=){_SHOWN}"
_ADDED = rf"[-+]{_GAP}(?:{_NOTATION}|[0-9]++)"
_ANNOTATION = r"\[[^\[\]]*+\]"
_MORE = rf"(?:{_GAP}(?:{_ADDED}|\+?{_SHOWN}|{_ANNOTATION}))*+"
_VERDICT = r"(?:critical|partial|success(?:es)?|failures?)\b"
_SUM = r"-?[0-9]++"
_EQUALS = rf"={_GAP}(?:{_SUM}|{_VERDICT})(?:{_GAP}{_VERDICT})*+"
_TOTAL = rf"{_GAP}(?:(?:total|result){_GAP}:{_GAP}{_SUM}|{_EQUALS})"
_REASON = rf"reason{_GAP}: ?(?:`[^`]*`|[^,]*)"
_REQUEST = rf"request{_GAP}:{_GAP}(?:{_ANNOTATION}|\S+)"
_FOOTNOTES = rf"(?:{_GAP}(?:\((?:die|dice):[^()]*\)|{_REQUEST}|{_REASON})){{0,3}}{_MARKUP}"
# A nickname or a comment can be any words, but those after a typed face are narration.
_NICKNAME = r"(?![(\[]?[0-9]+\b).{0,300}?"
_LABEL = rf"(?:result{_GAP}:|\*\*:|🎲|request{_GAP}:.{{0,99}}?){_GAP}"
_BOTS_LINES = (
    rf"{_MARKUP}{_THROW}{_MORE}(?:{_TOTAL})?+",  # 2d6 (3, 5)
    rf"{_IN_BRACKETS}{_TOTAL}",  # (3+5) = 8
    rf"{_NICKNAME}{_THROW}{_MORE}{_TOTAL}",  # Ada Roll: [3, 5] Result: 8
    rf"{_NICKNAME}{_LABEL}{_THROW}{_MORE}",  # Result: 2d6 (3, 5)
)
PASTED = rf"(?>{'|'.join(_BOTS_LINES)}){_FOOTNOTES}"
"""With words before its dice, it needs a bot's total or label: `takes 1d6 (3)` is prose."""


def are_typed_dice(words: list[Word]) -> bool:
    """Bare numbers are, even those that no die shows, so that they are refused as dice."""
    if re.fullmatch(r"[0-9,\s\[\]]*", " ".join(word.text for word in words)):
        return True
    # `2d6 = 8` shows no faces, and is to be refused likewise.
    dice = rf"{TYPED}[.!]*|{_NOTATION}[\s=0-9]*"
    return bool(re.fullmatch(dice, masked(words), re.IGNORECASE))


def paste_length(words: list[Word]) -> int:
    """How many of the first words are a bot's line."""
    spaced = [word._replace(glued=False) for word in words]
    found = re.match(PASTED, masked(spaced), re.IGNORECASE)
    return len(found[0].split()) if found else 0
