"""What a preview may show, and knowing that the ledger is still as it saw it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from attrs import frozen

from ledger.deciding.draft import Draft
from ledger.model.commands import Command
from ledger.model.dice import SIDES, Roller
from ledger.model.errors import LedgerMoved
from ledger.replay.change import Change
from ledger.results import NeedsConfirmation, Stakes
from ledger.rulings.commands import Correct
from ledger.storage.store import Store

if TYPE_CHECKING:
    from ledger.merging.comparison import Copy


@frozen
class PreviewWithContent(NeedsConfirmation):
    """Carries a request's content on to its confirmation."""

    content: str = ""


def preview_of(
    command: Command,
    draft: Draft,
    stakes: Stakes | None,
    seen: str,
    request: str | None = None,
    content: str | None = None,
) -> NeedsConfirmation:
    """Dice that the product rolls into the past are hidden, so that nobody can fish."""
    hidden, before = bool(draft.rolled_into_past or stakes), draft.before
    change = Change((), before, before) if hidden else draft.change
    fields = (command, before.head + 1, change, draft.revised, seen, hidden, stakes, request)
    return NeedsConfirmation(*fields) if content is None else PreviewWithContent(*fields, content)


def stakes_of(command: Command, decide: Callable[[Roller], Draft]) -> Stakes | None:
    """Try a re-roll with the lowest dice and the highest.

    If either leaves an impossible story it is refused now, so a refusal never reveals a throw.
    """
    if not (isinstance(command, Correct) and command.reroll):
        return None
    low, high = (decide(_always(face)).change for face in (1, SIDES))
    return Stakes(
        low.before.find(command.event),
        sorted({*low.falls, *high.falls}),
        sorted({*low.returns, *high.returns}),
        sorted({*low.loosened, *high.loosened}),
    )


def tip(store: Store, other: Copy | None) -> str:
    """Stands for the ledger as it is, and for the copy that a merge reads."""
    ours = _mark(store, store.head())
    return f"{ours}+{_mark(other.store, other.history.head)}" if other else ours


def must_be_as_seen(seen: str, store: Store, other: Copy | None) -> None:
    if seen == tip(store, other):
        return
    moved = f"The ledger has moved from @{seen.partition(':')[0]} to @{store.head()}"
    if other and seen.startswith(tip(store, None)):
        moved = f"{other.name} has changed"
    step = "Nothing was stored. Ask again, to see what it would do now."
    raise LedgerMoved(f"{moved} since the preview.", step)


def _mark(store: Store, head: int) -> str:
    return f"{head}:{store.hash_of(head)[:16].decode(errors='replace')}"


def _always(face: int) -> Roller:
    return lambda count: (face,) * count
