"""A progress bar, for work that turns out to take a while."""

import sys
from collections.abc import Iterator, Sequence
from time import monotonic
from typing import TypeVar

import typer

from cli.render.lines import printable

QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1
Item = TypeVar("Item")


def with_progress(items: Sequence[Item], label: str) -> Iterator[Item]:
    """Yield the items. On a terminal, a bar appears once they have taken `QUIET_SECONDS`.

    It goes by time, since one ruling may cost as much as thousands of rolls.
    """
    if not sys.stderr.isatty():
        yield from items
        return
    deadline = monotonic() + QUIET_SECONDS
    done = 0
    while done < len(items) and monotonic() < deadline:
        yield items[done]
        done += 1
    if done == len(items):
        return
    with typer.progressbar(length=len(items), label=printable(label), file=sys.stderr) as bar:
        bar.update(done)
        drawn, drawn_at = done, monotonic()
        for index in range(done, len(items)):
            yield items[index]
            if monotonic() - drawn_at >= _REDRAW_SECONDS:
                bar.update(index + 1 - drawn)
                drawn, drawn_at = index + 1, monotonic()
        bar.update(len(items) - drawn)
