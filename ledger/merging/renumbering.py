"""An event of one copy, in the numbers of another."""

from collections.abc import Callable
from typing import Any, TypeVar

from attrs import evolve

from ledger.model.events import Entry, Event, Play
from ledger.model.facts import declared_facts, with_facts
from ledger.model.mismatch import renumbered_key
from ledger.play.moments.events import MomentNoted
from ledger.replay.notes import keeping_key, ruling_in
from ledger.rulings.events import Accepted, CopyPreferred, PlayDisputed, PlayRedone, ResultNarrated

Numbering = Callable[[int], int]
Facts = TypeVar("Facts")


def unchanged(number: int) -> int:
    """The numbering of this ledger's own events."""
    return number


def renumbered(facts: Facts, to: Numbering) -> Facts:
    if isinstance(facts, Accepted):
        return evolve(facts, number=to(facts.number), mismatch=_key(facts.mismatch, to))
    changes: dict[str, Any] = {}
    for fact in declared_facts(type(facts)):
        if fact.is_reference:
            values = tuple(map(to, fact.values_in(facts)))
        elif fact.is_nested:
            values = tuple(renumbered(each, to) for each in fact.values_in(facts))
        else:
            continue
        if values:
            holds_several = isinstance(getattr(facts, fact.name), tuple)
            changes[fact.name] = values if holds_several else values[0]
    return with_facts(facts, **changes) if changes else facts


def renumbered_entry(entry: Entry, to: Numbering) -> Entry:
    return entry._replace(
        number=to(entry.number),
        event=renumbered(entry.event, to),
        command=to(entry.command),
        after=entry.after and to(entry.after),
    )


def gist(event: Event) -> object:
    """What twins have in common: two rulings that do the same, or two moments of one roll."""
    if isinstance(event, MomentNoted):
        return event.TAG, event.roll
    if isinstance(event, PlayRedone | CopyPreferred):
        return event.TAG, frozenset(event.targets)
    if isinstance(event, PlayDisputed | ResultNarrated):
        return event
    if isinstance(event, Play):
        return object()
    return with_facts(event, reason="")


def _key(key: str, to: Numbering) -> str:
    """An uphold accepts a mismatch, or the keeping of a note."""
    ruling = ruling_in(key)
    return renumbered_key(key, to) if ruling is None else keeping_key(to(ruling))
