"""Storing a whole file of play in one transaction: a journal, or a spreadsheet."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from typing import NamedTuple, TypeVar

import typer

from cli import storing
from cli.desk import Desk, Report
from cli.output import Line, printable
from cli.render.preview import change_report
from cli.render.sheets import status
from cli.repeats import compare
from ledger.draft import Draft
from ledger.text import count

LONG = 2_000
Item = TypeVar("Item")


class Batch(NamedTuple):
    name: str
    unit: str
    """What its items are called: commands, or rows."""
    said: Callable[[], Iterable[Iterable[str]]]
    """Each item by value, so that saving a file another way does not make it a new one."""
    creates: bool
    run: Callable[[Draft, int], None]
    """Plays the items, leaving out that many at the start."""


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


def store_batch(desk: Desk, batch: Batch, again: bool = False, only_new: bool = False) -> Report:
    def act(draft: Draft) -> Report:
        repeat = compare(batch.said(), draft.table.files)
        if not again:
            repeat.check(batch.name, batch.unit, only_new)
        skipped = repeat.taken if only_new else 0
        storing.begin_late(desk, draft)
        draft.origin = repeat.origin
        batch.run(draft, skipped)
        change = draft.settle()
        summary = _summary(
            desk, f"{batch.name}: {count(repeat.items - skipped, batch.unit)}", draft
        )
        report = change_report(change) if change else summary
        return report._replace(json=report.json | summary.json)

    # With a ledger there already, `init` gets its own refusal, or the file's repeat does.
    creating = batch.creates and not desk.path.exists()
    with desk.creating() if creating else nullcontext():
        return storing.transact(desk, act)


def _summary(desk: Desk, what: str, draft: Draft) -> Report:
    first, last = draft.began + 1, draft.head
    events = count(last - draft.began, "event")
    verb = "would store" if desk.dry_run else "stored"
    lines: list[Line | str] = [
        Line(f"{what} {verb} {events}, @{first} to @{last}.", "title"),
        *(f"  {status(character)}" for character in draft.table.party),
    ]
    if loose := draft.table.loose_ends:
        lines.append(Line(f"{count(len(loose), 'loose end')}: see `moth audit`.", "warn"))
    return Report({"number": last, "first": first, "events": last - draft.began}, lines)
