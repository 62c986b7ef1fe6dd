"""Pointing to what a sync tool has left beside the ledger."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from cli.render.lines import Line


def conflict_copy_lines(
    copies: Iterable[str | Path], to_paste: Callable[[str, Path], str]
) -> Iterator[Line]:
    for copy in copies:
        yield Line(
            f"{Path(copy).name} looks like a sync tool's conflict copy, and holds events that "
            "this ledger lacks. To see them:",
            "warn",
            1,
        )
        yield Line("  " + to_paste("compare", Path(copy)), "hint", verbatim=True)
