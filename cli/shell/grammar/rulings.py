"""The grammar of rulings."""

from typing import Annotated

import typer

from cli.parsing.numbers import read_number
from cli.terminal import options
from cli.terminal.completion import Names
from cli.terminal.options import argument, flag, valued
from ledger.model.commands import Command
from ledger.rulings.commands import AcceptLooseEnds, Dispute, Move, Narrate, Redo, Undo, Uphold


def dispute(
    number: options.Number,
    reason: Annotated[str, valued("--reason", "TEXT", "The complaint.")],
) -> Command:
    """Mark play as questioned, until it is upheld, corrected or undone, or falls."""
    return Dispute(read_number(number), reason)


def uphold(
    numbers: Annotated[list[str] | None, argument("[N]...", "The events to let stand.")] = None,
    for_: Annotated[
        str | None, valued("--for", "NAME", "Accept the loose ends on one sheet.", Names.CHARACTERS)
    ] = None,
    all_: Annotated[bool, flag("--all", "Accept every loose end.")] = False,
    loose_ends: Annotated[
        bool, flag("--loose-ends", "Accept only the loose ends of N, and close no dispute.")
    ] = False,
    reason: options.Reason = "",
) -> Command:
    """Close disputes and accept loose ends. No die or token moves.

    --for and --all accept loose ends only: a dispute is closed by its event's number.
    """
    if [bool(numbers), for_ is not None, all_].count(True) != 1:
        raise typer.BadParameter("Give event numbers, --for NAME or --all: one of the three.")
    if numbers and loose_ends:
        return AcceptLooseEnds(reason=reason, events=map(read_number, numbers))
    if numbers:
        return Uphold(map(read_number, numbers), reason)
    return AcceptLooseEnds(for_, reason)


def undo(
    number: Annotated[
        str | None, argument("[N]", "The event. Default: the latest play that stands.")
    ] = None,
    since: Annotated[str | None, valued("--since", "N", "Undo N and all play after it.")] = None,
    for_: Annotated[
        str | None, valued("--for", "NAME", "Undo this character's latest play.", Names.CHARACTERS)
    ] = None,
    keep_rebirth: options.KeepRebirth = False,
    reason: options.Reason = "",
) -> Command:
    """Undo play, however old. What it caused falls with it.

    If any other event falls or becomes a loose end, a preview is shown first.
    """
    if sum(given is not None for given in (number, since, for_)) > 1:
        raise typer.BadParameter("Give only one of N, --since and --for.")
    typed = number if since is None else since
    return Undo(
        "last" if typed is None else read_number(typed),
        reason=reason,
        since=since is not None,
        character=for_,
        keep_rebirth=keep_rebirth,
    )


def redo(
    number: Annotated[
        str | None, argument("[N]", "The undone event, or its undo. Default: the latest undo.")
    ] = None,
    reason: options.Reason = "",
) -> Command:
    """Take an undo back, whole."""
    return Redo("last" if number is None else read_number(number), reason)


def move(
    number: options.Number,
    follows: Annotated[
        str | None, valued("--after", "M", "The event that it should follow.")
    ] = None,
    session: Annotated[
        str | None, valued("--after-session", "N", "Or follow this session's last play.")
    ] = None,
    with_effects: Annotated[
        bool, flag("--with-effects", "Move what it caused too, such as a death and its rebirth.")
    ] = False,
    reason: options.Reason = "",
) -> Command:
    """Put play at another place in the story. It keeps its number, dice and author."""
    if (follows is None) == (session is None):
        raise typer.BadParameter("Give --after or --after-session: one of the two.")
    after = None if follows is None else read_number(follows)
    return Move(
        read_number(number),
        after=after,
        after_session=session,
        reason=reason,
        with_effects=with_effects,
    )


def narrate(
    number: options.Number, text: Annotated[str, argument("TEXT", "How it went.")]
) -> Command:
    """Say how a roll or challenge went, after its dice have fallen. The audit does not list it."""
    return Narrate(read_number(number), text)
