"""Every kind of event and every fact, for tests that a table leaves none out."""

import attrs

from ledger.model.facts import declared_facts
from ledger.storage.codec import EVENT_TYPES


def all_facts():
    """Each class that is stored, be it an event or held by one, with each of its facts."""
    waiting, seen = list(EVENT_TYPES.values()), set()
    while waiting:
        holder = waiting.pop()
        if holder not in seen:
            seen.add(holder)
            for fact in declared_facts(holder):
                yield holder, fact
                waiting += filter(attrs.has, fact.types)


def must_list(listed, due, where):
    """The names `listed` are those that are `due`, in any order."""
    lacking, extra = sorted(set(due) - set(listed)), sorted(set(listed) - set(due))
    assert not lacking, f"{where} lacks {', '.join(lacking)}"
    assert not extra, f"{where} should not have {', '.join(extra)}"


def must_cover(table, where, base=object, but=()):
    """`table` has as keys the classes of all the events under `base`, `but` those left out."""
    kinds = {kind for kind in EVENT_TYPES.values() if issubclass(kind, base)} - set(but)
    must_list([kind.__name__ for kind in table], [kind.__name__ for kind in kinds], where)
