"""`moth compare` and `moth merge`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from cli.render.copies import comparison_lines
from cli.render.lines import Line, offered
from cli.render.results import answer_to
from cli.terminal import options
from cli.terminal.executing import announce, carry_out
from cli.terminal.failures import REFUSED
from cli.terminal.invocation import Console, Invocation
from cli.terminal.options import argument, valued
from ledger.merging.commands import Merge
from ledger.merging.obstacles import CannotMerge
from ledger.model.commands import Remedy
from ledger.storage.backup import is_backup
from projections.copies import comparisons

Other = Annotated[Path, argument("OTHER", "Another copy of this campaign, or a backup of one.")]


def compare(call: Invocation, other: Other) -> None:
    """Say how this ledger and another copy stand, and list what each lacks."""
    found = comparisons.compare(call.path, other)
    taking = []
    if (found.only_theirs or found.lacks_originals) and found.go_on_with != "theirs":
        taking = [Remedy("To take what this ledger lacks", Merge(other))]
    call.show(found, [*comparison_lines(found, other.name), *offered(taking, "")])


def merge(
    call: Invocation,
    other: Other,
    prefer: Annotated[
        Literal["ours", "theirs"] | None,
        valued("--prefer", "ours|theirs", "Whose rulings hold, where both ruled on one event."),
    ] = None,
    reason: options.Reason = "",
) -> None:
    """Take what this ledger lacks from another copy, which is only read.

    If this ledger is simply behind, their events are copied. Otherwise they follow ours with new
    numbers, after a preview, and their originals are kept so that their receipts still match.
    """
    try:
        announce(call, carry_out(call, Merge(other, prefer, reason), answer_to))
    except CannotMerge as refusal:
        call.console.say([Line(refusal.cause, "bad"), Line(refusal.next_step)], error=True)
        if refusal.remedies:
            call.console.say(["In this ledger", *offered(refusal.remedies)], error=True)
        if refusal.there and is_backup(other):
            step = Line(f"{other.name} is a backup: rule in its ledger, or restore it first.")
            call.console.say([step], error=True)
        elif refusal.there:
            Console(ledger=other).say([f"In {other.name}", *offered(refusal.there)], error=True)
        raise typer.Exit(REFUSED) from None
