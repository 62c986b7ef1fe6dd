"""Keeps Arabic or Hebrew from reordering the English sentence that it stands in.

Left alone, such a name draws the numbers and punctuation near it into its own direction, and one
at the start of a line may turn the whole line round. So each stretch of it is put between
left-to-right marks. Unlike isolates, these are unseen in every terminal and chat, and a name that
is pasted with them is still found.
"""

import re

MARK = "\u200e"
RIGHT_TO_LEFT = (
    "\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
)

_LETTER = re.compile(f"[{RIGHT_TO_LEFT}]")
# What may come between the words of one stretch. We set users' words apart with other signs: a
# colon and a space, quotes, brackets, a middle dot, or the wider gap between columns.
_WITHIN = (
    r"""[0-9,.!?;'’…/%–—\-\u0300-\u036f\u200c\u200d]|&\#39;|[ ](?![ ])|(?:[:"]|&\#34;)(?=\w)"""
)
_STRETCH = re.compile(f"{MARK}?({_LETTER.pattern}(?:(?:{_WITHIN})*+{_LETTER.pattern})*+){MARK}?")
_COMMAND = re.compile("(`moth [^`]*`)")

_MARKUP = re.compile(r"(<(?:script|style|textarea)\b.*?</(?:script|style|textarea)>|<[^>]*>)", re.S)
_FINDS_ITS_OWN_WAY = re.compile(r'<bdi\b|<[^>]* dir="auto"')
_OPENS_RIGHT_TO_LEFT = re.compile(rf"\W*{_LETTER.pattern}")
_ENGLISH_WORD = re.compile(r"(?<![&\w])[a-z]")


def in_reading_order(text: str) -> str:
    """For finished text. It may be applied twice, and adds nothing to a quoted command."""
    if text.isascii() or not _LETTER.search(text):
        return text
    pieces = _COMMAND.split(text)  # Prose and commands in turn.
    pieces[::2] = [_STRETCH.sub(rf"{MARK}\1{MARK}", prose) for prose in pieces[::2]]
    return "".join(pieces)


def page_in_reading_order(page: str) -> str:
    """The same for HTML or SVG. What a form would send back is left as it is."""
    if not _LETTER.search(page):
        return page
    pieces = _MARKUP.split(page)  # Text and markup in turn.
    for index in range(2, len(pieces) - 1, 2):
        before, text, after = pieces[index - 1 : index + 2]
        is_set_apart = _FINDS_ITS_OWN_WAY.match(before) and after.startswith("</")
        if not (is_set_apart and _reads_right_to_left(text)):
            pieces[index] = in_reading_order(text)
    return "".join(pieces)


def _reads_right_to_left(text: str) -> bool:
    """As a whole, though it may hold a name in Latin letters."""
    return bool(_OPENS_RIGHT_TO_LEFT.match(text)) and not _ENGLISH_WORD.search(text)
