"""Deciding a merge: the entries that follow ours, and the bytes that are kept with them."""

from collections.abc import Iterator

from attrs import evolve

from ledger.deciding.draft import Draft
from ledger.merging.commands import Merge
from ledger.merging.comparison import Copy, Difference, difference
from ledger.merging.conflicts import Conflict, Disagreements, disagreements
from ledger.merging.identities import identities
from ledger.merging.obstacles import cannot_merge, foreseen_obstacle
from ledger.merging.one_story import go_on_with, seal_left_behind
from ledger.merging.original_chains import OriginalRow, new_originals
from ledger.merging.plan import MergePlan, plan_merge
from ledger.merging.preferring import preferring
from ledger.merging.retelling import retelling
from ledger.merging.sides import sides
from ledger.model.commands import Remedy
from ledger.model.errors import ChoiceNeeded, Refusal
from ledger.model.events import Entry, MergedFrom, Play, Revision
from ledger.model.text import numbers, series, tidy
from ledger.play.party.events import SessionBegan
from ledger.replay.change import Merging
from ledger.replay.history import History
from ledger.replay.lookup import restores_a_choice
from ledger.replay.sessions import Calendar, day_of
from ledger.rulings.events import (
    CopyMerged,
    CopyPreferred,
    PlayCorrected,
    PlayMoved,
    PlayRedone,
    PlayUndone,
    Twin,
)
from ledger.storage.codec import unknown_facts
from ledger.storage.originals import originals_of
from ledger.storage.reader import Taken

MOST_NAMED = 8
DONE: dict[type, str] = {
    PlayUndone: "undone",
    PlayRedone: "brought back",
    PlayCorrected: "corrected",
    PlayMoved: "moved",
    CopyPreferred: "settled in a merge",
}


def merge(draft: Draft, command: Merge, ours: Copy, theirs: Copy) -> Taken:
    if command.prefer not in (None, "ours", "theirs"):
        raise Refusal(f'There is no copy called "{command.prefer}".', "Prefer ours or theirs.")
    found = difference(ours, theirs)
    they_lack = [entry.number for entry in found.they_lack]
    # If neither holds all of the other yet, this one is about to.
    whole = None if found.one_chain else go_on_with(found) or "ours"
    report = Merging(
        found.relation,
        found.shared,
        theirs.name,
        they_lack,
        go_on_with=whole,
        seal_left_behind=seal_left_behind(found, whole),
    )
    if found.simply_behind:
        return _copy_rows(draft, found, report)
    plan = plan_merge(found)
    rows = new_originals(found, plan.merge)
    if any(row.is_first_storing for row in rows):
        report = _record_merge(draft, command, plan, rows, report)
    else:
        # Only their own merges are new. Keeping those would give them one to keep, without end.
        rows = []
    draft.follow_merge(needs_confirming=bool(plan.taken or report.conflicts))
    if draft.table.impossible:
        raise cannot_merge(plan, draft.history)
    draft.merging = evolve(report, retelling=retelling(plan, draft.history))
    return Taken((), [row.original for row in rows])


def _copy_rows(draft: Draft, found: Difference, report: Merging) -> Taken:
    store, start, end = found.theirs.store, found.shared, found.theirs.history.head
    draft.pending.add(store.entries(start, end))
    draft.follow_merge(needs_confirming=False)
    draft.merging = evolve(report, taken=end - start, copied=True)
    originals = [each for each in originals_of(store, end) if each.merge > start]
    return Taken(list(store.rows(start, end)), originals)


def _record_merge(
    draft: Draft, command: Merge, plan: MergePlan, rows: list[OriginalRow], report: Merging
) -> Merging:
    firsts = {row.identity: row for row in rows if row.is_first_storing}
    for row in firsts.values():
        _must_be_understood(row, report.copy)
    between = disagreements(plan, command.prefer)
    if between.conflicts and command.prefer is None:
        raise _needs_preference(command, plan, between)
    reason = tidy(command.reason, "reason")
    _take(draft, command, plan, firsts, reason)
    if between.chosen:
        overruled = tuple(each.overruled for each in between.chosen)
        chosen = [each.chosen for each in between.chosen]
        draft.record(command, [CopyPreferred((), overruled), *chosen])
    if between.conflicts:
        _settle(draft, command, plan, between, reason)
    return evolve(
        report,
        taken=len(plan.taken),
        twins=sorted(plan.twins.values()),
        conflicts=[each.number for each in between.conflicts],
        narrations=between.narrations,
        hidden_narrations=between.hidden_narrations,
    )


