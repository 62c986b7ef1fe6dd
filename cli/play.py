"""`moth play` chooses between two front ends, and so stands above both."""

import sys
from inspect import getdoc
from pathlib import Path
from textwrap import indent
from typing import Annotated

import typer

from cli.journal.storing import store_journal
from cli.parsing.text import decode, read_bytes
from cli.parsing.words import read_journal
from cli.short_lines.forms import OTHERS, THROWS
from cli.terminal import options
from cli.terminal.executing import announce
from cli.terminal.invocation import Invocation
from cli.terminal.options import argument


def play(
    call: Invocation,
    file: Annotated[
        Path | None, argument("[FILE]", "A journal, or - for standard input. Default: the prompt.")
    ] = None,
    again: options.Again = False,
    only_new: options.OnlyNew = False,
    encoding: options.Encoding = None,
) -> None:
    """Open the prompt, or run a journal: a text file of the lines that you would type at it.

    A journal is stored whole or not at all. If it starts with `init`, the ledger is created.
    Without FILE and without a terminal, the journal is read from standard input.
    With --after or --after-session, the prompt opens at that place in the story.
    """
    options.at_most_one(again=again, only_new=only_new)
    if file is None and sys.stdin and sys.stdin.isatty():
        if call.json or call.dry_run or call.console.ask or again or only_new:
            raise typer.BadParameter("Give a FILE: this is for playing a journal.")
        from cli.prompt.loop import Prompt

        Prompt(call).run()
        return
    file = file or Path("-")
    name = "Standard input" if file == Path("-") else file.name
    text, doubt = decode(read_bytes(file), name, encoding)
    lines = read_journal(text, name)
    announce(call, store_journal(call, name, lines, doubt, again, only_new))


# The \b keeps the help from wrapping the lines after it.
_FORMS = indent(f"{THROWS}\n{OTHERS}", "  ")
play.__doc__ = f"{getdoc(play)}\n\nA line is any command of play, or a short form:\n\n\b\n{_FORMS}"
