"""A line in the shell's grammar keeps its meaning, so a surprise in it is only pointed out."""

import re
from collections.abc import Iterator
from contextlib import suppress

from cli.journal.script import Step
from cli.short_lines.doubts import doubts_about
from cli.short_lines.grammar import says_all, understand, words_of
from cli.short_lines.phrases import A_THROW
from ledger.model.errors import Refusal
from ledger.model.state import Table
from ledger.play.moments.commands import Die
from ledger.play.party.commands import BeginSession
from ledger.play.tokens.commands import Challenge, Rest


def remarks_on(step: Step, table: Table) -> Iterator[str]:
    """`table` is the one that the line meets."""
    line, command = step.line, step.command
    if step.short:
        return
    if isinstance(command, Rest) and not command.everyone and says_all(words_of(line.text)[1:]):
        yield f'Line {line.number} rested only a name with "all" in it. The party is `rest --all`.'
    if isinstance(command, BeginSession):
        words = words_of(line.text)
        words[-1] = words[-1]._replace(comment="")  # In this grammar, a comment is meant.
        with suppress(Refusal):  # As a short line it need not make sense.
            for doubt in doubts_about(words, understand(words, table), table):
                yield f"Line {line.number}: {doubt.cause} {doubt.instead}"
    if isinstance(command, Challenge | Die) and command.dice is None:
        text = command.how if isinstance(command, Die) else command.action
        if re.search(":[0-9]", text) and A_THROW.search(text) and text in line.text.split():
            yield f'Line {line.number}: "{text[:40]}" is text. Dice need a space after the colon.'
