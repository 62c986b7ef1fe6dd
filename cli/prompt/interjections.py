"""Telling a command that is typed at a question from an answer to it."""

import re
from collections.abc import Callable
from contextlib import suppress

from cli.listing import COMMANDS
from cli.parsing.numbers import read_number
from cli.parsing.words import Word
from cli.prompt.help import HELP, LEAVING
from cli.short_lines.grammar import COMMAND_WORDS, command_of, understand, words_of
from cli.short_lines.guessing import likely_reading
from cli.short_lines.phrases import is_flag, starts_a_name
from cli.short_lines.shorthand import is_plus
from cli.terminal.asking import YES_OR_NO, agrees, readable
from cli.terminal.invocation import Ask
from ledger.model.errors import Refusal
from ledger.model.names import nearest
from ledger.model.state import Table
from ledger.model.text import comparable


class Interjection(Exception):
    """A command was typed in place of an answer."""

    def __init__(self, line: str) -> None:
        self.line = line


def is_command(ask: Ask, line: str, fits: Callable[[str], bool] | None, table: Table) -> bool:
    """Where any text would do and this could be either, as `roll under the gate` can, it asks."""
    words = _words(line)
    if not words or (fits and fits(line)):
        return False
    first, *rest = words
    command = _is_command_word(first)
    if not command and not rest:
        return bool(fits and len(first.text) > 1 and starts_a_name(first, table))
    names = (each.name for each in table.characters.values())
    if not (command or starts_a_name(first, table) or nearest(first.text, names)):
        return False
    if fits or _is_spelled_out(rest) or (command and all(_is_argument(w, table) for w in rest)):
        return True
    if not (command or _is_likely_play(words, table)):
        return False
    return agrees(ask, "Is that a command, and not your answer?")


def as_answer(line: str) -> str:
    """Quotes make text of a command's name."""
    words = _words(line)
    inner = _words(words[0].text) if len(words) == 1 and words[0].quoted else []
    return words[0].text if inner and _is_command_word(inner[0]) else line


def is_a_stray_answer(line: str, table: Table) -> bool:
    """A yes or no where a command is due. Otherwise `y` would show Riya's sheet."""
    word = comparable(line)
    return word in YES_OR_NO and word not in table.names


def only_reads(line: str, table: Table) -> bool:
    """Then the question can be put again afterwards."""
    words = words_of(line)
    with suppress(Refusal):
        return words[0].text.lower() in HELP or (COMMANDS[command_of(words, table)[0]].only_reads)
    return False


def _words(line: str) -> list[Word]:
    with suppress(Refusal):
        return words_of(line)
    return []


def _is_command_word(word: Word) -> bool:
    return not word.quoted and word.text.lower() in (*COMMAND_WORDS, *HELP, *LEAVING)


def _is_spelled_out(words: list[Word]) -> bool:
    """Prose has no flag, no plus, and no colon with only dice after it."""
    ending = re.search(r"( [0-9]:|\D: ?[1-6])[1-6, ]*$", " ".join(word.text for word in words))
    return bool(ending) or any(is_flag(word) or is_plus(word) for word in words)


def _is_argument(word: Word, table: Table) -> bool:
    text = comparable(word.text)
    named = any(part.startswith(text) for name in table.names for part in name.split())
    return named or text in ("all", *COMMANDS) or readable(read_number)(text)


def _is_likely_play(words: list[Word], table: Table) -> bool:
    with suppress(Refusal):
        return bool(likely_reading(words, table)) or understand(words, table).has("--dice")
    return False
