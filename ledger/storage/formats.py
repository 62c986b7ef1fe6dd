"""A ledger keeps the oldest format that can hold its events, so older releases still read it."""

from ledger.events import Entry
from ledger.events.party import EventLost

NEWEST = 2


def format_of(entry: Entry) -> int:
    """2 for whatever the format 1 release would misread, or not understand."""
    return 2 if isinstance(entry.event, EventLost) else 1
