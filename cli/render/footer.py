"""What closes a keepsake: its receipt, and whether it is a view of the past."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cli.render.lines import Line
from ledger.model.errors import Damage
from ledger.model.events import Entry
from ledger.model.state import Table
from ledger.proof.seals import SealReport
from ledger.proof.verification import receipt_and_seals
from ledger.replay.history import History

Follower = Callable[[Table, Entry], None]
Advance = Callable[[], object]
"""Moves a progress bar on by one event."""

WHAT_A_RECEIPT_IS = (
    "This is a fingerprint of the table's record, which was kept in Deathshead. "
    "It can show that nobody has tampered with that record since."
)


class Footer(NamedTuple):
    receipt: str | None
    view: str
    """Says so if this is a view of the past, or if there is no receipt."""
    damage: Damage | None = None
    seals: Sequence[SealReport] = ()

    def check(self) -> None:
        """For after it has been shown, since what can be read is still worth having."""
        if self.damage:
            raise self.damage

    def lines(self) -> Iterator[Line]:
        if self.view:
            yield Line(self.view, "warn")
        if self.receipt:
            yield Line(f"Receipt: {self.receipt}", "dim")


def footer_of(
    path: Path,
    history: History,
    past: bool,
    follow: Follower | None = None,
    advance: Advance | None = None,
) -> Footer:
    """`follow` is shown a replay of the history. If it can be, that is the audit's own."""
    if follow and advance:
        follow = _advancing(follow, advance)
    if follow and past:
        table = Table()
        for entry in history.replay(table):
            follow(table, entry)
        follow = None
    view = ""
    if history.until:
        view = f"A view of the past: today's story up to event {history.until}."
    elif past:
        view = f"A view of the past: as the table saw it after event {history.head}."
    try:
        receipt, seals = receipt_and_seals(path, history.head, follow)
        return Footer(str(receipt), view, seals=seals)
    except Damage as damage:
        return Footer(
            None, f"{view} The ledger fails its audit, and so has no receipt.".strip(), damage
        )


def _advancing(follow: Follower, advance: Advance) -> Follower:
    def both(table: Table, entry: Entry) -> None:
        follow(table, entry)
        advance()

    return both
