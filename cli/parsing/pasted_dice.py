"""A chat bot's line. The throw is cut out first, since a comment or nickname is not notation."""

import re

from ledger.model.dice import SIDES
from ledger.model.errors import Refusal

HOW = "Give each die's face, as in 3,5 or 35."

_DICE = r"(?<![a-z0-9])([0-9]{0,9})d([0-9]{1,9}|f\b|%)"
_RULES = r"([a-z<>=!0-9]{0,40})"
_SHOWN = re.compile(rf"{_DICE}{_RULES}\s*\(([0-9,\s!>-]*)\)")
_ADDED_UNSHOWN = re.compile(rf"\+ ?{_DICE}[a-z<>=!0-9]{{0,40}}+(?!\s*\([0-9])")
# Dice Maiden spaces its rules, so the d1 of `4d6 d1` drops a die and is not one.
_REQUESTED = re.compile(rf"{_DICE}((?: ?[a-z!]{{1,3}}+[<>=]?[0-9]{{0,9}}){{0,9}})")
_LIST = re.compile(r"\[([0-9,\s]*)\]")
_ROLL = re.compile(r"roll:\s*(?=\[[0-9,\s]*\])")
_AVRAE_LOSES_HIGHEST = re.compile(r"k[l<0-9]|p[h>0-9]")
_MAIDEN_LOSES_HIGHEST = re.compile(r"(?<![a-z])(k[lm]|l|dh|ph|dis)(?![a-z])")
# Dice Maiden has an alias for each of some fifty games. These only throw that many d6.
_POOL_ALIAS = re.compile(
    r"\b(?:(?:fitd|sr|sil|ww|bnw|snm|alien)([1-9][0-9]?)"
    r"|([1-9][0-9]?)(?:yz|hsn|wh[2-6]|lf[2-5][lf]?))\b"
)
_ALIAS_LOSES_HIGHEST = re.compile(r"\b(?:fitd0|ww[0-9]*c[1-9])\b|^[\s\[]*-d6\b")
_SUM = re.compile(r"[(\[]\s*([0-9~]+(?:\s*\+\s*[0-9~]+)*)\s*[)\]]")


def pasted_faces(text: str) -> list[int]:
    """`text` is in lower case, with no markup but strikes. Empty if it is no bot's line at all."""
    if _ROLL.search(text):
        faces, terms = _dice_maiden(text)
    elif _SHOWN.search(text.replace("~~", "")):
        faces, terms = _avrae(text.replace("~~", ""))
    else:
        head, bracket, tail = _sums_as_lists(text).partition("[")
        request = head.rpartition("request:")[2] if "request:" in head else head.rpartition(":")[2]
        terms = _requested(request + bracket + tail)
        if "request:" in head and not terms:
            raise _not_known_as_d6(request)
        faces = _listed(bracket + tail, _asked(terms))
    asked = _asked(terms)
    if not faces and (terms or re.search(r"total|result|roll|=", text)):
        raise Refusal("That gives a total or a request, but not the dice's faces.", HOW)
    if asked and len(faces) != asked:
        raise Refusal(
            f"The line asks for {asked} dice but shows {len(faces)}: "
            "some were rolled again, exploded or cut off.",
            HOW,
        )
    return faces


def faces_in(text: str) -> list[int]:
    return [int(run[:9]) for run in re.findall("[0-9]+", text)]


def _avrae(text: str) -> tuple[list[int], list[re.Match[str]]]:
    """`comment: 2d6kh1 (5, 2) [annotation] + 1`, between a nickname and a total."""
    text = re.sub(r"\[[^\[\]]*\]", "", text)
    parts = re.split(r"\n|total: ?-?[0-9]+|= ?-?[0-9]+", text)
    # The die emoji ends the nickname, and a colon ends the comment.
    lines = [line.rpartition("🎲")[2] for line in parts]
    throws = []
    for line in lines:
        if shown := list(_SHOWN.finditer(line)):
            comment = line[: line.rfind(":", 0, shown[-1].start()) + 1]
            throws += [line.removeprefix(comment)] * max(1, comment.count("result:"))
    if len(throws) > 1:
        raise _several_throws()
    throw = "".join(throws)
    terms = list(_SHOWN.finditer(throw))
    _check_sides(terms)
    rules = [term[3] for term in terms] + re.findall(r"\)([kp][a-z<>0-9]*)", throw)
    if any(map(_AVRAE_LOSES_HIGHEST.search, rules)):
        raise _keeps_lowest()
    # A face that the bot changed reads `1 -> 2`.
    if any("->" in term[4] for term in terms):
        raise Refusal("The bot changed some of those dice after they were thrown.", HOW)
    faces = [face for term in terms for face in faces_in(term[4])]
    return faces, [*terms, *_ADDED_UNSHOWN.finditer(throw)]


