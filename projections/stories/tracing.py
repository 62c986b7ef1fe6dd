"""From play that is gone, changed or loose, back to the ruling that made it so."""

from collections.abc import Iterator
from itertools import pairwise

from ledger.model.events import Entry
from ledger.model.mismatch import MismatchKind
from ledger.play.kinds import outcome_of
from ledger.play.moments.events import CharacterReborn
from ledger.replay.history import History
from ledger.replay.lookup import current_event, felled_by
from ledger.rulings.events import PlayCorrected
from projections.wording.facts import differing_facts

# Any other text only words what happened.
TEXT_THAT_RULES_READ = {"skill", "skills", "add_skills", "drop_skills", "archetype", "value"}


def facts_changed(before: Entry, after: Entry) -> list[str]:
    """The names of the facts that differ, apart from mere wording."""
    return [
        fact.name
        for fact in differing_facts(before.event, after.event)
        if str not in fact.types or fact.name in TEXT_THAT_RULES_READ
    ]


def corrections_of(history: History, number: int) -> list[tuple[int, Entry, Entry]]:
    """Those that changed more than its wording, unless they cancel out."""
    if not (rulings := history.table.corrections.get(number)):
        return []
    versions = history.versions(history.entry(number))
    if not facts_changed(versions[0], versions[-1]):
        return []
    steps = zip(rulings, pairwise(versions), strict=False)
    return [(ruling, old, new) for ruling, (old, new) in steps if facts_changed(old, new)]


def only_rewords(history: History, entry: Entry) -> bool:
    """Is it a correction that changed nothing but words?"""
    if not isinstance(entry.event, PlayCorrected):
        return False
    rulings = history.table.corrections.get(entry.event.target, ())
    versions = history.versions(history.entry(entry.event.target))
    return any(
        ruling == entry.number and old.on == new.on and not facts_changed(old, new)
        for ruling, (old, new) in zip(rulings, pairwise(versions), strict=False)
    )


def _turns(history: History, number: int) -> list[int]:
    """The corrections that changed what an event led to: its outcome, choice or character."""
    return [
        ruling
        for ruling, old, new in corrections_of(history, number)
        if outcome_of(old.event) != outcome_of(new.event)
        or {"character", "choice", "subject"} & {*facts_changed(old, new)}
    ]


def loosened_by(history: History, entry: Entry) -> Iterator[int]:
    """The rulings that took away what this play drew on or chose."""
    table = history.table
    for mismatch in table.mismatches.get(entry.number, ()):
        needs: list[int | None] = (
            [mismatch.concerning] if mismatch.kind is MismatchKind.DEFINING else []
        )
        if isinstance(entry.event, CharacterReborn):
            needs = [entry.event.subject, entry.event.death]
        for needed in filter(None, needs):
            if needed in table.left_out:
                yield from filter(None, [felled_by(history, needed)])
                continue
            yield from _turns(history, needed)[-1:]
            yield from (move for move, _ in history.moves.get(needed, [])[-1:])
            reborn = current_event(history, needed)
            if isinstance(reborn, CharacterReborn) and reborn.subject in table.left_out:
                yield from filter(None, [felled_by(history, reborn.subject)])
