"""`moth backup`, `restore`, `repair`, `salvage` and `rebuild`."""

from pathlib import Path
from typing import Annotated, NoReturn

import typer

from cli import files
from cli.parsing.pasting import pasteable
from cli.render.lines import Line, aside_lines
from cli.render.receipts import garbled_lines
from cli.terminal import output
from cli.terminal.failures import DAMAGED, RESTORE, RESTORED, restoring
from cli.terminal.invocation import Invocation
from cli.terminal.options import argument, flag, valued
from cli.terminal.receipts import read_pasted
from ledger.model.errors import Damage, Refusal
from ledger.model.text import count, numbers, series
from ledger.proof import repair as repairing
from ledger.proof import salvage as salvaging
from ledger.proof.receipts import read_receipts
from ledger.storage import backup as backups
from ledger.storage.connection import exists_already
from ledger.storage.file_kinds import starts_as_backup, starts_as_ledger

_ONLY_WHOLE = (
    "No ledger was made, and no command makes one from part of a backup. Try another copy of the "
    "backup. Its sound events can still mend a damaged ledger of this campaign, with `moth repair`."
)


def backup(call: Invocation, file: Annotated[Path, argument("FILE", "The file to write.")]) -> None:
    """Write every event as JSON Lines, verifying each.

    The only file that it replaces is an earlier backup whose events are all in this one.
    """
    head = call.campaign.history().head
    files.check_destination(file, backup=True)
    if file.is_file() and not backups.supersedes(call.campaign.store, backups.read_lines(file)):
        cause = f"{file} exists already, and holds what this ledger does not."
        if not starts_as_backup(file):
            raise Refusal(cause, "Choose another path.")
        step = "Choose another path. Or see what it holds, and take that in first:"
        raise Refusal(cause, step + _taking_in(call, file))
    aside = files.write(file, backups.backup_lines(call.campaign.store, head), backup=True)
    answer = {"output": str(file), "events": head, "set_aside": str(aside) if aside else None}
    call.show(answer, [f"Wrote {count(head, 'event')} to {file}.", *aside_lines(aside)])


def restore(call: Invocation, file: Annotated[Path, argument("FILE", "A backup.")]) -> None:
    """Check a backup, and make a new ledger from it with the same hashes."""
    if not file.exists():
        raise Refusal(f"There is no file {file}.", "Check its name and folder.")
    if starts_as_ledger(file):
        step = "It needs no restoring: name it with --ledger, or mend another with `moth repair`."
        raise Refusal(f"{file} is a ledger, not a backup.", step)
    if call.path.exists():
        raise exists_already(call.path, "Name the new ledger with --ledger.")
    try:
        events = backups.restore(backups.read_lines(file), call.path)
    except Damage as damage:
        _give_up(f"The backup is damaged: {damage}", _ONLY_WHOLE)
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
    given = read_receipts(read_pasted(receipts))
    call.console.say(garbled_lines(given.garbled), error=True)
    try:
        done = repairing.repair(call.path, other, given.receipts)
    except repairing.NothingToMend as refusal:
        raise Refusal(refusal.cause, refusal.next_step + _taking_in(call, other)) from None
    except repairing.OutOfReach as refusal:
        line = call.console.to_paste("repair", other, "--receipt", str(refusal.reached))
        raise Refusal(refusal.cause, f"{refusal.next_step}\n  {line}") from None
    except repairing.InDoubt as refusal:
        raise Refusal(refusal.cause, refusal.next_step + _auditing(other)) from None
    except repairing.Unvouched as refusal:
        instead = "Or play on in that copy, without any later play of this ledger's."
        if starts_as_backup(other):
            instead = f"Or make a new ledger of just what the backup holds:{restoring(other)}"
        raise Refusal(refusal.cause, f"{refusal.next_step} {instead}") from None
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
    if done.more:
        more = f"{other} holds more, which a merge would take."
        lines.append(Line(more + _taking_in(call, other), "warn"))
    call.show({"mended": done.mended, "events": done.events, "kept": str(done.kept)}, lines)


def salvage(
    call: Invocation,
    new: Annotated[Path, argument("PATH", "The new ledger.")],
    keep_later: Annotated[
        bool, flag("--keep-later", "Keep the sound events after the damage too, around a gap.")
    ] = False,
) -> None:
    """Copy the verified part of a damaged ledger into a new one, and say what was lost."""
    try:
        result = salvaging.salvage(call.path, new, call.author if keep_later else None)
    except Damage as damage:
        step = f"No ledger was made. Try `moth repair` with a backup or any copy. Or {RESTORE}"
        if keep_later and (damage.number or 0) > 1:
            step += " Without --keep-later, this copies the events before the damage."
        _give_up(f"The ledger is damaged: {damage}", step)
    lines: list[Line | str] = [Line(f"Copied @1 to @{result.kept} into {new}.", "title")]
    if result.cause:
        lines.append(f"The damage: {result.cause}")
    if result.lost:
        kinds = series((f"{times:,} {kind}" for kind, times in result.lost.items()), most=30)
        lines.append(f"Left behind: {count(sum(result.lost.values()), 'later event')} ({kinds}).")
        would_keep = "" if keep_later else " --keep-later would keep them."
        lines.append(f"`moth log` on the old file still shows them.{would_keep}")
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
    if result.was_sealed:
        lines.append("The dice were sealed. Seal them again in the new ledger, with `moth seal`.")
    lines.append("Check the new ledger against the group's receipts, with `moth audit --receipt`.")
    call.show({"ledger": str(new)} | result._asdict(), lines)


def rebuild(call: Invocation) -> None:
    """Verify every event, then renew the protection against edits, the views and the snapshot."""
    events = call.campaign.rebuild()
    call.show({"events": events}, [f"{count(events, 'event')} verified. The rest is rebuilt."])


def _taking_in(call: Invocation, other: Path) -> str:
    return "".join(f"\n  {call.console.to_paste(verb, other)}" for verb in ("compare", "merge"))


def _auditing(other: Path) -> str:
    """The commands that check a copy against a receipt. Only a ledger can be audited."""
    first, ledger = (restoring(other), RESTORED) if starts_as_backup(other) else ("", other)
    return f"{first}\n  {pasteable('audit', '--receipt', 'RECEIPT', ledger=ledger)}"


def _give_up(cause: str, next_step: str) -> NoReturn:
    """For damage to which the usual advice does not apply."""
    output.say([Line(cause, "bad"), next_step], error=True)
    raise typer.Exit(DAMAGED)
