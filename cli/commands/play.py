from pathlib import Path
from typing import Annotated

from cli import batch
from cli.commands import options
from cli.commands.options import argument
from cli.desk import Desk
from cli.formats.journal import read_journal
from cli.formats.text import read_text
from cli.journal import journal_batch


def play(
    desk: Desk,
    file: Annotated[Path, argument("FILE", "A journal, or - for standard input.")],
    again: options.Again = False,
    encoding: options.Encoding = None,
) -> None:
    """Run a journal: a text file of commands, stored whole or not at all.

    If it starts with `init`, the ledger is created.
    """
    lines = read_journal(read_text(file, encoding))
    desk.announce(batch.store_batch(desk, journal_batch(desk, file.name, lines), again))
