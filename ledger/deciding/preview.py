"""What a preview may show, and knowing that the ledger is still as it saw it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import evolve

from ledger.deciding.draft import Draft
from ledger.model.commands import Command
from ledger.model.errors import LedgerMoved
from ledger.replay.change import Change
from ledger.results import HiddenThrows, NeedsConfirmation, Possibility
from ledger.storage.store import Store

if TYPE_CHECKING:
    from ledger.merging.comparison import Copy


def preview_of(
    command: Command, draft: Draft, outcomes: tuple[Possibility, ...], seen: str
) -> NeedsConfirmation:
    """Dice that the product rolls into the past are hidden, so that nobody can fish."""
    before, throws = draft.before, draft.throws
    preview = NeedsConfirmation(
        command=command,
        number=before.head + 1,
        change=draft.change,
        revises=draft.revised,
        seen=seen,
        throws=len(throws.made),
        sealed=throws.sealed and bool(throws.made),
    )
    if not (draft.rolled_into_past or outcomes):
        return preview
    nothing = Change((), before, before)
    hidden = HiddenThrows(draft.change, outcomes, throws.dice)
    return evolve(preview, change=nothing, hidden=hidden)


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
