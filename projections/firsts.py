"""Whether play is the first of its sort this evening, so that its rule is worth saying."""

from itertools import islice

from ledger.model.events import Entry
from ledger.play.kinds import outcome_of
from ledger.play.party.events import SessionBegan
from ledger.replay.history import History

LOOKING_BACK = 90
"""Events. A campaign without sessions hears each rule again after so many."""


def is_a_first(history: History, entry: Entry) -> bool:
    """Has this session had no event of its kind and outcome before?"""
    earlier = History(history.store, entry.number - 1).backwards()
    for each in islice(earlier, LOOKING_BACK):
        if isinstance(each.event, SessionBegan):
            break
        if type(each.event) is type(entry.event) and outcome_of(each.event) == outcome_of(
            entry.event
        ):
            return False
    return True
