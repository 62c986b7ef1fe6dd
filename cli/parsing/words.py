"""The journal's grammar: commands as in a shell, but forgiving of how people type prose."""

import re
from contextlib import suppress
from typing import NamedTuple

from ledger.model.errors import Refusal

MOST_LINES = 500_000
LONGEST_LINE = 100_000

_DOUBLE, _SINGLE = '"“”„«»', "'‘’‚"
_PUNCTUATION = tuple(":;,.!?")
_SPACE = re.compile(r"[\s\u200b\ufeff]*")
_BARE = re.compile(r"\S+")
_FLAG = re.compile(r"(?:--|[–—]-?)([A-Za-z][A-Za-z-]*)(=|(?=\s)|$)")
# How a shell spells an apostrophe inside single quotes.
_SHELL_APOSTROPHE = re.compile(r"""'"'"'|'\\''""")
_DICE_FLAGS = ("--dice", "--gm-dice")
NEXT_FACE = re.compile(r"[0-9]\]?,?|[\],]")
"""A word that goes on with dice which were typed with spaces."""


class JournalLine(NamedTuple):
    number: int
    words: list[str]
    text: str
    refusal: Refusal | None = None
    """Why it cannot be split. Its words are then only what its spaces part."""


class Word(NamedTuple):
    text: str
    start: int
    quoted: bool = False
    glued: bool = False
    """It follows a closing quote, with no space between."""
    comment: str = ""
    """The one that follows it, and so ends the line."""


class OpenQuote(Refusal):
    def __init__(self, line: str, start: int) -> None:
        super().__init__(
            f"The quote at {line[start : start + 30]} is never closed.",
            "Close it. If the word starts with an apostrophe, put the text in double quotes.",
        )
        self.start = start


def read_journal(text: str, name: str = "The journal") -> list[JournalLine]:
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise Refusal(f"{name} has more than {MOST_LINES:,} lines.", "Split it into several.")
    lines = []
    for number, line in enumerate(re.split(r"\r\r?\n|\r|\n", text), 1):
        try:
            if words := split_command(line):
                lines.append(JournalLine(number, words, line))
        except Refusal as refusal:
            lines.append(JournalLine(number, line[:200].lower().split() or [""], line, refusal))
    return lines


def split_command(line: str) -> list[str]:
    """A line as a command's name and arguments. Empty for a blank line or a comment."""
    if len(line) > LONGEST_LINE:
        raise Refusal(f"The line is over {LONGEST_LINE:,} characters long.", "Shorten it.")
    words: list[str] = []
    for word in split(line):
        if len(words) > 1 and words[-2] in _DICE_FLAGS and _goes_on(words[-1], word):
            words[-1] += f" {word.text}"
        elif word.quoted and word.text.startswith("-"):
            words.append(f" {word.text}")  # The space keeps "-2 morale" from being read as a flag.
        else:
            words.append(word.text)
    if words and words[0].lower() == "moth":
        del words[0]
    return [words[0].lower(), *words[1:]] if words else []


def split(line: str) -> list[Word]:
    # Punctuation ends a quote only as a last resort, since `"a", b"` is one text.
    with suppress(OpenQuote):
        return _words(line, after_a_quote="")
    return _words(line, after_a_quote="".join(_PUNCTUATION))


def fits_a_shell(line: JournalLine) -> bool:
    """Not if it has a quote that punctuation ends, as in `die "Wren":`."""
    if line.refusal:
        return False
    may_be_glued = any(word.startswith(_PUNCTUATION) for word in line.words)
    return not (may_be_glued and any(word.glued for word in split(line.text)))


def _words(line: str, after_a_quote: str) -> list[Word]:
    words: list[Word] = []
    position, closed_at = _skip(line, 0), -1
    if line.startswith("#", position):
        return words
    while position < len(line):
        if line[position] == "#" and line[position + 1 : position + 2].isspace():
            return [*words[:-1], words[-1]._replace(comment=line[position:].strip())]
        start = position
        if flag := _FLAG.match(line, position):
            words.append(Word(f"--{flag[1].lower()}", start))
            position = flag.end()
        elif line[position] in _DOUBLE + _SINGLE:
            text, position = _quoted(line, position, after_a_quote)
            words.append(Word(text, start, quoted=True))
            closed_at = position
        elif bare := _BARE.match(line, position):
            words.append(Word(bare[0], start, glued=start == closed_at))
            position = bare.end()
        position = _skip(line, position)
    return words


def _skip(line: str, position: int) -> int:
    space = _SPACE.match(line, position)
    return space.end() if space else position


def _quoted(line: str, start: int, after_a_quote: str) -> tuple[str, int]:
    """A quote closes only at the end of a word, so apostrophes and inner quotations survive."""
    marks = _DOUBLE if line[start] in _DOUBLE else _SINGLE
    text: list[str] = []
    depth, position = 0, start + 1
    while position < len(line):
        here, following = line[position], line[position + 1 : position + 2]
        if marks is _SINGLE and (spelled := _SHELL_APOSTROPHE.match(line, position)):
            text.append("'")
            position = spelled.end()
            continue
        if here == "\\" and following and following in marks + "\\" and marks is _DOUBLE:
            text.append(following)
            position += 2
            continue
        if here in marks:
            ends_word = not following or following.isspace()
            opens = marks is _DOUBLE and (not text or text[-1].isspace() or text[-1] in "([")
            if opens and not ends_word:
                depth += 1
            elif depth:
                depth -= 1
            elif ends_word or following in after_a_quote:
                return "".join(text), position + 1
        text.append(here)
        position += 1
    raise OpenQuote(line, start)


def in_quotes(text: str) -> str:
    return '"{}"'.format(text.replace("\\", "\\\\").replace('"', '\\"'))


def _goes_on(dice: str, word: Word) -> bool:
    """`--dice 3, 5`, `--dice [3, 5]` and `--dice 3 5` need no quotes."""
    unquoted_faces = not word.quoted and NEXT_FACE.fullmatch(word.text)
    return bool(unquoted_faces and re.fullmatch(r"\[?[0-9, ]*", dice))
