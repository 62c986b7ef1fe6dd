"""Running a journal's lines through the same commands as the shell."""

from difflib import get_close_matches

import typer
from attrs import evolve

from cli import registry
from cli.batch import Batch, with_progress
from cli.desk import Desk
from cli.formats.journal import JournalLine
from ledger.draft import Draft
from ledger.errors import Refusal

STORING = [
    name for name, listed in registry.COMMANDS.items() if listed.group in ("Play", "Rulings")
]


def journal_batch(desk: Desk, name: str, lines: list[JournalLine]) -> Batch:
    if not lines:
        raise Refusal(f"{name} holds no commands.", "Write one to a line, as you would type them.")

    def run(draft: Draft, skipped: int) -> None:
        inner = evolve(desk, after=None, dry_run=False, yes=desk.yes or desk.dry_run)
        desk.console.draft = draft
        try:
            for line in with_progress(lines[skipped:], name):
                _run_line(inner, line, f"{name}, line {line.number}")
        finally:
            desk.console.draft = None

    creates = lines[0].words[0] == "init"
    return Batch(name, "command", lambda: (line.words for line in lines), creates, run)


def _run_line(desk: Desk, line: JournalLine, place: str) -> None:
    name, *arguments = line.words
    try:
        if name not in STORING or "--help" in arguments:
            raise _not_for_journals(name)
        registry.run(desk, name, arguments)
    except typer.TyperException as error:
        raise registry.misuse(error, f"moth {name}").at(place) from None
    except Refusal as refusal:
        raise refusal.at(place) from None


def _not_for_journals(name: str) -> Refusal:
    if name in registry.COMMANDS:
        return Refusal("A journal holds only play and rulings.", "Run this line from the shell.")
    near = get_close_matches(name[:40], STORING, n=1)
    step = f"Did you mean `{near[0]}`?" if near else "To make the line a comment, start it with #."
    return Refusal(f'There is no command "{name[:40]}".', step)
