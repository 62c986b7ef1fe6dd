"""`Session 1: The Ferry, 5 Dec`: what a heading holds besides its title."""

import re

from cli.parsing.words import Word
from cli.short_lines.phrases import masked, runs_of
from ledger.model.state import Table

_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_IN_FIGURES = r"\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./]\d{2,4}"
A_DATE = re.compile(rf"\b(?:{_IN_FIGURES}|{_DAY} {_MONTH}|{_MONTH} {_DAY})\b", re.IGNORECASE)
NUMBERED = re.compile(r"#?(?P<number>[0-9]{1,9})(?:[:.,]| [-–—:])(?= )")


def without_its_own_number(words: list[Word], table: Table) -> list[Word]:
    found = NUMBERED.match(masked(runs_of(words)[0][1]))
    if found and int(found["number"]) == len(table.sessions) + 1:
        return words[len(found[0].split()) :]
    return words
