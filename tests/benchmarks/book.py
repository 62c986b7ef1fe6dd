"""The chronicle: as HTML against a replay, and how its PDF grows."""

from tests.benchmarks.commands import in_full_replays
from tests.benchmarks.growth import compared, cost
from tests.benchmarks.measuring import FOLDER, LONG, working_copy

SHORT = LONG // 10


def pdf_cost(events):
    book = FOLDER / "chronicle.pdf"
    with working_copy(events) as path:
        least = min(cost(path, "chronicle", "--output", book) for _ in range(3))
        path.with_suffix(".copy").unlink()
    book.unlink()
    return least


def figures():
    yield in_full_replays("chronicle")
    measure = f"`chronicle` as PDF at {LONG:,}, against {SHORT}"
    yield from compared(measure, pdf_cost(SHORT), pdf_cost(LONG))
