"""Dice as people type them, or as they paste them from a chat bot."""

import re
import unicodedata

from cli.parsing.pasted_dice import HOW, faces_in, pasted_faces
from ledger.model.dice import MOST_DICE, Dice, entered
from ledger.model.errors import Refusal

LONGEST = 8 * MOST_DICE

_PIPS = str.maketrans({pip: f" {face} " for face, pip in enumerate("⚀⚁⚂⚃⚄⚅", 1)})
_NONE = ("", "none", "no dice", "-", "–", "—", "[]")
_TYPED = re.compile(r"[\[({]?[0-9,;/&+.\s-]*[\])}]?")


def read_dice(typed: str) -> Dice:
    if len(typed) > LONGEST:
        raise Refusal("That is too long to be dice.", f"A throw has at most {MOST_DICE:,}.")
    text = unicodedata.normalize("NFKC", typed).translate(_PIPS).strip().lower()
    if text in _NONE:
        return entered(())
    plain = re.sub(r"[*_`\\]|\band\b", " ", text).strip()
    if _TYPED.fullmatch(plain):
        return entered(_typed_faces(typed, plain))
    faces = pasted_faces(re.sub(r"[*_`\\]", "", text))
    if not faces:
        raise _not_dice(typed)
    return entered(faces)


def _typed_faces(typed: str, text: str) -> list[int]:
    runs = re.findall("[0-9]+", text)
    negative = re.search(r"(^|[^0-9\s]|[0-9]\s+)\s*-[0-9]", text)
    if not runs or negative or re.search(r"\.[0-9]", text):
        raise _not_dice(typed)
    if len(runs) == 1 and text[0] not in "[({":
        return [int(digit) for digit in runs[0]]
    return faces_in(text)


def _not_dice(typed: str) -> Refusal:
    return Refusal(f'"{typed[:60]}" cannot be read as dice.', HOW)