def _dice_maiden(text: str) -> tuple[list[int], list[re.Match[str]]]:
    """The request comes before the roll, or in an older version after the result."""
    before, after = _ROLL.split(text, maxsplit=1)
    after = re.sub(r"reason:.*?(?=request:|$)", "", after, flags=re.MULTILINE)
    if _ROLL.search(after):
        raise _several_throws()
    side = before if "request:" in before else after
    request = side.rpartition("request:")[2] if "request:" in side else ""
    terms = _requested(request.partition("\n")[0])
    if request.strip() and not terms:
        raise _not_known_as_d6(request)
    return _listed(re.split("=|result:|request:", after)[0], _asked(terms)), terms


def _sums_as_lists(text: str) -> str:
    """Other bots join the faces with plus signs: `2d6 = (3+5) = 8`."""
    if _LIST.search(text):
        return text

    def as_list(found: re.Match[str]) -> str:
        # With no dice asked for, a number by itself may be a total.
        if "+" not in found[1] and not _REQUESTED.search(text[: found.start()]):
            return found[0]
        return str(faces_in(found[1]))

    return _SUM.sub(as_list, text)


def _requested(request: str) -> list[re.Match[str]]:
    # A label is in brackets, and a comment follows a lone "!".
    request = re.sub(r"^[\s\[]*\((?![0-9\s]*d[0-9])[^()]*\)|\s!.*", "", request)
    if _ALIAS_LOSES_HIGHEST.search(request):
        raise _keeps_lowest()
    request = _POOL_ALIAS.sub(lambda alias: f"{alias[1] or alias[2]}d6", request)
    terms = list(_REQUESTED.finditer(request))
    if len(terms) > 1 and ";" in request[terms[0].end() : terms[-1].start()]:
        raise _several_throws()
    _check_sides(terms)
    if any(_MAIDEN_LOSES_HIGHEST.search(term[3]) for term in terms):
        raise _keeps_lowest()
    return terms


def _check_sides(terms: list[re.Match[str]]) -> None:
    for term in terms:
        if term[2] != str(SIDES):
            raise Refusal(
                f"Those are d{term[2]}, and both games use only d6.", "Roll six-sided dice."
            )


def _asked(terms: list[re.Match[str]]) -> int:
    _check_sides(terms)
    return sum(int(term[1] or 1) for term in terms)


def _listed(text: str, asked: int) -> list[int]:
    """Dropped dice are repeated in a second, struck list. A copy may have lost the strike marks."""
    lists = [faces_in(found) for found in _LIST.findall(re.sub("~~[^~]*~~", "", text))]
    if len(lists) > 1 and len(lists[0]) == asked:
        repeated = [face for later in lists[1:] for face in later]
        if all(repeated.count(face) <= lists[0].count(face) for face in set(repeated)):
            return lists[0]
    if len(lists) > 1 and not asked:
        raise Refusal(
            "That holds several lists of dice, and does not say how many were rolled.", HOW
        )
    return [face for faces in lists for face in faces]


def _several_throws() -> Refusal:
    return Refusal("That holds two throws or more.", "Paste only the one that counts.")


def _not_known_as_d6(request: str) -> Refusal:
    asked = request.partition("\n")[0].strip()[:40]
    return Refusal(
        f'"{asked}" is not known to be a plain throw of d6.', f"Ask for 3d6 or the like. {HOW}"
    )


def _keeps_lowest() -> Refusal:
    return Refusal("That throw can drop its highest die, and neither game keeps the lowest.", HOW)
