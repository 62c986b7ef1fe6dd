"""What both copies did alike, which counts once."""

from collections import defaultdict, deque
from collections.abc import Iterable

from ledger.merging.comparison import Difference
from ledger.merging.renumbering import Numbering, gist, renumbered, unchanged
from ledger.model.events import Entry, Event, Play, Revision
from ledger.play.moments.events import MomentNoted
from ledger.replay.lookup import moment_of
from ledger.rulings.events import CopyPreferred, PlayRedone

Subject = tuple[int, bool]
"""An event that is ruled on, and whether the ruling changes the story."""


def numbering(found: Difference, more: dict[int, int]) -> Numbering:
    """From their numbers to ours. What has none here yet keeps its own, as a negative one."""

    def to(number: int) -> int:
        while number in found.their_identities.merges:
            number -= 1
        if number <= found.shared:
            return number
        return found.known.get(number) or more.get(number, -number)

    return to


def twins(found: Difference) -> dict[int, int]:
    """Rulings on one event are twins for as long as both copies made the same ones."""
    paired: dict[int, int] = {}
    to = numbering(found, paired)
    for entry in found.we_lack:
        roll = to(entry.event.roll) if isinstance(entry.event, MomentNoted) else 0
        if roll > 0 and (noted := moment_of(found.ours.history, roll)):
            paired[entry.number] = noted.number
    ours: dict[Subject, deque[Entry]] = defaultdict(deque)
    for entry in found.they_lack:
        for subject in _subjects(entry, unchanged):
            ours[subject].append(entry)
    for entry in found.we_lack:
        queues = [ours[subject] for subject in _subjects(entry, to)]
        rival = _next_in_all(queues)
        if rival and _does_the_same(rival.event, renumbered(entry.event, to)):
            paired[entry.number] = rival.number
            for queue in queues:
                queue.popleft()
        else:  # The copies have parted ways on these events, so no later ruling is a twin.
            for queue in queues:
                queue.clear()
    return paired


def _next_in_all(queues: list[deque[Entry]]) -> Entry | None:
    if queues and all(queues) and all(queue[0] is queues[0][0] for queue in queues):
        return queues[0][0]
    return None


def _does_the_same(ours: Event, theirs: Event) -> bool:
    """Stricter than the audit's test of a twin, which must still pass earlier releases' merges."""
    match ours, theirs:
        case PlayRedone(undo=one), PlayRedone(undo=other) if one != other:
            return False
        case CopyPreferred(unkept=ended), CopyPreferred(unkept=too) if set(ended) != set(too):
            return False
    return gist(ours) == gist(theirs)


def _subjects(entry: Entry, to: Numbering) -> Iterable[Subject]:
    """A dispute or an uphold neither parts nor pairs the rulings that change the story."""
    targets = () if isinstance(entry.event, Play) else entry.event.targets
    return dict.fromkeys((to(target), isinstance(entry.event, Revision)) for target in targets)
