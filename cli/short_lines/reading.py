"""A line beside the command that it was read as: which part became what."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cli.parsing.words import Word
from cli.shell.registry import shape
from cli.short_lines.grammar import TypedCommand
from cli.short_lines.phrases import character_named, is_flag
from ledger.model.state import Character, Table
from ledger.model.text import comparable

_TEXTS = ("TEXT", "ACTION", "HOW", "TITLE")


class Reading(NamedTuple):
    words: list[Word]
    typed: TypedCommand
    table: Table

    def bare(self, text: str | None) -> str:
        """Without what was typed in quotes."""
        if not text or any(word.quoted and word.text == text for word in self.words):
            return ""
        return re.sub('"[^"]*"', '""', text)

    def names(self, flag: str) -> bool:
        return any(is_flag(word) and word.text == flag for word in self.words)

    def implied(self, flag: str) -> str:
        """The bare text that a flag was given by its place in the line, and not by name."""
        return "" if self.names(flag) else self.bare(dict(self.typed.flags).get(flag))

    def argument(self, index: int, *commands: str) -> str:
        given = self.typed.arguments[index:] if self.typed.command in commands else []
        return self.bare(given[0]) if given else ""

    def texts(self) -> Iterator[str]:
        """Its free text, as opposed to names, numbers and choices."""
        arguments, flags, _ = shape(self.typed.command)
        given = [*zip(arguments, self.typed.arguments, strict=False)]
        given += [(flags[flag], text) for flag, text in self.typed.flags if text]
        return (text for taker, text in given if str(taker.metavar).strip("[]") in _TEXTS)

    @property
    def action(self) -> str:
        return self.argument(1, "roll", "challenge")

    @property
    def actor(self) -> Character | None:
        names = self.typed.arguments
        return character_named(names[0], self.table) if names else None

    def others(self) -> Iterator[tuple[Character, str]]:
        """Those whom the line gives no part, each with a pattern for any word of their name."""
        helpers = [character_named(each, self.table) for each in self.typed.values("--helper")]
        for each in self.table.party:
            if each not in (self.actor, *helpers):
                words = comparable(each.name).split()
                parts = "|".join(re.escape(w) for w in words if w not in ("the", "a", "an", "of"))
                if parts:
                    yield each, rf"(?<!\w)(?:the )?(?:{parts})(?![\w-])"
