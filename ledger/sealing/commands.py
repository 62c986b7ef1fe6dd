"""Sealing the dice, and the word that a player gives for a sealed throw."""

import re

from attrs import frozen

from ledger.model.commands import Command
from ledger.model.errors import Refusal

LONGEST_WORD = 32
_WORD = re.compile(f"[a-z0-9]{{0,{LONGEST_WORD}}}")


@frozen
class Seal(Command):
    """From now on, the product's dice follow from a new secret and a player's word."""


def is_word(stored: str) -> bool:
    return _WORD.fullmatch(stored) is not None


def as_word(typed: str) -> str:
    """Few spellings sound alike, so whoever types a spoken word has little to choose from."""
    if not (typed.isascii() and is_word(typed.lower())):
        raise Refusal(
            f'"{typed[:40]}" cannot be the word of a sealed throw.',
            f"Give up to {LONGEST_WORD} letters from a to z, or digits, with no spaces.",
            fact="word",
        )
    return typed.lower()


def word_of(command: Command) -> str:
    """Only the commands that can throw have one."""
    return as_word(getattr(command, "word", ""))
