"""A ledger keeps the oldest format that can hold its events, so older releases still read it."""

from collections.abc import Callable
from functools import cache

from ledger.model.events import Entry, Play
from ledger.model.facts import Fact, declared_facts
from ledger.rulings.events import PlayCorrected

NEWEST = 3


def format_of(entry: Entry, stored: Callable[[int], Entry | None]) -> int:
    """The first format whose release would neither misread the entry, nor drop any of it."""
    event = entry.event
    needed = max(event.SINCE_FORMAT, _format_of_facts(event))
    if entry.ahead or (isinstance(event, PlayCorrected) and _changes_hands(event, stored)):
        return max(needed, 2)
    return needed


def _format_of_facts(holder: object) -> int:
    """A fact at its default is not stored, and so needs no format."""
    needed = 1
    kind: type = type(holder)
    for fact in _could_need_more(kind):
        if getattr(holder, fact.name) != fact.default:
            needed = max(needed, fact.since_format)
        if fact.is_nested:
            needed = max([needed, *map(_format_of_facts, fact.values_in(holder))])
    return needed


@cache
def _could_need_more(holder: type) -> list[Fact]:
    return [fact for fact in declared_facts(holder) if fact.since_format > 1 or fact.is_nested]


def _changes_hands(correction: PlayCorrected, stored: Callable[[int], Entry | None]) -> bool:
    target = stored(correction.target)
    if target is None or not isinstance(target.event, Play):
        return False
    return target.event.owners != correction.play.owners
