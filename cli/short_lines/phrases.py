"""Runs of words: a name, a flag with what follows it, and the parts of a sentence."""

import re
from contextlib import suppress

from cli.parsing.words import Word
from ledger.model.errors import Refusal
from ledger.model.names import nearest
from ledger.model.state import Character, Table
from ledger.model.text import comparable
from ledger.replay.lookup import find_character

A_THROW = re.compile(r"\b[0-9] ?:(?![0-5][0-9]\b)|(?<![0-9]): ?[\[(]?[1-6]+\b(?!:)")
"""A colon after a target or before dice. 5:15 is the time of day."""


def is_flag(word: Word) -> bool:
    return not word.quoted and bool(re.fullmatch("--[a-z][a-z-]*|-y", word.text))


def flag_words(flag: str, value: str) -> list[Word]:
    return [Word(flag, 0), Word(value, 0, quoted=True)]


def joined(words: list[Word]) -> str:
    """Quotation marks inside unquoted prose are part of it."""
    text = ""
    for word in words:
        text += "" if word.glued or not text else " "
        text += f'"{word.text}"' if word.quoted and len(words) > 1 else word.text
    return text


def masked(words: list[Word]) -> str:
    """As `joined`, with nothing in quotes that a pattern could take for more than text."""
    return joined([w._replace(text="x" * len(w.text)) if w.quoted else w for w in words])


def is_part_of(typed: str, text: str) -> bool:
    return comparable(typed) in comparable(text)


def character_named(name: str, table: Table) -> Character | None:
    with suppress(Refusal):
        return find_character(table, name)
    return None


def runs_of(words: list[Word]) -> list[tuple[str, list[Word]]]:
    """Each flag with the words after it. The first run has no flag."""
    runs: list[tuple[str, list[Word]]] = [("", [])]
    for word in words:
        if is_flag(word):
            runs.append((word.text, []))
        else:
            runs[-1][1].append(word)
    return runs


def starts_a_name(word: Word, table: Table) -> bool:
    return word.text.startswith("@") or any(comparable(word.text) in name for name in table.names)


def take_name(words: list[Word], table: Table) -> tuple[str, list[Word]]:
    """As many words as follow each other in one character's name, even if the first is misspelt."""
    meant = [_word_meant(words[0], table), *words[1:]]
    taken = 1
    while taken < len(words) and not (words[0].quoted or words[taken].quoted):
        phrase = comparable(joined(meant[: taken + 1]))
        if not any(f" {phrase} " in f" {name} " for name in table.names):
            break
        taken += 1
    return joined(words[:taken]), _without_a_glued_mark(words[taken:])


def _without_a_glued_mark(words: list[Word]) -> list[Word]:
    """The colon in `"Old Wick": dodges` belongs to neither the name nor the action."""
    if not words or not words[0].glued:
        return words
    text = words[0].text[1:]
    return [words[0]._replace(text=text, glued=False), *words[1:]] if text else words[1:]


def _word_meant(word: Word, table: Table) -> Word:
    if starts_a_name(word, table):
        return word
    near = nearest(word.text, {part for name in table.names for part in name.split()})
    return word._replace(text=near[0]) if len(near) == 1 else word


def parts_of(prose: list[Word], pattern: str) -> dict[str, str] | None:
    """The named groups that are not empty, if the words fit. What is in quotes is only text."""
    found = re.fullmatch(pattern, masked(prose), re.IGNORECASE)
    if found is None:
        return None
    text = joined(prose)
    parts = {key: text[slice(*found.span(key))] for key in found.groupdict() if found[key]}
    whole = {f'"{word.text}"': word.text for word in prose if word.quoted}
    return {key: whole.get(part, part) for key, part in parts.items()}
