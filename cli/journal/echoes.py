"""Telling a line's own error from the echo of an earlier line's."""

from contextlib import suppress
from enum import Flag, auto
from itertools import pairwise

from cli.listing import COMMANDS
from cli.parsing.words import JournalLine
from cli.render.command_lines import command_words
from ledger.facade import Draft
from ledger.model.commands import Command
from ledger.model.errors import Refusal
from ledger.model.mismatch import MismatchKind
from ledger.model.names import nearest
from ledger.model.state import Table
from ledger.model.text import comparable
from ledger.replay.lookup import find_character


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

    def add(self, draft: Draft, line: JournalLine, command: Command | None, fact: str = "") -> None:
        table, verb = draft.table, _verb(draft.table, line, command)
        if self._sure_until is None:
            self._sure_until = draft.head
        self._most_unstored += len(line.words)  # No line stores more events than it has words.
        if verb in ("join", "edit"):
            self._unjoined.append(comparable(" ".join(line.words[1:])))
        doubt = _OF_THEIR_OWN.get(verb, Doubt.NOTHING) | _FACT_RESTS_ON.get(fact, Doubt.NOTHING)
        for name in _cast(line, verb):
            if number := _number(table, name) or _likeliest(table, name):
                self._doubt(number, doubt)
        self._doubt(_EVERYONE, _OF_EVERYONE.get(verb, Doubt.NOTHING))

    def explain(self, table: Table, line: JournalLine, command: Command | None, fact: str) -> bool:
        """Could they be why this line fails?"""
        verb = _verb(table, line, command)
        cast = {comparable(name): _number(table, name) for name in _cast(line, verb)}
        strangers = [name for name, number in cast.items() if number is None]
        if any(name in failed for name in strangers for failed in self._unjoined):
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


def _verb(table: Table, line: JournalLine, command: Command | None) -> str:
    """The command that the line gives, or was probably meant to."""
    if command is not None:
        return next(command_words(command))
    first = line.words[0]
    if first in COMMANDS or first in _OF_THEIR_OWN:
        return first
    if _number(table, first) or _likeliest(table, first):
        return _THROW
    return next(iter(nearest(first, COMMANDS)), _THROW)


def _cast(line: JournalLine, verb: str) -> list[str]:
    """The words that stand where names do."""
    first, *rest = line.words
    if verb == _THROW or (verb in ("roll", "challenge") and not nearest(first, [verb])):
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
    with suppress(Refusal):
        return find_character(table, name).number
    return None


def _likeliest(table: Table, name: str) -> int | None:
    return next((table.names[each] for each in nearest(name, table.names)), None)
