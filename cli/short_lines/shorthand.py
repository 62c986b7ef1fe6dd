"""`ines swam the millrace +rope 4: 5 2`: the short spelling of a throw's flags."""

import re

from cli.parsing.words import Word
from cli.shell.registry import marks, shape
from cli.short_lines.phrases import flag_words, is_flag
from cli.terminal.options import Takes
from ledger.model.errors import Refusal
from ledger.model.names import event_number, nearest, no_fit
from ledger.model.state import Character, Table
from ledger.model.text import comparable

_WHOLE_POOL = {"all": "--all", "none": "--unaided"}
_NO_GEAR = ("nogear", "no-gear")
SPELLED_OUT = ("--target", "--dice", "--highest")


def expand(command: str, words: list[Word], table: Table) -> tuple[list[Word], bool]:
    """The words with their shorthand as flags, and whether a colon settled who rolls."""
    if command not in ("roll", "challenge"):
        return words, False
    words, flags = pluses_apart(command, words, table)
    if not any(is_flag(word) and word.text in SPELLED_OUT for word in words):
        prose = (
            i for i, word in enumerate(words) if is_flag(word) and _takes_prose(command, word.text)
        )
        for index in reversed(range(next(prose, len(words)))):
            if (found := _colon(command, words[index:])) is not None:
                return [*words[:index], *found, *flags], True
    return [*words, *flags], False


def _takes_prose(command: str, flag: str) -> bool:
    option = shape(command).flags.get(flag)
    return option is not None and Takes.PROSE in marks(command, option.name)


def pluses_apart(command: str, words: list[Word], table: Table) -> tuple[list[Word], list[Word]]:
    """The other words, and the flags that the words with a plus stand for."""
    words = [part for word in words for part in _colon_apart(word)]
    flags = [flag for word in words if is_plus(word) for flag in _plus(command, word, table)]
    return [word for word in words if not is_plus(word)], flags


def makes_a_challenge(words: list[Word], character: Character, table: Table) -> bool:
    """A skill, a helper or missing gear does, unless a Defining Moment fits the word too."""
    held = [*(each.text for each in character.defining.values()), *_WHOLE_POOL]
    friends = {n: each.name for n, each in table.characters.items() if each is not character}
    aids = [*character.skills, *friends.values(), *_NO_GEAR]

    def is_an_aid(name: str) -> bool:
        if (number := event_number(name)) is not None:
            return number in friends
        if _fits(name, held):
            return False
        return _fits(name, aids) or any(each in aids for each in nearest(name, held + aids))

    names = (word.text[1:].rstrip(":") for word in words if is_plus(word))
    return character.tokens is not None and any(map(is_an_aid, names))


def _fits(name: str, texts: list[str]) -> bool:
    return any(comparable(name) in comparable(text) for text in texts)


def _colon(command: str, words: list[Word]) -> list[Word] | None:
    """If the first word is `4:`, or ends the action with a colon, and only dice follow it."""
    first = words[0]
    found = None if first.quoted else re.fullmatch(r"([0-9]):([0-9,]*)|(.*):", first.text)
    if found is None or (found[1] and command != "roll"):
        return None
    end = next((index for index, word in enumerate(words) if is_flag(word)), len(words))
    faces = " ".join([found[2] or "", *(word.text for word in words[1:end])]).strip()
    faces = re.sub(r"(?<=[0-9])\.$", "", faces)
    if not re.fullmatch(r"[0-9,\s\[\]]*", faces):
        return None
    action = [Word(found[3], first.start)] if found[3] else []
    target = flag_words("--target", found[1]) if found[1] else []
    return [*action, *target, *(flag_words("--dice", faces) if faces else []), *words[end:]]


def _colon_apart(word: Word) -> list[Word]:
    if is_plus(word) and word.text.endswith(":"):
        return [Word(word.text[:-1], word.start), Word(":", word.start)]
    return [word]


def is_plus(word: Word) -> bool:
    """`+1 sword` is prose."""
    return not word.quoted and bool(re.match(r"\+(@[0-9]|[^\W\d_])", word.text))


def _plus(command: str, word: Word, table: Table) -> list[Word]:
    name = word.text[1:]
    if command == "roll":
        whole = _WHOLE_POOL.get(name.lower())
        return [Word(whole, word.start)] if whole else flag_words("--using", name)
    skills = [skill for each in table.party for skill in each.skills]
    names = [each.name for each in table.characters.values()]
    skill, helper = _fits(name, skills), name.startswith("@") or _fits(name, names)
    if skill and helper:
        skill, helper = _is_whole(name, skills), _is_whole(name, names)
        if skill == helper:
            step = "Type more of it, or use --skill or --helper."
            raise Refusal(f'"{name}" fits both a skill and a character.', step)
    if skill or helper:
        return flag_words("--skill" if skill else "--helper", name)
    if name.lower() in _NO_GEAR:
        return [Word("--no-gear", word.start)]
    step = "In a challenge, a plus takes a skill, a helper or nogear."
    cause = f'"{name}" fits no skill and no character.'
    raise no_fit(cause, step, name, [*skills, *names, _NO_GEAR[0]])


def _is_whole(name: str, texts: list[str]) -> bool:
    return any(f" {comparable(name)} " in f" {comparable(text)} " for text in texts)
