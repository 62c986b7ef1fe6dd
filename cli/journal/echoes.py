"""Telling a line's own error from the echo of an earlier line's."""

import re
from enum import Flag, auto
from itertools import pairwise

from cli.listing import COMMANDS
from cli.parsing.words import JournalLine, Word
from cli.render.command_lines import command_words
from cli.short_lines.doubts import SESSION_COUNT
from cli.short_lines.name_first import command_told
from cli.short_lines.phrases import character_named, take_name
from ledger.facade import Draft
from ledger.model.commands import Command
from ledger.model.mismatch import MismatchKind
from ledger.model.names import nearest
from ledger.model.state import Table
from ledger.model.text import comparable
from ledger.play.tokens.commands import Rest


class Doubt(Flag):
    """What a failed line leaves unknown."""

    NOTHING = 0
    MOMENTS = auto()
    LIFE = auto()
    """Whether they live, and with which dice."""
    PURSE = auto()
    SHEET = auto()
    RULES = auto()


_EVERYONE = 0
_THROW = "throw"
"""A short line that could not be read: a roll, or a challenge."""
_OF_THEIR_OWN = {
    "roll": Doubt.MOMENTS,
    _THROW: Doubt.MOMENTS | Doubt.PURSE,
    **dict.fromkeys(("die", "rebirth"), Doubt.MOMENTS | Doubt.LIFE),
    **dict.fromkeys(("challenge", "opportunity"), Doubt.PURSE),
    **dict.fromkeys(("edit", "retire", "return"), Doubt.SHEET),
}
_OF_EVERYONE = {
    "rule": Doubt.RULES,
    **dict.fromkeys(("rest", "recover", "trigger"), Doubt.PURSE),
    **dict.fromkeys(("undo", "redo", "correct", "move"), Doubt.SHEET),
}
_RESTS_ON = {
    "roll": Doubt.LIFE,
    **dict.fromkeys(("die", "rebirth"), Doubt.MOMENTS | Doubt.LIFE),
    **dict.fromkeys(("opportunity", "recover"), Doubt.PURSE),
}
_FACT_RESTS_ON: dict[str, Doubt] = {
    MismatchKind.DEAD: Doubt.LIFE,
    MismatchKind.TOKENS: Doubt.PURSE,
    MismatchKind.HELPER: Doubt.PURSE | Doubt.LIFE,
}
_COMMAND_WORDS = {*COMMANDS, *_OF_THEIR_OWN}
_WHATEVER_THE_SHEET = (MismatchKind.TARGET, MismatchKind.SOURCE, MismatchKind.BROKEN)
_NAMING_FLAGS = ("--helper", "--about", "--for")


class FailedLines:
    def __init__(self) -> None:
        self._doubts: dict[int, Doubt] = {}
        """By character."""
        self._unjoined: list[str] = []
        """The words of each joining or edit that failed, which may hold a name."""
        self._sure_until: int | None = None
        """The last event before the first failure."""
        self._most_unstored = 0
        self._lost_a_session = False

    def add(self, draft: Draft, line: JournalLine, command: Command | None, fact: str = "") -> None:
        table = draft.table
        verb, names = self._read(table, line, command)
        if self._sure_until is None:
            self._sure_until = draft.head
        self._most_unstored += len(line.words)  # No line stores more events than it has words.
        self._lost_a_session |= verb == "session"
        if verb in ("join", "edit"):
            self._unjoined.append(comparable(" ".join(line.words[1:])))
        doubt = _OF_THEIR_OWN.get(verb, Doubt.NOTHING) | _FACT_RESTS_ON.get(fact, Doubt.NOTHING)
        for name in names:
            if number := _number(table, name) or _likeliest(table, name):
                self._doubt(number, doubt)
        self._doubt(_EVERYONE, _OF_EVERYONE.get(verb, Doubt.NOTHING))

    def explain(self, table: Table, line: JournalLine, command: Command | None, fact: str) -> bool:
        """Could they be why this line fails?"""
        if fact == SESSION_COUNT:
            return self._lost_a_session
        verb, names = self._read(table, line, command)
        cast = {comparable(name): _number(table, name) for name in names}
        strangers = [name for name, number in cast.items() if number is None]
        if any(name in failed for name in strangers for failed in self._unjoined):
            return True
        if self._unjoined and isinstance(command, Rest) and command.everyone:
            return True
        if command is None or not any(cast.values()):
            return False
        needed = Doubt.RULES
        if fact not in _WHATEVER_THE_SHEET:
            own = _FACT_RESTS_ON.get(fact) or _RESTS_ON.get(verb, Doubt.NOTHING)
            needed |= own | Doubt.SHEET
        concerned = (_EVERYONE, *filter(None, cast.values()))
        return any(needed & self._doubts.get(each, Doubt.NOTHING) for each in concerned)

    def may_have_moved(self, command: Command, head: int) -> bool:
        """Does it name an event that would have another number, had no line failed?"""
        if self._sure_until is None:
            return False
        named = [getattr(command, field, None) for field in ("event", "after")]
        named += getattr(command, "events", ())
        doubtful = range(self._sure_until + 1, head + self._most_unstored + 1)
        return any(each == "last" or (isinstance(each, int) and each in doubtful) for each in named)

    def _doubt(self, character: int, doubt: Doubt) -> None:
        self._doubts[character] = self._doubts.get(character, Doubt.NOTHING) | doubt

    def _read(
        self, table: Table, line: JournalLine, command: Command | None
    ) -> tuple[str, list[str]]:
        """The command that the line gives, or was probably meant to, and whom it names."""
        first = line.words[0]
        name_first = self._starts_with_a_name(table, first)
        if command is not None:
            verb = next(command_words(command))
        elif name_first:
            prose = take_name([Word(text, 0) for text in line.words], table)[1]
            told = command_told(prose)
            verb = told if told in ("die", "rebirth") else _THROW
        else:
            verb = first if first in _COMMAND_WORDS else nearest(first, COMMANDS)[0]
        return verb, _cast(line, verb, name_first)

    def _starts_with_a_name(self, table: Table, first: str) -> bool:
        if first in _COMMAND_WORDS:
            return False
        unjoined = (re.findall(r"\w+", each) for each in self._unjoined)
        if any(comparable(first) in words for words in unjoined):
            return True
        is_near_a_name = _number(table, first) or _likeliest(table, first)
        return bool(is_near_a_name) or not nearest(first, COMMANDS)


def _cast(line: JournalLine, verb: str, name_first: bool) -> list[str]:
    """The words that stand where names do."""
    first, *rest = line.words
    if name_first:
        names = [first]
    elif verb in ("rest", "recover"):
        names = [word for word in rest if not word.startswith("-")]
    else:
        names = rest[:1] if verb in _OF_THEIR_OWN else []
    names += [name for flag, name in pairwise(rest) if flag in _NAMING_FLAGS]
    if verb != "roll":
        names += [word.strip("+:") for word in rest if word.startswith("+")]
    return list(filter(None, names))


def _number(table: Table, name: str) -> int | None:
    character = character_named(name, table)
    return character.number if character else None


def _likeliest(table: Table, name: str) -> int | None:
    return next((table.names[each] for each in nearest(name, table.names)), None)
