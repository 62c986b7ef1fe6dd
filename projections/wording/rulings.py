"""One sentence for each kind of ruling."""

from collections.abc import Callable
from typing import Any

from ledger.model.events import Entry, Ruling, whole_of
from ledger.model.text import count, numbers
from ledger.replay.history import History
from ledger.replay.lookup import restores_a_choice
from ledger.rulings.events import (
    CopyMerged,
    CopyPreferred,
    KeptRebirth,
    PlayCorrected,
    PlayDisputed,
    PlayMoved,
    PlayRedone,
    PlayUndone,
    PlayUpheld,
    ResultNarrated,
)
from ledger.sealing.events import DiceSealed
from projections.wording.facts import changes_in_words, only_marks_as_played
from projections.wording.names import all_named, named


def _dispute(history: History, entry: Entry, ruling: PlayDisputed) -> str:
    return f"{_author(history, entry)} disputed {_targets(history, ruling)}."


def _uphold(history: History, entry: Entry, ruling: PlayUpheld) -> str:
    verb = "upheld" if ruling.closes_disputes else "accepted the loose ends of"
    return f"{_author(history, entry)} {verb} {_targets(history, ruling)}."


def _undo(history: History, entry: Entry, ruling: PlayUndone) -> str:
    return f"{_author(history, entry)} undid {_targets(history, ruling)}{_keeping(ruling.kept)}."


def _redo(history: History, entry: Entry, ruling: PlayRedone) -> str:
    by = _author(history, entry)
    return f"{by} took back the undo @{ruling.undo} of {_targets(history, ruling)}."


def _correction(history: History, entry: Entry, ruling: PlayCorrected) -> str:
    by, target = _author(history, entry), _targets(history, ruling)
    changes = changes_in_words(history, entry)
    if not changes and not ruling.rerolled and only_marks_as_played(history, entry):
        return f"{by} marked {target} as played, and changed none of its facts."
    verb = "had the dice rolled again for" if ruling.rerolled else "corrected"
    text = f"{by} {verb} {target}"
    if changes:
        if _may_rest_on_another_version(history, entry, ruling):
            text += " in another copy. Against the version here"
        text += ": " + "; ".join(f"{each.fact} {each.text}" for each in changes)
    return f"{text}{_keeping(ruling.kept)}."


def _move(history: History, entry: Entry, ruling: PlayMoved) -> str:
    follows = history.store.entry(ruling.after)
    place = named(history, whole_of(follows) if follows else ruling.after)
    return f"{_author(history, entry)} moved {_targets(history, ruling)} to just after {place}."


def _narration(history: History, entry: Entry, ruling: ResultNarrated) -> str:
    if not ruling.text and entry.command != entry.number and not restores_a_choice(history, entry):
        return f"That correction takes the place of the narration of @{ruling.target}."
    if not ruling.text:
        return f"{_author(history, entry)} took back the narration of {_targets(history, ruling)}."
    return f"{_author(history, entry)} said how {_targets(history, ruling)} went: {ruling.text}"


def _merge(history: History, entry: Entry, ruling: CopyMerged) -> str:
    first, last = entry.number + 1, entry.number + ruling.taken
    if not ruling.taken:
        took = "nothing new"
    elif ruling.taken == 1:
        took = f"one event, @{first}"
    else:
        took = f"{count(ruling.taken, 'event')}, from @{first} to @{last}"
    return f"{_author(history, entry)} merged the copy {ruling.copy}, and took {took}."


def _preference(history: History, entry: Entry, ruling: CopyPreferred) -> str:
    by, overruled = _author(history, entry), numbers(ruling.overruled, most=6)
    if not ruling.targets:
        return f"{by}'s merge chose between two copies' wordings, and overruled {overruled}."
    chose = f"{by} chose between two copies' rulings on {_targets(history, ruling)}"
    return f"{chose}, and overruled {overruled}." if overruled else f"{chose}."


def _seal(history: History, entry: Entry, seal: DiceSealed) -> str:
    return f"{entry.by} sealed the dice."


RULING_SENTENCES: dict[type, Callable[[History, Entry, Any], str]] = {
    PlayDisputed: _dispute,
    PlayUpheld: _uphold,
    PlayUndone: _undo,
    PlayRedone: _redo,
    PlayCorrected: _correction,
    PlayMoved: _move,
    ResultNarrated: _narration,
    CopyMerged: _merge,
    CopyPreferred: _preference,
    DiceSealed: _seal,
}


def _author(history: History, entry: Entry) -> str:
    return f"To that end, {entry.by}'s merge" if restores_a_choice(history, entry) else entry.by


def _targets(history: History, ruling: Ruling) -> str:
    return all_named(history, ruling.targets)


def _keeping(kept: tuple[KeptRebirth, ...]) -> str:
    if not kept:
        return ""
    noun = "rebirths" if len(kept) > 1 else "rebirth"
    return f", and kept the {noun} {numbers((each.rebirth for each in kept), most=6)}"


def _may_rest_on_another_version(history: History, entry: Entry, ruling: PlayCorrected) -> bool:
    """A merged correction states every fact, and so also undoes what its author never saw."""
    earlier = [n for n in history.table.corrections.get(ruling.target, ()) if n < entry.number]
    if entry.merged is None or not earlier or restores_a_choice(history, entry):
        return False
    return earlier[-1] < entry.merged.merge
