from pathlib import Path
from typing import Annotated

import typer

from cli import files
from cli.render.lines import Line, aside_lines
from cli.render.receipts import garbled_lines
from cli.terminal import output
from cli.terminal.invocation import Invocation
from cli.terminal.options import argument, flag, valued
from cli.terminal.pasting import pastes
from ledger.model.errors import Damage, Refusal
from ledger.model.text import count, numbers, series
from ledger.proof import repair as repairing
from ledger.proof import salvage as salvaging
from ledger.proof.receipts import read_receipts
from ledger.storage import backup as backups
from ledger.storage.connection import exists_already


def backup(call: Invocation, file: Annotated[Path, argument("FILE", "The file to write.")]) -> None:
    """Write every event as JSON Lines, verifying each.

    The only file that it replaces is an earlier backup whose events are all in this one.
    """
    head = call.campaign.history().head
    files.check_destination(file, backup=True)
    if file.is_file() and not backups.supersedes(call.campaign.store, backups.read_lines(file)):
        cause = f"{file} exists already, and holds what this ledger does not."
        raise Refusal(cause, "Choose another path, or delete it first.")
    aside = files.write(file, backups.backup_lines(call.campaign.store, head), backup=True)
    answer = {"output": str(file), "events": head, "set_aside": aside and str(aside)}
    call.show(answer, [f"Wrote {count(head, 'event')} to {file}.", *aside_lines(aside)])


def restore(call: Invocation, file: Annotated[Path, argument("FILE", "A backup.")]) -> None:
    """Check a backup, and make a new ledger from it with the same hashes."""
    if not file.exists():
        raise Refusal(f"There is no file {file}.", "Check its name and folder.")
    if call.path.exists():
        raise Refusal(exists_already(call.path).cause, "Name the new ledger with --ledger.")
    try:
        events = backups.restore(backups.read_lines(file), call.path)
    except Damage as damage:
        cause = Line(f"The backup is damaged: {damage}", "bad")
        output.say([cause, "No ledger was made. Try another copy of the backup."], error=True)
        raise typer.Exit(3) from None
    said = f"Restored {count(events, 'event')} to {call.path}."
    call.show({"ledger": str(call.path), "events": events, "number": events}, [said])


def repair(
    call: Invocation,
    other: Annotated[Path, argument("OTHER", "A backup or any copy, even an old one.")],
    receipts: Annotated[
        list[str] | None,
        valued(
            "--receipt", "R", "Vouches for events whose hashes are lost too. Given as to audit."
        ),
    ] = None,
) -> None:
    """Mend damaged events from another copy. Later events and all receipts survive.

    What the copy holds must lead to a hash that the ledger still has, or to a receipt. The damaged
    file is kept beside the ledger.
    """
    given = read_receipts(pastes(receipts))
    call.console.say(garbled_lines(given.garbled), error=True)
    done = repairing.repair(call.path, other, given.receipts)
    what = numbers(done.mended) or "the file's structure"
    lines = [Line(f"Mended {what} from {other}. All {done.events:,} events are verified.", "title")]
    if done.cut:
        lines.append(
            Line("Part of the file could not be read. Check the group's latest receipt.", "warn")
        )
    for receipt in done.unchecked:
        said = f"The receipt {receipt} could not be checked. `moth audit --receipt` says why."
        lines.append(Line(said, "warn"))
    lines.append(Line(f"The damaged file is now {done.kept}."))
    call.show({"mended": done.mended, "events": done.events, "kept": str(done.kept)}, lines)


def salvage(
    call: Invocation,
    new: Annotated[Path, argument("PATH", "The new ledger.")],
    keep_later: Annotated[
        bool, flag("--keep-later", "Keep the sound events after the damage too, around a gap.")
    ] = False,
) -> None:
    """Copy the verified part of a damaged ledger into a new one, and say what was lost."""
    result = salvaging.salvage(call.path, new, call.author if keep_later else None)
    lines: list[Line | str] = [Line(f"Copied @1 to @{result.kept} into {new}.", "title")]
    if result.cause:
        lines.append(f"The damage: {result.cause}")
    if result.lost:
        kinds = series((f"{times:,} {kind}" for kind, times in result.lost.items()), most=30)
        lines.append(f"Left behind: {count(sum(result.lost.values()), 'later event')} ({kinds}).")
        lines.append("`moth log` on the old file still shows them. --keep-later would keep them.")
    if result.gaps:
        lines.append(f"Left out, as a gap that the audit will always show: {numbers(result.gaps)}.")
        lines.append(f"Receipts from @{result.gaps[0]} on cannot be verified. Post a new one.")
    if result.mends:
        lines.append(
            f"Added, to keep the story possible: {numbers(result.mends)}. See `moth audit`."
        )
    if result.unreadable:
        lines.append("Whatever was in the unreadable part is lost too.")
    elif not (result.lost or result.gaps):
        lines.append("No event in the file was lost.")
    lines.append("Check the new ledger against the group's receipts, with `moth audit --receipt`.")
    call.show({"ledger": str(new)} | result._asdict(), lines)


def rebuild(call: Invocation) -> None:
    """Verify every event, then renew the protection against edits, the views and the snapshot."""
    events = call.campaign.rebuild()
    call.show({"events": events}, [f"{count(events, 'event')} verified. The rest is rebuilt."])
