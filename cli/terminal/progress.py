"""A progress bar, for work that turns out to take a while."""

import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import closing, contextmanager
from threading import Thread
from time import monotonic
from typing import TypeVar

import typer

from cli.render.lines import printable

QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1
Item = TypeVar("Item")


def with_progress(items: Sequence[Item], label: str) -> Generator[Item, None, None]:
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


@contextmanager
def counting(steps: int, label: str) -> Iterator[Callable[[], object]]:
    """The same bar, for work that runs its own loop. It gets a function to call at each step."""
    with closing(with_progress(range(steps), label)) as left:
        yield lambda: next(left, None)
        for _ in left:  # It may have taken fewer.
            pass


def while_waiting(work: Callable[[], Item], label: str) -> Item:
    """Do work that has no steps to count. On a terminal, the seconds are counted instead.

    It runs in a thread, since Ctrl-C cannot interrupt a long call into a compiled library.
    """
    if not sys.stderr.isatty():
        return work()
    outcome: Future[Item] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    began, shown = monotonic(), ""
    Thread(target=run, daemon=True).start()
    try:
        while not wait([outcome], QUIET_SECONDS).done:
            shown = f"{printable(label)}  {monotonic() - began:.0f} s"
            typer.echo(f"\r{shown}", nl=False, err=True)
    finally:
        if shown:
            typer.echo(err=True)
    return outcome.result()
