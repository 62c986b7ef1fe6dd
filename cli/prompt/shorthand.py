"""`ines swam the millrace +rope 4: 5 2`: the prompt's short spelling of a throw's flags."""

import re

from cli.parsing.words import Word
from ledger.errors import Refusal
from ledger.replay.state import Character, Table
from ledger.text import comparable

_WHOLE_POOL = {"all": "--all", "none": "--unaided"}
_SPELLED_OUT = ("--target", "--dice", "--highest")
_PROSE = ("--result", "--moment")


def is_flag(word: Word) -> bool:
    return not word.quoted and bool(re.fullmatch("--[a-z][a-z-]*|-y", word.text))


def expand(command: str, words: list[Word], table: Table) -> tuple[list[Word], bool]:
    """The words with their shorthand as flags, and whether a colon settled who rolls."""
    if command not in ("roll", "challenge"):
        return words, False
    words = [part for word in words for part in _colon_apart(word)]
    flags = [flag for word in words if _is_plus(word) for flag in _plus(command, word, table)]
    words = [word for word in words if not _is_plus(word)]
    if not any(is_flag(word) and word.text in _SPELLED_OUT for word in words):
        prose = (i for i, word in enumerate(words) if is_flag(word) and word.text in _PROSE)
        for index in reversed(range(next(prose, len(words)))):
            if found := _colon(command, words[index:]):
                return [*words[:index], *found, *flags], True
    return [*words, *flags], False


def names_a_skill(words: list[Word], character: Character) -> bool:
    """That makes a challenge of a line for someone who plays both games."""
    held = [each.text for each in character.defining.values()]
    return any(
        any(name in comparable(skill) for skill in character.skills)
        and not any(name in comparable(text) for text in (*held, *_WHOLE_POOL))
        for name in (comparable(word.text[1:].rstrip(":")) for word in words if _is_plus(word))
    )


def _colon(command: str, words: list[Word]) -> list[Word] | None:
    """If the first word is `4:`, or ends the action with a colon, and only dice follow it."""
    first = words[0]
    found = None if first.quoted else re.fullmatch(r"([0-9]):([0-9,]*)|(.*):", first.text)
    if found is None or (found[1] and command != "roll"):
        return None
    end = next((index for index, word in enumerate(words) if is_flag(word)), len(words))
    faces = " ".join([found[2] or "", *(word.text for word in words[1:end])]).strip()
    if not re.fullmatch(r"[0-9,\s\[\]]*", faces):
        return None
    action = [Word(found[3], first.start)] if found[3] else []
    target = _flag("--target", found[1]) if found[1] else []
    return [*action, *target, *(_flag("--dice", faces) if faces else []), *words[end:]]


def _colon_apart(word: Word) -> list[Word]:
    if _is_plus(word) and word.text.endswith(":"):
        return [Word(word.text[:-1], word.start), Word(":", word.start)]
    return [word]


def _is_plus(word: Word) -> bool:
    """`+1 sword` is prose."""
    return not word.quoted and bool(re.match(r"\+(@[0-9]|[^\W\d_])", word.text))


def _plus(command: str, word: Word, table: Table) -> list[Word]:
    name = word.text[1:]
    if command == "roll":
        whole = _WHOLE_POOL.get(name.lower())
        return [Word(whole, word.start)] if whole else _flag("--using", name)
    skill = any(
        comparable(name) in comparable(skill) for each in table.party for skill in each.skills
    )
    helper = name.startswith("@") or any(comparable(name) in each for each in table.names)
    if skill == helper:
        fits = "both a skill and a character" if skill else "no skill and no character"
        raise Refusal(f'"{name}" fits {fits}.', "Type more of it, or use --skill or --helper.")
    return _flag("--skill" if skill else "--helper", name)


def _flag(flag: str, value: str) -> list[Word]:
    return [Word(flag, 0), Word(value, 0, quoted=True)]
