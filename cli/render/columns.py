"""Columns and bars."""

from collections.abc import Iterable, Iterator, Sequence

from tabulate import tabulate

from cli.render.lines import Line, printable


def aligned(
    headers: Sequence[str], rows: Iterable[Sequence[object]], left: int = 1
) -> Iterator[Line | str]:
    """The first `left` columns are text, and the rest figures."""
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    align = ["left"] * left + ["right"] * (len(headers) - left)
    text = tabulate(
        cells, headers, "plain", disable_numparse=True, colalign=align if cells else None
    )
    heading, *body = text.split("\n")
    yield Line(heading.rstrip(), "title")
    yield from (line.rstrip() for line in body)


def bar(value: float, most: float, width: int = 30) -> str:
    return "█" * round(width * value / most) if most else ""
