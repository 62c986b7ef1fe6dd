"""The log, and one event in full."""

from collections.abc import Container, Iterator, Sequence
from typing import TYPE_CHECKING

from cli.render.lines import Line, event_line, offered
from cli.render.play import style_of
from ledger.model.events import Play
from ledger.model.text import numbers
from ledger.replay.sessions import local_time
from projections.log import LogRow, remarks
from projections.wording.events import chance_text

if TYPE_CHECKING:
    from projections.show import Shown


def log_lines(rows: Sequence[LogRow], damaged: Container[object] = ()) -> Iterator[Line | str]:
    if not rows:
        yield "No event matches."
        return
    width = len(str(rows[-1].number)) + 1
    heading = None
    for row in rows:
        if isinstance(row.facts, Play) and heading != (row.session, row.date):
            heading = row.session, row.date
            yield Line(f"Session {row.session} · {row.date}" if row.session else row.date, "title")
        style = style_of(row.facts) if isinstance(row.facts, Play) else "title"
        label = f"{f'@{row.number}':>{width}}  "
        yield Line(label + dated_text(row), style if row.stands else "undone", width + 2)
        marks = remarks(row)
        if row.number in damaged:
            marks.append("DAMAGED: this cannot be trusted")
        if marks:
            yield Line(f"{'':{width + 2}}[{'; '.join(marks)}]", "warn", width + 3)


def dated_text(row: LogRow) -> str:
    """Play takes its day from the heading above it. A ruling may have come weeks later."""
    if isinstance(row.facts, Play):
        return row.text
    return f"{local_time(row.recorded)[:10]} {row.text}"


def around_dice(row: LogRow) -> list[tuple[str, tuple[int, ...]]]:
    """The row's text in stretches, each with the faces that follow it, for a page to draw."""
    if not isinstance(row.facts, Play):
        return [(dated_text(row), ())]
    words, stretches = "", []
    for piece in row.pieces:
        if isinstance(piece, str):
            words += piece
        else:
            stretches.append((words, piece))
            words = ""
    return [*stretches, (words, ())]


def show_lines(shown: "Shown") -> Iterator[Line | str]:
    row = shown.row
    yield event_line(row.number, row.text, "title" if row.stands else "undone")
    yield from (Line(f"  {mark}", "warn", 4) for mark in remarks(row))
    session = f", in session {row.session}" if row.session else ""
    yield Line(
        f"  Dated {row.date}{session}. Recorded {local_time(row.recorded)} by {row.by}.", "dim"
    )
    sections = {
        "Facts": [f"{name}: {value}" for name, value in shown.in_words.items()],
        "The odds it had": [
            f"{name}: {chance_text(chance)}" + (" ← this" if name == row.outcome else "")
            for name, chance in shown.odds.items()
        ],
        "Does not add up" if row.loose_end else "Did not add up, but was upheld": shown.mismatches,
        "Caused by" if isinstance(row.facts, Play) else "About": list(map(_told, shown.causes)),
        "What came of it": [
            *map(_told, shown.effects),
            *([f"Drawn on by {numbers(shown.used_by)}."] if shown.used_by else []),
        ],
        "Retries": [f"@{retry.first} {retry.text}" for retry in shown.retries],
        "Rulings": [
            f"@{r.number} {local_time(r.recorded)}: {r.text}"
            + "".join(map(" [{}]".format, r.remarks))
            for r in sorted(shown.rulings + shown.other_rulings, key=lambda r: r.number)
        ],
    }
    for heading, lines in sections.items():
        if lines:
            yield Line(heading, "title")
            yield from (Line(f"  {line}", hang=4) for line in lines)
    yield from offered(shown.remedies, "")


def _told(row: LogRow) -> str:
    return f"@{row.number} {row.text}" + (f" [{row.down.text}]" if row.down else "")
