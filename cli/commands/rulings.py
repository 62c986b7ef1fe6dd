from typing import Annotated

import typer

from cli import storing
from cli.commands import options
from cli.commands.options import argument, flag, valued
from cli.desk import Desk
from ledger.change import Change
from ledger.commands import rulings
from ledger.draft import Draft


def dispute(
    desk: Desk,
    number: options.Number,
    reason: Annotated[str, valued("--reason", "TEXT", "The complaint.")],
) -> None:
    """Mark play as questioned, until it is upheld, corrected or down."""
    storing.rule(desk, lambda d: d.rule(rulings.dispute, d.history.number(number), reason))


def uphold(
    desk: Desk,
    numbers: Annotated[list[str] | None, argument("[N]...", "The events to let stand.")] = None,
    for_: Annotated[
        str | None, valued("--for", "NAME", "Accept the loose ends on one sheet.", "for_")
    ] = None,
    all_: Annotated[bool, flag("--all", "Accept every loose end.")] = False,
    reason: options.Reason = "",
) -> None:
    """Close disputes and accept loose ends. No die or token moves.

    --for and --all accept loose ends only: a dispute is closed by its event's number.
    """
    if bool(numbers) + (for_ is not None) + all_ != 1:
        raise typer.BadParameter("Give event numbers, --for NAME or --all: one of the three.")

    def ruling(draft: Draft) -> Change:
        if not numbers:
            return draft.rule(rulings.uphold_loose_ends, for_, reason)
        return draft.rule(rulings.uphold, [draft.history.number(n) for n in numbers], reason)

    storing.rule(desk, ruling)


def undo(
    desk: Desk,
    number: Annotated[
        str | None, argument("[N]", "The event. Default: the latest play that stands.")
    ] = None,
    since: Annotated[str | None, valued("--since", "N", "Strike N and all play after it.")] = None,
    for_: Annotated[
        str | None, valued("--for", "NAME", "Strike this character's latest play.", "for_")
    ] = None,
    reason: options.Reason = "",
) -> None:
    """Strike play, however old. What it caused falls with it.

    If any other event falls or becomes a loose end, a preview is shown first.
    """
    if sum(each is not None for each in (number, since, for_)) > 1:
        raise typer.BadParameter("Give only one of N, --since and --for.")

    def ruling(draft: Draft) -> Change:
        if since is not None:
            return draft.rule(rulings.undo_since, draft.history.number(since), reason)
        if number is not None and not _is_last(number):
            return draft.rule(rulings.undo, draft.history.number(number), reason)
        return draft.rule(rulings.undo_latest, for_, reason)

    storing.rule(desk, ruling)


def redo(
    desk: Desk,
    number: Annotated[
        str | None, argument("[N]", "The undone event, or its undo. Default: the latest undo.")
    ] = None,
    reason: options.Reason = "",
) -> None:
    """Take an undo back, whole."""

    def ruling(draft: Draft) -> Change:
        latest = number is None or _is_last(number)
        return draft.rule(
            rulings.redo, None if latest else draft.history.number(str(number)), reason
        )

    storing.rule(desk, ruling)


def _is_last(typed: str) -> bool:
    return typed.strip().lower() == "last"