def _take(
    draft: Draft, command: Merge, plan: MergePlan, firsts: dict[str, OriginalRow], reason: str
) -> None:
    found, theirs = plan.found, plan.found.theirs
    here = identities(found.ours.store, 0, draft.head).numbers
    new = {
        identity: plan.to(number)
        for identity, number in found.their_identities.numbers.items()
        if identity not in here
    }
    own = {number: _identity(found, number) for number in plan.taken}
    twins = tuple(Twin(each, new[each]) for each in sorted(new.keys() - set(own.values())))
    tip = theirs.store.hash_of(theirs.history.head).decode()
    merged = CopyMerged(theirs.name, theirs.history.head, tip, len(own), twins, reason)
    draft.record(command, [merged])
    here |= new
    entries = (
        firsts[identity].as_merged(here)._replace(merged=MergedFrom(identity, number, plan.merge))
        for number, identity in own.items()
    )
    draft.pending.add(_on_their_days(found, entries))


def _settle(
    draft: Draft, command: Merge, plan: MergePlan, between: Disagreements, reason: str
) -> None:
    ours, theirs = sides(plan)
    winner, loser = (ours, theirs) if command.prefer == "ours" else (theirs, ours)
    so_far = History(draft.pending, draft.head)
    draft.record(command, list(preferring(so_far, between, winner, loser, reason)))


def _must_be_understood(row: OriginalRow, copy: str) -> None:
    if unknown := unknown_facts(row.original.body):
        facts = series((f'"{key[:40]}"' for key in unknown), most=4)
        raise Refusal(
            f"{copy} holds a {row.entry.event.TAG} event with facts that this version does not "
            f"know, and that a merge would drop: {facts}.",
            "Nothing was stored. Upgrade Deathshead, and merge again.",
        )


def _identity(found: Difference, number: int) -> str:
    entry = found.their_identities.merged.get(number)
    return (
        entry.merged.hash if entry and entry.merged else found.theirs.store.hash_of(number).decode()
    )


def _on_their_days(found: Difference, entries: Iterator[Entry]) -> Iterator[Entry]:
    """Play that took its day from a session says it outright, if it lands in another."""
    there, sessions = Calendar(found.theirs.history), found.ours.history.table.sessions
    landing = sessions[-1] if sessions else None
    for entry in entries:
        if entry.merged and isinstance(entry.event, Play) and entry.after is None:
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


def _needs_preference(command: Merge, plan: MergePlan, between: Disagreements) -> Refusal:
    conflicts = between.conflicts
    contested = numbers((each.number for each in conflicts), most=MOST_NAMED)
    lines = [f"Both copies ruled on {contested}, and differently."]
    lines += (f"  {_what_each_did(plan, each)}" for each in conflicts[:MOST_NAMED])
    if obstacle := foreseen_obstacle(plan, between):
        lines.append(f"{obstacle} Once you have chosen, the merge says what to rule about that.")
    remedies = [
        Remedy("Keep this ledger's rulings", evolve(command, prefer="ours")),
        Remedy(f"Keep those of {plan.found.theirs.name}", evolve(command, prefer="theirs")),
    ]
    step = (
        "Choose whose rulings hold, in one copy only, and then give everyone that file. "
        "Comparing the copies shows the rulings in full."
    )
    return ChoiceNeeded("\n".join(lines), step, remedies, "prefer")


def _what_each_did(plan: MergePlan, conflict: Conflict) -> str:
    number, found = conflict.number, plan.found
    ours = _by_people(found.ours.history, conflict.ours)
    theirs = _by_people(found.theirs.history, conflict.theirs)
    their_number = plan.their_numbers().get(number, number)
    if _all_name(number, ours) and _all_name(their_number, theirs):
        return f"@{number} was {_did(ours)} here, and {_did(theirs)} there."
    return (
        f"@{number} would end differently in each copy, because of {_whose(ours)} here and "
        f"{_whose(theirs)} there."
    )


def _by_people(history: History, rulings: list[Entry]) -> list[Entry]:
    return [each for each in rulings if not restores_a_choice(history, each)] or rulings


def _all_name(number: int, rulings: list[Entry]) -> bool:
    return all(isinstance(e.event, Revision) and number in e.event.targets for e in rulings)


def _did(rulings: list[Entry]) -> str:
    deeds = (f"{DONE[type(each.event)]} by {each.by} (@{each.number})" for each in rulings[-3:])
    return ", then ".join(deeds)


def _whose(entries: list[Entry]) -> str:
    return series((f"{each.by}'s @{each.number}" for each in entries), most=3)
