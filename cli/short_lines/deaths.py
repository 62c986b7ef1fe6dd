"""`die wren Fell short: 2 vs 6, promote gorge`: the short spelling of a death and a rebirth."""

from cli.parsing.words import Word
from cli.short_lines.faces import PASTED, TYPED
from cli.short_lines.phrases import (
    character_named,
    flag_words,
    is_flag,
    is_part_of,
    joined,
    parts_of,
    runs_of,
    take_name,
)
from ledger.model.errors import Refusal
from ledger.model.state import Table

SIDES_SPELLED_OUT = ("--dice", "--highest", "--gm-dice", "--gm-highest")

_FACES = rf"{PASTED}|{TYPED}|none"
_VERSUS = r"(?:vs?\.?|versus|against)(?: gm)?|gm"
_THEN = r"[,.;!]?(?: [-–—])?"
_THROW = (
    rf"(?:(?P<dice>{_FACES}),? ?)?(?:{_VERSUS}) ?(?P<gm_dice>{_FACES})?{_THEN}(?: (?P<rest>.+))?"
)
_REBIRTH = (
    r"(?:promotes? (?P<promote>.+?)(?:,? as (?P<as>.+))?"
    r"|adds?(?: a die)?(?:[ -]to)? (?!to$)(?P<add_to>.+?)"
    r"|loses?(?: a die)?(?:[ -]from)? (?P<lose_from>.+?)"
    r"|pass(?:es)?)\.?"
)


def expand_death(words: list[Word], table: Table) -> tuple[list[Word], bool]:
    """The words with their dice and rebirth as flags, and whether a bare colon asks for a throw."""
    if any(is_flag(word) and word.text in SIDES_SPELLED_OUT for word in words):
        return words, False
    for index, word in enumerate(words):
        how, colon, glued = word.text.partition(":")
        if word.quoted or not colon:
            continue
        following = runs_of(words[index + 1 :])[0][1]
        throw = [Word(glued, 0), *following] if glued else following
        flags = _throw_flags(throw, _gathered(words, table)) if throw else []
        if flags is not None:
            before = [*words[:index], word._replace(text=how)] if how else words[:index]
            return [*before, *flags, *words[index + 1 + len(following) :]], not throw
    return words, False


def with_its_colon(words: list[Word]) -> list[Word] | None:
    """The words with a colon put in, if both sides' dice follow the cause of death without one."""
    loose = runs_of(words)[0][1]
    for index in range(2, len(loose)):
        parts = parts_of(loose[index:], _THROW)
        if parts and {"dice", "gm_dice"} <= parts.keys():
            last = words[index - 1]
            how = last if last.quoted else last._replace(text=last.text.rstrip(";,"))
            return [*words[: index - 1], how, Word(":", 0), *words[index:]]
    return None


def expand_rebirth(words: list[Word], table: Table) -> list[Word]:
    loose = runs_of(words)[0][1]
    if not loose:
        return words
    _, choice = take_name(loose, table)
    if not choice:
        return words
    return [
        *loose[: -len(choice)],
        *_rebirth_flags(choice, _gathered(loose, table)),
        *words[len(loose) :],
    ]


def is_a_rebirth(words: list[Word]) -> bool:
    return parts_of(words, _REBIRTH) is not None


def _gathered(words: list[Word], table: Table) -> list[str]:
    """The moments of the character whom the words begin with."""
    character = character_named(take_name(words, table)[0], table)
    return [each.text for each in character.moments.values()] if character else []


def _throw_flags(words: list[Word], gathered: list[str]) -> list[Word] | None:
    parts = parts_of(words, _THROW) or {}
    rest = parts.pop("rest", "")
    if not parts:
        return None
    return [*_as_flags(parts), *(_rebirth_flags(_ending(words, rest), gathered) if rest else [])]


def _ending(words: list[Word], text: str) -> list[Word]:
    """The last of the words, which make up the text."""
    endings = (words[index:] for index in range(len(words)))
    return next((each for each in endings if joined(each) == text), [Word(text, 0)])


def _rebirth_flags(words: list[Word], gathered: list[str]) -> list[Word]:
    parts = parts_of(words, _REBIRTH)
    if parts is None:
        raise Refusal(
            f'"{joined(words)[:40]}" is not a rebirth.',
            "Write `promote MOMENT`, `add to MOMENT`, `lose from MOMENT` or `pass`.",
        )
    if "as" in parts and not words[1].quoted:
        parts = _longest_moment(words, gathered) or parts
    return _as_flags(parts) or [Word("--pass", 0)]


def _longest_moment(words: list[Word], gathered: list[str]) -> dict[str, str] | None:
    """`promote disguised as a nun`: an "as" that is in the moment's own text rewords nothing."""
    ends = [i for i, word in enumerate(words) if word.text.lower() == "as" and not word.quoted]
    for end in (len(words), *reversed(ends[1:])):
        moment, wording = joined(words[1:end]).rstrip(",."), joined(words[end + 1 :])
        if any(is_part_of(moment, text) for text in gathered):
            return {"promote": moment} | ({"as": wording.removesuffix(".")} if wording else {})
    return None


def _as_flags(parts: dict[str, str]) -> list[Word]:
    flags = {f"--{key}".replace("_", "-"): text for key, text in parts.items()}
    return [word for flag, text in flags.items() for word in flag_words(flag, text)]
