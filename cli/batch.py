"""Storing a whole file of play in one transaction: a journal, or a spreadsheet."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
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
    unit: str
    """What its items are called: commands, or rows."""
    said: Iterable[Iterable[str]]
    """Each item by value, so that saving a file another way does not make it a new one."""
    creates: bool
    run: Callable[[Draft, int], None]
    """Plays the items, leaving out that many at the start."""


class Repeat(NamedTuple):
    """How a file stands to those that the ledger has taken."""

    fingerprint: str
    items: int
    taken: int = 0
    """How many items at its start were a whole file before."""
    since: int = 0


def compare(said: Iterable[Iterable[str]], files: Mapping[str, int]) -> Repeat:
    digest, items, taken, since = sha256(), 0, 0, 0
    for items, item in enumerate(said, 1):
        digest.update(fold.__wrapped__("|".join(item)).encode(errors="replace") + b"\n")
        if earlier := files and files.get(digest.hexdigest()[:32]):
            taken, since = items, earlier
    return Repeat(digest.hexdigest()[:32], items, taken, since)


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
    # A confirmed preview runs `act` a second time, on a ledger that has not moved.
    compared: list[Repeat] = []

    def act(draft: Draft) -> Report:
        if not compared:
            compared.append(compare(batch.said, draft.table.files))
        repeat = compared[0]
        if repeat.taken and not again and (repeat.taken == repeat.items or not only_new):
            raise _repeated(batch, repeat)
        if only_new and not repeat.taken and draft.table.files:
            raise Refusal(
                f"{batch.name} does not begin with a file that the ledger has taken.",
                f"If an old {batch.unit} was changed, put the new ones in a file of their own. "
                "If all are new, leave --only-new out.",
            )
        skipped = repeat.taken if only_new else 0
        storing.begin_late(desk, draft)
        draft.origin = repeat.fingerprint
        batch.run(draft, skipped)
        if change := draft.settle():
            return change_report(change)
        return _summary(desk, f"{batch.name}: {count(repeat.items - skipped, batch.unit)}", draft)

    # With a ledger there already, `init` gets its own refusal, or the file's repeat does.
    creating = batch.creates and not desk.path.exists()
    with desk.creating() if creating else nullcontext():
        return storing.transact(desk, act)


def _repeated(batch: Batch, repeat: Repeat) -> Refusal:
    there = f"in the ledger already, from @{repeat.since} on."
    if repeat.taken == repeat.items:
        return Refusal(f"{batch.name} is {there}", "To record it a second time, add --again.")
    return Refusal(
        f"{batch.name} begins with {count(repeat.taken, batch.unit)} {there}",
        "Add --only-new to take just the rest, or --again to record it all.",
    )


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
