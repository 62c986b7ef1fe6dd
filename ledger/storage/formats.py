"""A ledger keeps the oldest format that can hold its events, so older releases still read it."""

from collections.abc import Callable

from ledger.model.events import PlayBase
from ledger.play.events import Entry
from ledger.play.party.events import EventLost
from ledger.rulings.events import CopyMerged, PlayCorrected, PlayMoved, PlayUndone, ResultNarrated

NEWEST = 2


def format_of(entry: Entry, stored: Callable[[int], Entry | None]) -> int:
    """2 for whatever the format 1 release would misread, or not understand."""
    event = entry.event
    if isinstance(event, PlayCorrected) and (target := stored(event.target)):
        recast = isinstance(target.event, PlayBase) and target.event.owners != event.play.owners
        return 2 if recast or event.kept else 1
    keeps = isinstance(event, PlayUndone) and event.kept
    new = isinstance(event, EventLost | PlayMoved | CopyMerged | ResultNarrated)
    return 2 if keeps or new or entry.ahead else 1
