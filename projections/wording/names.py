"""Naming an event by what it was, since its number alone tells a table nothing."""

from collections.abc import Sequence

from ledger.model.events import Entry, Play
from ledger.model.facts import declared_facts
from ledger.model.text import numbers, series
from ledger.play.party.events import CharacterJoined
from ledger.replay.history import History
from ledger.replay.lookup import character_name
from projections.wording.nouns import noun_of

LONGEST_QUOTE = 48
MOST_NAMED = 3


def named(history: History, number: int) -> str:
    """Such as: @12 (Maren's roll "Held the rope")."""
    stored = history.store.entry(number)
    if stored is None:
        return f"@{number}"
    return f"@{number} ({what_it_was(history, history.current(stored))})"


def all_named(history: History, events: Sequence[int]) -> str:
    """Of more than can be read out, only the first is named."""
    if len(events) <= MOST_NAMED:
        return series(named(history, number) for number in events)
    return f"{named(history, events[0])}, {numbers(events[1:], most=5)}"


def what_it_was(history: History, entry: Entry, quoting: bool = True) -> str:
    event = entry.event
    noun = noun_of(event).one
    if not isinstance(event, Play):
        return f"{entry.by}'s {noun}"
    owners = (entry.number,) if isinstance(event, CharacterJoined) else event.owners
    whose = f"{character_name(history, owners[0])}'s" if len(owners) == 1 else "the"
    quote = _own_words(event) if quoting else ""
    if len(quote) > LONGEST_QUOTE:
        quote = quote[: LONGEST_QUOTE - 1].rstrip() + "…"
    return f'{whose} {noun} "{quote}"' if quote else f"{whose} {noun}"


def _own_words(play: Play) -> str:
    """Its wording, or the name of what it set up."""
    for fact in declared_facts(type(play)):
        if fact.corrected and fact.corrected.by == "text":
            return str(getattr(play, fact.name))
    is_a_characters = isinstance(play, CharacterJoined) or play.owners
    return "" if is_a_characters else getattr(play, "name", "")
