"""Wording that any front end can show. Users' text is never markup, and never a control."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cli.render.direction import in_reading_order
from ledger.model.commands import Remedy
from ledger.model.errors import Refusal
from ledger.model.text import count

# Controls, and the overrides that would make the rest of a line read backwards.
UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
MOST_REMEDIES = 20


class Line(NamedTuple):
    text: str
    style: str = ""
    """Such as `title`, `good`, `warn`, `bad` or `dim`. Only a terminal shows a `hint`."""
    hang: int = 0
    """If set, a terminal wraps the line and indents the rest by this much."""
    remedy: Remedy | None = None
    """The line is its label. It becomes a command to paste, a numbered choice or a button."""
    on_a_page: str = ""
    """What a web page says in its place, if the text speaks of the command line."""
    indent: str = ""
    """What comes before a remedy's label in the text."""
    verbatim: bool = False
    """It is a command or data, to be copied, so nothing unseen may be added to it."""


Lines = Iterable[Line | str]


def printable(text: str) -> str:
    return UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def plain(line: Line | str) -> str:
    """A line as it is shown."""
    if isinstance(line, str):
        return in_reading_order(printable(line))
    return printable(line.text) if line.verbatim else plain(line.text)


def styled(lines: Lines) -> list[Line]:
    return [Line(line) if isinstance(line, str) else line for line in lines]


def event_line(number: int, text: str, style: str = "", indent: str = "") -> Line:
    label = f"{indent}@{number} "
    return Line(label + text, style, hang=len(label))


def offered(
    remedies: Sequence[Remedy], indent: str = "  ", most: int = MOST_REMEDIES
) -> Iterator[Line]:
    """A line for each remedy. Of too many, the last: they are the newest, and the catch-alls."""
    if len(remedies) > most:
        yield Line(f"{indent}{count(len(remedies) - most, 'earlier choice')} left out.", "dim")
    yield from (Line(indent + each.label, remedy=each, indent=indent) for each in remedies[-most:])


def refusal_lines(refusal: Refusal) -> list[Line]:
    # Only a step that ends in commands to paste has more than one line.
    step = Line(refusal.next_step, verbatim="\n" in refusal.next_step)
    return [Line(refusal.cause, "bad"), step, *offered(refusal.remedies)]


def aside_lines(*asides: Path | None) -> list[Line]:
    return [Line(f"What it held before is now in {each}.", "warn") for each in asides if each]
