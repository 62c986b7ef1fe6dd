"""An event of one copy, in the numbers of another."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from attrs import evolve, fields, has

from ledger.model.events import PlayBase
from ledger.model.mismatch import MismatchKind
from ledger.play.events import Entry, Event
from ledger.play.moments.events import MomentNoted
from ledger.rulings.events import Accepted, CopyPreferred, PlayDisputed, PlayRedone, ResultNarrated

Numbering = Callable[[int], int]
Facts = TypeVar("Facts")

REFERENCES = frozenset(
    {
        *("character", "characters", "helpers", "about", "using", "roll", "miss", "death"),
        *("subject", "challenge", "trigger", "targets", "undo", "after", "parts", "rebirth"),
        *("number", "overruled", "unkept"),
    }
)
"""The facts that name events. So does `target`, except in a roll."""

# What comes before an event's number in the detail of a mismatch's key.
_IN_DETAIL = {
    MismatchKind.DEFINING: "",
    MismatchKind.MISS: "",
    MismatchKind.TRIGGER: "",
    MismatchKind.HELPER: "@",
    MismatchKind.CHOICE: "[a-z]+/[a-z-]+/",
}


def renumbered(facts: Facts, to: Numbering) -> Facts:
    if isinstance(facts, Accepted):
        return evolve(facts, number=to(facts.number), mismatch=_key(facts.mismatch, to))
    changes: dict[str, Any] = {}
    for fact in fields(type(facts)):  # type: ignore[arg-type]
        name, value = fact.name, getattr(facts, fact.name)
        refers = name in REFERENCES or (name == "target" and hasattr(facts, "targets"))
        change = to if refers else lambda each: renumbered(each, to)
        if refers or name in ("play", "kept", "accepted"):
            many = isinstance(value, tuple)
            changes[name] = tuple(map(change, value)) if many else value and change(value)
    return evolve(facts, **changes) if has(type(facts)) else facts  # type: ignore[misc]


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
    if isinstance(event, PlayBase):
        return object()
    return evolve(event, reason="")


def _key(key: str, to: Numbering) -> str:
    def number(found: re.Match[str]) -> str:
        return f"{found[1]}{to(int(found[2]))}"

    if (before := _IN_DETAIL.get(key.partition(":")[0])) is not None:  # type: ignore[call-overload]
        key = re.sub(f"^([^:]*:[^:]*:{before})([0-9]{{1,15}})", number, key)
    return re.sub("^([^:]*:)([0-9]{1,15})", number, key)
