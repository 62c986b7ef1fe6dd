import sys
from pathlib import Path
from typing import Annotated

import typer

from cli import batch
from cli.commands import options
from cli.commands.options import argument
from cli.desk import Desk
from cli.formats.journal import read_journal
from cli.formats.text import read_text
from cli.journal import journal_batch


def play(
    desk: Desk,
    file: Annotated[
        Path | None, argument("[FILE]", "A journal, or - for standard input. Default: the prompt.")
    ] = None,
    again: options.Again = False,
    only_new: options.OnlyNew = False,
    encoding: options.Encoding = None,
) -> None:
    """Open the prompt, or run a journal: a text file of commands.

    A journal is stored whole or not at all. If it starts with `init`, the ledger is created.
    Without FILE and without a terminal, the journal is read from standard input.
    """
    options.at_most_one(again=again, only_new=only_new)
    if file is None and sys.stdin and sys.stdin.isatty():
        if desk.json or desk.dry_run or desk.after or desk.console.ask or again or only_new:
            raise typer.BadParameter("Give a FILE: this is for playing a journal.")
        from cli.prompt.session import Prompt

        Prompt(desk).run()
        return
    file = file or Path("-")
    name = "Standard input" if file == Path("-") else file.name
    lines = read_journal(read_text(file, encoding), name)
    desk.announce(batch.store_batch(desk, journal_batch(desk, name, lines), again, only_new))
