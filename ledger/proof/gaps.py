"""A new ledger of all the sound events of a damaged one, with a gap for each of the others.

Numbers and bodies stay, but the chain is new from the first gap on. No old receipt from there on
can match, so an edit is never passed off as decay.
"""

from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from ledger.model.errors import Damage
from ledger.model.events import Entry, Event, Part
from ledger.model.mismatch import MismatchKind
from ledger.model.outcomes import Choice
from ledger.play.moments.events import CharacterReborn
from ledger.play.party.events import EventLost
from ledger.proof.forgery import forgeries, merged_in
from ledger.replay.history import History
from ledger.replay.pending import Pending
from ledger.rulings.events import CopyMerged, PlayUndone
from ledger.storage.backup import rebuild_from
from ledger.storage.chain import GENESIS, Row, link
from ledger.storage.codec import encode
from ledger.storage.inspection import Inspection
from ledger.storage.originals import originals_of

REASON = "It cannot stand without an event that was lost"


def bridge(damaged: Inspection, head: int, target: Path, by: str) -> tuple[list[int], list[int]]:
    """The gaps, and the events that were added to make the story possible."""
    recorded = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def stamped(number: int, event: Event, after: int | None = None) -> Entry:
        return Entry(number, event, number, recorded, by, after=after)

    bodies = {number: body for number, _, body, _ in damaged.rows(0, head)}
    # An event's hash can be checked only against the hash before it.
    sound = {
        entry.number: entry
        for entry in damaged.entries(0, head)
        if entry.number not in damaged.faults and (entry.number == 1 or entry.number - 1 in bodies)
    }
    added: list[Entry] = []
    while True:
        unbroken = _unbroken(sound)
        # A later merge cannot be held to its originals, so it leaves a gap too.
        sound = {n: e for n, e in sound.items() if n <= unbroken or type(e.event) is not CopyMerged}
        kept = [sound.get(n) or stamped(n, EventLost(head)) for n in range(1, head + 1)]
        story = Pending(damaged, 0)
        story.add([*kept, *added])
        history = History(story, story.head)
        if not history.table.impossible:
            break
        number, why = next(iter(history.table.impossible.items()))
        if why.kind is MismatchKind.DEAD and why.character and why.concerning:
            reborn = CharacterReborn(why.character, why.concerning, Choice.PASS, as_played=True)
            added.append(stamped(story.head + 1, reborn, after=reborn.death))
        elif isinstance(history.entry(number).event, Part):
            del sound[number]
        else:
            added.append(stamped(story.head + 1, PlayUndone((number,), REASON)))
    for number, fault in forgeries(history, merged_in(story.added)).items():
        raise Damage(number, f"{fault} No gap explains that, so the later events cannot be kept.")
    rows = list(_rows(story.added, {number: bodies[number] for number in sound}))
    rebuild_from(rows, story.head, rows[-1][3], target, originals_of(damaged, unbroken))
    return [n for n in range(1, head + 1) if n not in sound], [entry.number for entry in added]


def _unbroken(sound: dict[int, Entry]) -> int:
    """The last event before the first gap, or before the merge that took it."""
    gap = next(number for number in count(1) if number not in sound)
    merges = ((n, e.event) for n, e in sound.items() if isinstance(e.event, CopyMerged))
    return min((n for n, merge in merges if n < gap <= n + merge.taken), default=gap) - 1


def _rows(entries: list[Entry], bodies: dict[int, bytes]) -> Iterator[Row]:
    previous = GENESIS
    for entry in entries:
        body = bodies.get(entry.number) or encode(entry)
        previous = link(previous, body)
        yield entry.number, entry.event.TAG, body, previous
