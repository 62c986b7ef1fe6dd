"""Deciding a merge: the entries that follow ours, and the bytes that are kept with them."""

from collections.abc import Iterator

from attrs import evolve

from ledger.commands.base import Remedy
from ledger.commands.copies import Merge
from ledger.draft import Draft
from ledger.errors import ChoiceNeeded, Refusal
from ledger.events import Entry, MergedFrom
from ledger.events.base import PlayBase
from ledger.events.party import SessionBegan
from ledger.events.rulings import CopyMerged, Twin
from ledger.merging.comparison import Copy, Difference, difference
from ledger.merging.conflicts import Conflict, conflicts, sides
from ledger.merging.identities import identities
from ledger.merging.kept_chains import KeptRow, kept_rows
from ledger.merging.obstacles import cannot_merge
from ledger.merging.preferring import preferring
from ledger.merging.twins import numbering, twins
from ledger.replay.change import Merging
from ledger.replay.days import day_of
from ledger.replay.history import History
from ledger.replay.sessions import Calendar
from ledger.storage.codec import decode
from ledger.storage.originals import as_originals, originals_of, sound_originals
from ledger.storage.reader import Taken
from ledger.text import numbers, tidy

_DONE = {"undo": "undone", "redo": "brought back", "correct": "corrected", "move": "moved"}
_DONE |= {"prefer": "settled in a merge"}


def merge(draft: Draft, command: Merge, ours: Copy, theirs: Copy) -> Taken:
    if command.prefer not in (None, "ours", "theirs"):
        raise Refusal(f'There is no copy called "{command.prefer}".', "Prefer ours or theirs.")
    found = difference(ours, theirs)
    report = Merging(found.relation, found.shared, theirs.name, [e.number for e in found.they_lack])
    if found.simply_behind:
        span = found.shared, theirs.history.head
        draft.pending.add(theirs.store.entries(*span))
        draft.follow_merge(evolve(report, taken=span[1] - span[0], copied=True))
        kept = originals_of(theirs.store, span[1])
        return Taken(list(theirs.store.rows(*span)), [e for e in kept if e.merge > found.shared])
    if not found.we_lack:
        draft.follow_merge(report)
        return Taken((), ())
    paired = twins(found)
    contested = conflicts(found, numbering(found, paired))
    if contested and command.prefer is None:
        raise _needs_preference(command, theirs.name, contested)

    first, reason = draft.head + 1, tidy(command.reason, "reason")
    taken = [entry.number for entry in found.we_lack if entry.number not in paired]
    given = paired | {number: new for new, number in enumerate(taken, first + 1)}
    to = numbering(found, given)
    rows = _new_originals(found, first)
    here = identities(ours.store, 0, draft.head).numbers
    new = {each: to(n) for each, n in found.their_identities.numbers.items() if each not in here}
    firsts = {row.identity: row for row in rows if row.is_first_storing}
    own = {n: _identity(found, n) for n in taken}
    alike = tuple(Twin(each, new[each]) for each in sorted(new.keys() - set(own.values())))
    tip = theirs.store.hash_of(theirs.history.head).decode()
    merged = CopyMerged(theirs.name, theirs.history.head, tip, len(taken), alike, reason)
    draft.record(command, [merged])
    here |= new
    entries = (
        firsts[own[n]].as_merged(here)._replace(merged=MergedFrom(own[n], n, first)) for n in taken
    )
    draft.pending.add(_on_their_days(found, entries))
    if contested:
        winner, loser = sides(found, to)[:: 1 if command.prefer == "ours" else -1]
        so_far, events = History(draft.pending, draft.head), [each.number for each in contested]
        draft.record(command, list(preferring(so_far, events, winner, loser, reason)))
    settled = [each.number for each in contested]
    draft.follow_merge(
        evolve(report, taken=len(taken), twins=sorted(paired.values()), conflicts=settled)
    )
    if draft.table.impossible:
        back = {here: there for there, here in (found.known | given).items()}
        raise cannot_merge(found, draft.history, lambda n: n if n <= found.shared else back.get(n))
    return Taken((), [row.original for row in rows])


def _identity(found: Difference, number: int) -> str:
    entry = found.their_identities.merged.get(number)
    return (
        entry.merged.hash if entry and entry.merged else found.theirs.store.hash_of(number).decode()
    )


def _new_originals(found: Difference, merge: int) -> list[KeptRow]:
    """Their chain and the chains that they keep, as far as this ledger does not hold them."""
    (_, ours, before), (_, theirs, history) = found.ours, found.theirs
    old = sound_originals(ours, before.head, ours.report)
    held = {original.hash for original, _ in old}
    held |= {row[3] for row in ours.rows(found.shared, before.head)}
    own = as_originals(merge, theirs.rows(found.shared, history.head), theirs.hash_of(found.shared))
    offered = (*own, *originals_of(theirs, history.head))
    new = [
        (each._replace(merge=merge), decode(each.body)) for each in offered if each.hash not in held
    ]
    return list(kept_rows([*old, *new]))[len(old) :]


def _on_their_days(found: Difference, entries: Iterator[Entry]) -> Iterator[Entry]:
    """Play that took its day from a session says it outright, if it lands in another."""
    there, sessions = Calendar(found.theirs.history), found.ours.history.table.sessions
    landing = sessions[-1] if sessions else None
    for entry in entries:
        if entry.merged and isinstance(entry.event, PlayBase) and entry.after is None:
            stored = found.theirs.history.entry(entry.merged.number)
            session = there.session(there.session_of(stored))
            if (
                isinstance(entry.event, SessionBegan)
                and session
                and session.number == stored.number
            ):
                landing = session
            if (day := day_of(stored, session)) != day_of(entry, landing):
                yield entry._replace(on=entry.on or day)
                continue
        yield entry


def _needs_preference(command: Merge, name: str, contested: list[Conflict]) -> Refusal:
    def did(rulings: list[Entry]) -> str:
        return ", then ".join(f"{_DONE[e.event.TAG]} by {e.by} (@{e.number})" for e in rulings[-3:])

    each = [
        f"  @{n} was {did(ours)} here, and {did(theirs)} there."
        for n, ours, theirs in contested[:8]
    ]
    cause = f"Both copies ruled on {numbers((n for n, *_ in contested), most=8)}, and differently."
    remedies = [
        Remedy("Keep this ledger's rulings", evolve(command, prefer="ours")),
        Remedy(f"Keep those of {name}", evolve(command, prefer="theirs")),
    ]
    step = "Choose whose rulings hold. Comparing the copies shows them in full."
    return ChoiceNeeded("\n".join([cause, *each]), step, remedies, "prefer")
