from pathlib import Path
from typing import Annotated

from cli import batch
from cli.commands.options import argument, flag, valued
from cli.desk import Desk
from cli.formats.journal import read_journal
from cli.formats.text import read_text
from cli.journal import journal_batch

Again = Annotated[bool, flag("--again", "Take a file that this ledger has taken before.")]
Encoding = Annotated[
    str | None, valued("--encoding", "NAME", "For text that is not UTF-8, UTF-16 or Windows-1252.")
]


def play(
    desk: Desk,
    file: Annotated[Path, argument("FILE", "A journal, or - for standard input.")],
    again: Again = False,
    encoding: Encoding = None,
) -> None:
    """Run a journal: a text file of commands, stored whole or not at all.

    If it starts with `init`, the ledger is created.
    """
    lines = read_journal(read_text(file, encoding))
    desk.announce(batch.store_batch(desk, journal_batch(desk, file.name, lines), again))
