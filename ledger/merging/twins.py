"""What both copies did alike, which counts once."""

from collections import defaultdict
from collections.abc import Iterable

from ledger.merging.comparison import Difference
from ledger.merging.renumbering import Numbering, gist, renumbered
from ledger.model.events import Entry, Event, Play, Revision
from ledger.play.moments.events import MomentNoted
from ledger.replay.lookup import moment_of
from ledger.rulings.events import CopyPreferred, PlayRedone


def numbering(found: Difference, more: dict[int, int]) -> Numbering:
    """From their numbers to ours. What has none here yet keeps its own, as a negative one."""

    def to(number: int) -> int:
        while number in found.their_identities.merges:
            number -= 1
        return (
            number
            if number <= found.shared
            else found.known.get(number) or more.get(number, -number)
        )

    return to


def twins(found: Difference) -> dict[int, int]:
    """Rulings on one event are twins for as long as both copies made the same ones."""
    paired: dict[int, int] = {}
    to = numbering(found, paired)
    for entry in found.we_lack:
        roll = to(entry.event.roll) if isinstance(entry.event, MomentNoted) else 0
        if roll > 0 and (noted := moment_of(found.ours.history, roll)):
            paired[entry.number] = noted.number
    ours: dict[tuple[int, bool], list[Entry]] = defaultdict(list)
    for entry in reversed(found.they_lack):
        for subject in _subjects(entry, int):
            ours[subject].append(entry)
    for entry in found.we_lack:
        queues = [ours[subject] for subject in _subjects(entry, to)]
        if not queues:
            continue
        first = queues[0][-1] if queues[0] else None
        alike = first and _does_the_same(first.event, renumbered(entry.event, to))
        if first and alike and all(queue and queue[-1] is first for queue in queues):
            paired[entry.number] = first.number
        for queue in queues:
            del queue[-1 if entry.number in paired else 0 :]
    return paired


def _does_the_same(ours: Event, theirs: Event) -> bool:
    """Stricter than the audit's test of a twin, which must still pass earlier releases' merges."""
    match ours, theirs:
        case PlayRedone(undo=one), PlayRedone(undo=other) if one != other:
            return False
        case CopyPreferred(unkept=ended), CopyPreferred(unkept=too) if set(ended) != set(too):
            return False
    return gist(ours) == gist(theirs)


def _subjects(entry: Entry, to: Numbering) -> Iterable[tuple[int, bool]]:
    """A dispute or an uphold neither parts nor pairs the rulings that change the story."""
    targets = () if isinstance(entry.event, Play) else entry.event.targets
    return dict.fromkeys((to(target), isinstance(entry.event, Revision)) for target in targets)
