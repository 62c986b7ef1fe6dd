"""Storing a whole file of play in one transaction: a journal, or a spreadsheet."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from hashlib import sha256
from typing import NamedTuple, TypeVar

import typer

from cli import storing
from cli.desk import Desk, Report
from cli.output import Line, printable
from cli.render.preview import change_report
from cli.render.sheets import status
from ledger.draft import Draft
from ledger.errors import Refusal
from ledger.text import count, fold

LONG = 2_000
Item = TypeVar("Item")


class Batch(NamedTuple):
    name: str
    size: str
    fingerprint: str
    creates: bool
    run: Callable[[Draft], None]


def fingerprint(rows: Iterable[Iterable[str]]) -> str:
    """Of what a file says, so that saving it another way does not make it a new one."""
    digest = sha256()
    for row in rows:
        digest.update(fold.__wrapped__("|".join(row)).encode(errors="replace") + b"\n")
    return digest.hexdigest()[:32]


def with_progress(items: Sequence[Item], label: str, weight: int = 1) -> Iterator[Item]:
    """A bar on a terminal, for work that takes a while. `weight` is the commands in one item."""
    if len(items) < 2 or len(items) * weight < LONG or not sys.stderr.isatty():
        yield from items
        return
    steps = max(len(items) // 100, 1)
    with typer.progressbar(
        items, label=printable(label), file=sys.stderr, update_min_steps=steps
    ) as bar:
        yield from bar


def store_batch(desk: Desk, batch: Batch, again: bool) -> Report:
    def act(draft: Draft) -> Report:
        earlier = draft.table.files.get(batch.fingerprint)
        if earlier and not again:
            raise Refusal(
                f"{batch.name} is in the ledger already, from @{earlier} on.",
                "To record it a second time, add --again.",
            )
        storing.begin_late(desk, draft)
        draft.origin = batch.fingerprint
        batch.run(draft)
        change = draft.settle()
        return change_report(change) if change else _summary(desk, batch, draft)

    # With a ledger there already, `init` gets its own refusal, or the file's repeat does.
    creating = batch.creates and not desk.path.exists()
    with desk.creating() if creating else nullcontext():
        return storing.transact(desk, act)


def _summary(desk: Desk, batch: Batch, draft: Draft) -> Report:
    first, last = draft.began + 1, draft.head
    events = count(last - draft.began, "event")
    verb = "would store" if desk.dry_run else "stored"
    lines: list[Line | str] = [
        Line(f"{batch.name}: {batch.size} {verb} {events}, @{first} to @{last}.", "title"),
        *(f"  {status(character)}" for character in draft.table.party),
    ]
    if loose := draft.table.loose_ends:
        lines.append(Line(f"{count(len(loose), 'loose end')}: see `moth audit`.", "warn"))
    return Report({"number": last, "first": first, "events": last - draft.began}, lines)
