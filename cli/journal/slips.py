"""Readings that the prompt shows at once, but that nobody would notice in a journal."""

from cli.parsing.words import Word
from cli.shell.registry import shape
from cli.short_lines.grammar import COMMAND_WORDS, TypedCommand
from ledger.model.errors import Refusal
from ledger.model.names import Misspelt
from ledger.model.state import Table
from ledger.model.text import comparable

_OPENS_PROSE = ("a", "an", "the", "i", "he", "she", "it", "we", "they", "you", "all")


def doubtful_name(first: Word, table: Table) -> Misspelt | None:
    """`He falls 4: 2` need not be Helen's roll, nor Mathew's."""
    typed = comparable(first.text)
    if first.quoted or typed in COMMAND_WORDS or typed in table.names:
        return None
    fits = [name for name in table.names if typed in name]
    if len(fits) != 1 or (f" {typed}" in f" {fits[0]}" and typed not in _OPENS_PROSE):
        return None
    meant = table.characters[table.names[fits[0]]].name
    cause = f'"{first.text}" is only a part of a name.'
    return Misspelt(cause, f'Did you mean "{meant}"?', first.text, meant)


def check_for_strays(words: list[Word], typed: TypedCommand) -> None:
    """Refuse a slip in a shell command, which as a short line would be stored as text."""
    flags = shape(typed.command).flags
    for word in words:
        if not word.quoted and f"-{word.text}" in flags:
            raise Refusal(f'"{word.text}" would be stored as text.', f"Write -{word.text}.")
    if typed.stray and words[0].text.lower() in COMMAND_WORDS:
        raise Refusal(
            f'"{typed.stray[:40]}" is left over.',
            "Give it its flag, or put the whole text that it is a part of in double quotes.",
        )
