"""Dice as people type them, or as they paste them from a chat bot."""

import re
import unicodedata

from ledger.dice import MOST_DICE, SIDES, Dice, entered
from ledger.errors import Refusal

LONGEST = 8 * MOST_DICE

_HOW = "Give each die's face, as in 3,5 or 35."
_PIPS = str.maketrans({pip: f" {face} " for face, pip in enumerate("⚀⚁⚂⚃⚄⚅", 1)})
_NONE = ("", "none", "no dice", "-", "–", "—", "[]")
_TYPED = re.compile(r"[\[({]?[0-9,;/&+.\s-]*[\])}]?")
_NOTATION = re.compile(r"(?<![a-z0-9])([0-9]{0,9})d([0-9]{1,9}|f\b|%)([a-z<>=!0-9]{0,40})")
_GROUP = re.compile(r"\s*\(([0-9,\s]*)\)")
_LIST = re.compile(r"\[([0-9,\s]*)\]")


def read_dice(typed: str) -> Dice:
    if len(typed) > LONGEST:
        raise Refusal("That is too long to be dice.", f"A throw has at most {MOST_DICE:,}.")
    text = unicodedata.normalize("NFKC", typed).translate(_PIPS).strip().lower()
    if text in _NONE:
        return entered(())
    plain = re.sub(r"[*_`\\]|\band\b", " ", text).strip()
    if _TYPED.fullmatch(plain):
        return entered(_typed_faces(typed, plain))
    return entered(_pasted_faces(typed, re.sub(r"[*_`\\]", "", text)))


def _typed_faces(typed: str, text: str) -> list[int]:
    runs = re.findall("[0-9]+", text)
    negative = re.search(r"(^|[^0-9\s]|[0-9]\s+)\s*-[0-9]", text)
    if not runs or negative or re.search(r"\.[0-9]", text):
        raise _not_dice(typed)
    if len(runs) == 1 and text[0] not in "[({":
        return [int(digit) for digit in runs[0]]
    return _faces(text)


def _faces(text: str) -> list[int]:
    return [int(run[:9]) for run in re.findall("[0-9]+", text)]


def _pasted_faces(typed: str, text: str) -> list[int]:
    if "roll:" in text:
        request, _, rolled = text.partition("roll:")
        terms = list(_NOTATION.finditer(request.rpartition("request:")[2]))
        faces = _dice_maiden(rolled.partition("=")[0].partition("reason:")[0], _asked(terms))
    else:
        text = text.replace("~~", "").rpartition("result:")[2]
        terms = list(_NOTATION.finditer(text))
        groups = [_GROUP.match(text, term.end()) for term in terms]
        faces = [face for group in groups if group for face in _faces(group[1])]
        if not any(groups):
            faces = _dice_maiden(text, _asked(terms)) if terms or _LIST.search(text) else []
    asked = _asked(terms)
    if not faces:
        if terms or re.search(r"total|result|roll|=", text):
            raise Refusal("That gives a total or a request, but not the dice's faces.", _HOW)
        raise _not_dice(typed)
    if asked and len(faces) != asked:
        raise Refusal(
            f"The line asks for {asked} dice but shows {len(faces)}: "
            "some were rolled again, exploded or cut off.",
            _HOW,
        )
    return faces


def _asked(terms: list[re.Match[str]]) -> int:
    for term in terms:
        if term[2] != str(SIDES):
            raise Refusal(
                f"Those are d{term[2]}, and both games use only d6.", "Roll six-sided dice."
            )
    return sum(int(term[1] or 1) for term in terms)


def _dice_maiden(text: str, asked: int) -> list[int]:
    """Dropped dice are repeated in a second, struck list. A copy may have lost the strike marks."""
    lists = [_faces(found) for found in _LIST.findall(re.sub("~~[^~]*~~", "", text))]
    if len(lists) > 1 and len(lists[0]) == asked:
        repeated = [face for later in lists[1:] for face in later]
        if all(repeated.count(face) <= lists[0].count(face) for face in set(repeated)):
            return lists[0]
    if len(lists) > 1 and not asked:
        raise Refusal(
            "That holds several lists of dice, and does not say how many were rolled.", _HOW
        )
    return [face for faces in lists for face in faces]


def _not_dice(typed: str) -> Refusal:
    return Refusal(f'"{typed[:60]}" cannot be read as dice.', _HOW)
