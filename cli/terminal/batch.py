"""Storing a whole file of play in one transaction: a journal, or a spreadsheet."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from typing import NamedTuple, TypeVar

import typer

from cli.render.lines import Line, printable
from cli.render.results import Answer, answer_to
from cli.render.sheets import status
from cli.terminal.executing import carry_out
from cli.terminal.invocation import Invocation
from cli.terminal.repeats import compare
from ledger.draft import Batch, Draft
from ledger.replay.state import Table
from ledger.results import Result
from ledger.text import count

LONG = 2_000
Item = TypeVar("Item")


class PlayFile(NamedTuple):
    name: str
    unit: str
    """What its items are called: commands, or rows."""
    said: Callable[[], Iterable[Iterable[str]]]
    """Each item by value, so that saving a file another way does not make it a new one."""
    creates: bool
    run: Callable[[Draft, int], None]
    """Executes the items, leaving out that many at the start."""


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


def store_file(
    call: Invocation, file: PlayFile, again: bool = False, only_new: bool = False
) -> Answer:
    items = last = 0

    def script(draft: Draft) -> None:
        nonlocal items, last
        repeat = compare(file.said(), draft.before.table.files)
        if not again:
            repeat.check(file.name, file.unit, only_new)
        skipped = repeat.taken if only_new else 0
        draft.origin = repeat.origin
        file.run(draft, skipped)
        items, last = repeat.items - skipped, draft.head

    def tell(result: Result) -> Answer:
        events = last - result.number + 1
        counts: dict[str, object] = {"number": last, "first": result.number, "events": events}
        if call.after is not None and (result.entries or events):
            json, lines = answer_to(result)
            return Answer(json | counts if result.entries else json, lines)
        verb = "would store" if call.dry_run else "stored"
        what = f"{file.name}: {count(items, file.unit)} {verb} {count(events, 'event')}"
        title = Line(f"{what}, @{result.number} to @{last}.", "title")
        return Answer(counts, [title, *(_sheets(result.history.table) if result.entries else ())])

    # With a ledger there already, `init` gets its own refusal, or the file's repeat does.
    with call.creating() if file.creates and not call.path.exists() else nullcontext():
        return carry_out(call, Batch(script), tell)


def _sheets(table: Table) -> Iterator[Line | str]:
    yield from (f"  {status(character)}" for character in table.party)
    if loose := table.loose_ends:
        yield Line(f"{count(len(loose), 'loose end')}: see `moth audit`.", "warn")
