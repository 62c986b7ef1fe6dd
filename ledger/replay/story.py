"""Play + rulings -> what stands, in order.

A replay makes two passes. The first reads only the few entries that revise the past. The second
streams all play through those revisions into the table, so memory does not grow with the ledger.
"""

from collections.abc import Iterable, Iterator

from ledger.model.events import Entry, Play
from ledger.model.mismatch import IMPOSSIBLE
from ledger.model.state import Fall, SealInForce, Table, Why
from ledger.play.kinds import HAND_CHANGES, apply, check, fall_of, mark_corrected
from ledger.play.moments.events import CharacterReborn
from ledger.play.moments.rules.rebirth import as_if_dead
from ledger.play.party.events import EventLost
from ledger.replay.revisions import Revisions, Slot, amended, narrated
from ledger.rulings.events import (
    PlayCorrected,
    PlayDisputed,
    PlayRedone,
    PlayUndone,
    PlayUpheld,
    ResultNarrated,
)
from ledger.sealing.events import DiceSealed


def story(entries: Iterable[Entry], revisions: Revisions) -> Iterator[Entry]:
    """The entries in story order, with their corrections applied."""
    revised = revisions.reached()
    for entry in entries:
        if entry.number not in revised:
            yield entry
        elif entry.number not in revisions.late:
            yield from _from_its_slot(entry, revisions)


def _from_its_slot(first: Entry, revisions: Revisions) -> Iterator[Entry]:
    """An entry as it now stands, unless it was moved away, and all that was placed after it."""
    waiting: list[tuple[Slot, Entry]] = [(first.number, first)]
    while waiting:
        slot, entry = waiting.pop()
        number = entry.number
        if revisions.moved.get(number, number) == slot:
            if number in revisions.corrected:
                entry = amended(entry, revisions.corrected[number])
            if number in revisions.narrated:
                entry = narrated(entry, revisions.narrated[number])
            yield entry
        waiting += reversed(revisions.under.get(slot, ()))


def evolve(table: Table, entry: Entry, revisions: Revisions) -> None:
    """The one fold: leave out or check an entry of the story, and let what stands happen."""
    number, event = entry.number, entry.event
    if entry.origin is not None:
        table.files[entry.origin] = number
    if replaces := HAND_CHANGES.get(type(event)):
        table.replaced[number] = replaces(table, event)
    if not isinstance(event, Play):
        note_ruling(table, entry)
    elif number in revisions.undone and not isinstance(event, EventLost):
        table.left_out[number] = Fall(Why.UNDONE, revisions.undone[number][-1])
    elif (fall := fall_of(table, event)) and not _is_kept(table, entry, revisions):
        table.left_out[number] = fall
    else:
        if number in revisions.corrected:
            mark_corrected(table, number, event)
        if found := check(table, number, event):
            for mismatch in found:
                if mismatch.kind in IMPOSSIBLE:
                    table.impossible[number] = mismatch
                    return
            table.mismatches[number] = tuple(found)
        apply(table, entry, event)


def _is_kept(table: Table, entry: Entry, revisions: Revisions) -> bool:
    keep, rebirth = revisions.kept.get(entry.number), entry.event
    if not (
        keep and isinstance(rebirth, CharacterReborn) and rebirth.character in table.characters
    ):
        return False
    table.kept[entry.number] = keep
    if (character := table.characters[rebirth.character]).alive:
        as_if_dead(character, rebirth, keep)
    return True


def note_ruling(table: Table, entry: Entry) -> None:
    """The bookkeeping of a ruling. Its effect on the story was taken in by the first pass."""
    number, ruling = entry.number, entry.event
    match ruling:
        case DiceSealed() if not entry.merged:
            table.seal = SealInForce(number, ruling.anchor)
        case PlayDisputed():
            table.disputes[ruling.target] = (*table.disputes.get(ruling.target, ()), number)
        case PlayUpheld():
            for each in ruling.accepted:
                table.accepted[each.number] = (*table.accepted.get(each.number, ()), each.mismatch)
            for target in ruling.targets if ruling.closes_disputes else ():
                _close_disputes(table, target, number)
        case PlayUndone():
            table.undos[number] = ruling.targets
        case PlayRedone():
            back = set(ruling.targets)
            if left := tuple(n for n in table.undos.pop(ruling.undo, ()) if n not in back):
                table.undos[ruling.undo] = left
            table.redos[ruling.undo] = number
        case PlayCorrected():
            table.corrections[ruling.target] = (*table.corrections.get(ruling.target, ()), number)
            _close_disputes(table, ruling.target, number)
        case ResultNarrated():
            table.narrations[ruling.target] = (*table.narrations.get(ruling.target, ()), number)


def _close_disputes(table: Table, target: int, ruling: int) -> None:
    table.closed.update(dict.fromkeys(table.disputes.pop(target, ()), (target, ruling)))
