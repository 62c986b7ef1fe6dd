import codecs
import io
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from cli import files
from cli.render.lines import Line
from cli.terminal import output
from cli.terminal.invocation import Invocation
from cli.terminal.options import argument
from ledger import salvage as salvaging
from ledger.errors import Damage, Refusal
from ledger.storage import backup as backups
from ledger.storage.connection import exists_already
from ledger.text import count, series

LONGEST_LINE = 32 * 2**20


def backup(call: Invocation, file: Annotated[Path, argument("FILE", "The file to write.")]) -> None:
    """Write every event as JSON Lines, verifying each.

    The only file that it replaces is an earlier backup whose events are all in this one.
    """
    head = call.campaign.history().head
    files.check_destination(file, backup=True)
    if file.is_file() and not backups.supersedes(call.campaign.store, _lines(file)):
        cause = f"{file} exists already, and holds what this ledger does not."
        raise Refusal(cause, "Choose another path, or delete it first.")
    with files.replacing(file, backup=True) as written:
        written.writelines(backups.backup_lines(call.campaign.store, head))
    call.show({"output": str(file), "events": head}, [f"Wrote {count(head, 'event')} to {file}."])


def restore(call: Invocation, file: Annotated[Path, argument("FILE", "A backup.")]) -> None:
    """Check a backup, and make a new ledger from it with the same hashes."""
    if not file.exists():
        raise Refusal(f"There is no file {file}.", "Check its name and folder.")
    if call.path.exists():
        raise Refusal(exists_already(call.path).cause, "Name the new ledger with --ledger.")
    try:
        events = backups.restore(_lines(file), call.path)
    except Damage as damage:
        cause = Line(f"The backup is damaged: {damage}", "bad")
        output.say([cause, "No ledger was made. Try another copy of the backup."], error=True)
        raise typer.Exit(3) from None
    said = f"Restored {count(events, 'event')} to {call.path}."
    call.show({"ledger": str(call.path), "events": events, "number": events}, [said])


def salvage(call: Invocation, new: Annotated[Path, argument("PATH", "The new ledger.")]) -> None:
    """Copy the verified part of a damaged ledger into a new one, and say what was lost."""
    result = salvaging.salvage(call.path, new)
    lines: list[Line | str] = [Line(f"Copied @1 to @{result.kept} into {new}.", "title")]
    if result.cause:
        lines.append(f"The damage: {result.cause}")
    if result.lost:
        kinds = series((f"{times:,} {kind}" for kind, times in result.lost.items()), most=30)
        lines.append(f"Left behind: {count(sum(result.lost.values()), 'later event')} ({kinds}).")
        lines.append("`moth log` on the old file still shows them, to be entered again.")
    if result.unreadable:
        lines.append("Whatever was in the unreadable part is lost too.")
    elif not result.lost:
        lines.append("No event in the file was lost.")
    lines.append("Check the new ledger against the group's receipts, with `moth audit --receipt`.")
    call.show({"ledger": str(new)} | result._asdict(), lines)


def rebuild(call: Invocation) -> None:
    """Verify every event, then make the file's guards, SQL views and snapshot afresh."""
    events = call.campaign.rebuild()
    call.show({"events": events}, [f"{count(events, 'event')} verified. The rest is rebuilt."])


def _lines(file: Path) -> Iterator[str]:
    """A backup has no size limit, so it is streamed. An editor may have saved it again."""
    with file.open("rb") as raw:
        wide = raw.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        with io.TextIOWrapper(raw, "utf-16" if wide else "utf-8-sig", errors="replace") as text:
            yield from iter(lambda: text.readline(LONGEST_LINE), "")
