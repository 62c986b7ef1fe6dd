"""Fitting a line to a post at the cost of the users' text, so that its dice and outcome stay."""

from collections.abc import Iterable, Iterator

from attrs import fields, has

from cli.render.chat import LONGEST_LINE, clipped
from cli.render.lines import Line, Lines, plain, styled
from ledger.model.events import Entry
from ledger.replay.history import History
from ledger.rulings.events import PlayCorrected

SHORTEST_TEXT = 50


def fitted(lines: Lines, entries: Iterable[Entry], history: History) -> list[Line]:
    """These lines, which tell of these entries."""
    texts = {text for entry in _with_earlier_versions(entries, history) for text in _texts(entry)}
    longest_first = sorted(texts, key=lambda text: (-len(text), text))
    return [_fitted(line, longest_first) for line in styled(lines)]


def _fitted(line: Line, texts: list[str]) -> Line:
    shown = line.text
    for longest in range(LONGEST_LINE, 0, -SHORTEST_TEXT):
        if clipped(plain(shown), LONGEST_LINE) == plain(shown):
            break
        shown = line.text
        for text in texts:
            shown = shown.replace(text, clipped(text, longest))
    return line._replace(text=shown)


def _with_earlier_versions(entries: Iterable[Entry], history: History) -> Iterator[Entry]:
    """A correction is told with the wording that it replaces."""
    for entry in entries:
        yield entry
        if isinstance(entry.event, PlayCorrected):
            target = entry.event.target
            yield from map(history.entry, (target, *history.table.corrections.get(target, ())))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        for each in value:
            yield from _texts(each)
    elif has(kind := type(value)):
        for field in fields(kind):
            yield from _texts(getattr(value, field.name))
