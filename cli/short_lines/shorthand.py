"""`ines swam the millrace +rope 4: 5 2`: the short spelling of a throw's flags."""

import re

from cli.parsing.words import Word, in_quotes
from cli.shell.registry import marks, shape
from cli.short_lines.faces import are_typed_dice, paste_length
from cli.short_lines.phrases import (
    A_THROW,
    flag_words,
    is_flag,
    is_part_of,
    joined,
    masked,
    runs_of,
)
from cli.terminal.options import Takes
from ledger.model.errors import Refusal
from ledger.model.names import event_number, nearest, no_fit
from ledger.model.state import Character, Table
from ledger.model.text import comparable

_WHOLE_POOL = {"all": "--all", "none": "--unaided"}
_NO_GEAR = ("nogear", "no-gear")
SPELLED_OUT = ("--target", "--dice", "--highest")
_CLOCK = re.compile("[0-9]:[0-5][0-9]")
_ENDS_THE_ACTION = re.compile(r"(?P<target>[0-9]):(?P<dice>[0-9,]*)|(?P<action>.*):")


def expand(command: str, words: list[Word], table: Table) -> tuple[list[Word], bool]:
    """The words with their shorthand as flags, and whether a colon settled who rolls."""
    if command not in ("roll", "challenge"):
        return words, False
    words, flags = pluses_apart(command, words, table)
    if not any(is_flag(word) and word.text in SPELLED_OUT for word in words):
        prose = (
            i for i, word in enumerate(words) if is_flag(word) and _takes_prose(command, word.text)
        )
        if (found := _colon_as_flags(command, words, next(prose, len(words)))) is not None:
            return [*found, *flags], True
    return [*words, *flags], False


def _takes_prose(command: str, flag: str) -> bool:
    option = shape(command).flags.get(flag)
    return option is not None and Takes.PROSE in marks(command, option.name)


def pluses_apart(command: str, words: list[Word], table: Table) -> tuple[list[Word], list[Word]]:
    """The other words, and the flags that the words with a plus stand for."""
    words = [part for word in words for part in _colon_apart(word)]
    flags = [flag for word in words if is_plus(word) for flag in _plus(command, word, table)]
    others = [word for word in words if not is_plus(word)]
    return (_targets_closed_up(others) if command == "roll" else others), flags


def _targets_closed_up(words: list[Word]) -> list[Word]:
    """`4 : 3` and `4 :3` are `4: 3`."""
    closed: list[Word] = []
    for word in words:
        after_a_digit = closed and not closed[-1].quoted and re.fullmatch("[0-9]", closed[-1].text)
        if after_a_digit and word.text == ":" and not word.quoted:
            closed[-1] = closed[-1]._replace(text=f"{closed[-1].text}:")
        else:
            closed.append(word)
    return closed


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
    return any(is_part_of(name, text) for text in texts)


def _colon_as_flags(command: str, words: list[Word], end: int) -> list[Word] | None:
    """If a word before `end` is `4:`, or ends the action with a colon, and dice follow it."""
    colons = [
        (index, found)
        for index, word in enumerate(words[:end])
        if not word.quoted and (found := _ENDS_THE_ACTION.fullmatch(word.text))
    ]
    # A bot's line has colons of its own, so it begins at the first. Typed dice follow the last.
    targets = [(index, found) for index, found in colons if found["target"]]
    tries = [(each, _pasted) for each in (targets or colons)[:1]]
    for (index, found), read in (*tries, *((each, _typed) for each in colons[::-1])):
        following = runs_of(words[index + 1 :])[0][1]
        later = words[index + 1 + len(following) :]
        flags = read([Word(found["dice"], 0), *following] if found["dice"] else following, later)
        if flags is None or _is_a_time(command, found[0], words[:index]):
            continue
        action = found["action"] or found["target"]
        if found["target"] and command == "roll":
            action, flags = "", [*flag_words("--target", found["target"]), *flags]
        last = [words[index]._replace(text=action)] if action else []
        return [*words[:index], *last, *flags, *later]
    return None


def _typed(words: list[Word], _later: list[Word]) -> list[Word] | None:
    if not are_typed_dice(words):
        return None
    faces = " ".join(word.text for word in words).strip().rstrip(".!")
    return flag_words("--dice", faces) if faces else []


def _pasted(words: list[Word], later: list[Word]) -> list[Word] | None:
    """A bot's line, and the narration after it."""
    length = paste_length(words)
    paste, told = words[:length], words[length:]
    if paste and paste_length(told):
        raise Refusal("This holds two throws.", "Paste only the one that counts.")
    # In `casts: 2d6 (3) fireballs: 4 1`, the dice are the last two.
    if not paste or re.search(r":[0-9, ]*$", masked(told)):
        return None
    if told and any(is_flag(word) and word.text == "--result" for word in later):
        return None
    narration = re.sub("^[-–—] ", "", joined(told))
    result = flag_words("--result", narration) if narration else []
    return [*flag_words("--dice", joined(paste)), *result]


def _is_a_time(command: str, word: str, before: list[Word]) -> bool:
    """`4:52` is a target and dice only in a roll that has had none."""
    prose = joined([each for each in before if not each.quoted])
    return bool(_CLOCK.fullmatch(word) and (command != "roll" or A_THROW.search(prose)))


def _colon_apart(word: Word) -> list[Word]:
    if is_plus(word) and word.text.endswith(":"):
        return [Word(word.text[:-1], word.start), Word(":", word.start)]
    if not word.quoted and re.match(":[0-9]", word.text):
        return [word._replace(text=":"), Word(word.text[1:], word.start)]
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


def way_to_add(flag: str, name: str, table: Table) -> str:
    """A plus and a word of the name, if one fits nothing else. Otherwise the flag."""
    everything = (text for each in table.characters.values() for text in (each.name, *each.skills))
    rivals = [text for text in everything if text != name]
    for word in sorted(name.split(), key=len, reverse=True):
        if word.isalpha() and not any(is_part_of(word, text) for text in rivals):
            return f"+{word}"
    return f"{flag} {in_quotes(name)}"


def _is_whole(name: str, texts: list[str]) -> bool:
    return any(f" {comparable(name)} " in f" {comparable(text)} " for text in texts)
