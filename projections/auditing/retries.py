"""Every throw that got a second chance: rolled again, or undone and made again."""

from collections.abc import Iterator
from typing import cast

from attrs import field, frozen

from ledger.model.dice import DiceSource
from ledger.model.events import Entry, Throw
from ledger.model.outcomes import OUTCOME_WORDS
from ledger.play.kinds import outcome_of
from ledger.proof.versions_seen import VersionsSeen
from ledger.replay.history import END, History
from ledger.replay.revisions import amended
from ledger.replay.story import story
from ledger.rulings.events import PlayCorrected
from ledger.sealing.spent import proofs_in
from projections.auditing.remakes import Remake, ThrowIndex, reach_of, remakes, undo_targets
from projections.json_keys import NOT_IN_JSON
from projections.log import Log
from projections.wording.dice import as_text, dice_pieces
from projections.wording.names import what_it_was


@frozen
class Retry:
    first: int
    second: int
    """The throw that was made in its place, or the correction that rolled it again."""
    before: str
    after: str
    text: str
    remade_dice: int = field(metadata=NOT_IN_JSON)
    """How many dice the second has, if it is a throw of its own."""


def retries(log: Log, index: ThrowIndex) -> list[Retry]:
    history, seen = log.history, VersionsSeen(log.history)
    found = [_remade(history, seen, remake) for remake in remakes(log, index)]
    for throw in history.table.corrections:
        found += _rerolls(history, seen, throw)
    return sorted(found, key=lambda retry: retry.second)


def retries_of(log: Log, entry: Entry) -> list[Retry]:
    """Those that one event is part of. Only the story around it is read."""
    history, number, event = log.history, entry.number, entry.event
    seen = VersionsSeen(history)
    if isinstance(event, PlayCorrected):
        return [retry for retry in _rerolls(history, seen, event.target) if retry.second == number]
    if not isinstance(event, Throw):
        return []
    found = list(_rerolls(history, seen, number))
    for remake in _remakes_around(log, entry):
        if number in (remake.first.number, remake.second.number):
            found.append(_remade(history, seen, remake))
    return sorted(found, key=lambda retry: retry.second)


def rerolled_dice(history: History, ruling: Entry) -> int:
    """How many dice a correction threw. One side of a death may have had old ones brought back."""
    event = ruling.event
    if not (isinstance(event, PlayCorrected) and event.rerolled and isinstance(event.play, Throw)):
        return 0
    rolled = [dice for dice in event.play.sides.values() if dice.source is DiceSource.ROLLED]
    corrections = history.table.corrections.get(event.target, ())
    earlier = map(history.ruling, (event.target, *(n for n in corrections if n < ruling.number)))
    old = {proof for entry in earlier if entry for proof in proofs_in(entry)}
    # Without proofs, old dice cannot be told from new ones that fell alike, so all count.
    sealed = [dice for dice in rolled if dice.proof and dice.proof not in old]
    return sum(dice.count for dice in sealed or rolled)


def _remakes_around(log: Log, throw: Entry) -> Iterator[Remake]:
    history = log.history
    table, at = history.table, history.place(throw.number, throw)[0]
    undos = [*table.undos, *(undo for undo, redo in table.redos.items() if redo > throw.number)]
    reaches = [reach for undo in undos if undo + (reach := reach_of(history, undo)) >= at]
    if not reaches:
        return
    margin = 2 * max(reaches)  # The other throw's own neighbours may have a better claim to it.
    start, end = max(at - margin, 0), min(at + margin, history.head)
    index = ThrowIndex()
    for entry in story(history.store.entries(start, end), history.revisions(start)):
        if isinstance(entry.event, Throw):
            index.add(entry.number, entry.event)
    yield from remakes(log, index, since=start)


def _rerolls(history: History, seen: VersionsSeen, throw: int) -> Iterator[Retry]:
    for ruling in filter(None, map(history.ruling, history.table.corrections.get(throw, ()))):
        if not (isinstance(ruling.event, PlayCorrected) and ruling.event.rerolled):
            continue
        if (stored := history.store.entry(throw)) is None:
            continue
        old, new = seen.before(ruling, stored), amended(stored, ruling.event)
        if isinstance(old.event, Throw):
            text = (
                f"{what_it_was(history, old)} was {_showed(old)}. {ruling.by} had it "
                f"rolled again (@{ruling.number}), and it became {_showed(new)}."
            )
            yield Retry(throw, ruling.number, _outcome(old), _outcome(new), text, remade_dice=0)


def _remade(history: History, seen: VersionsSeen, remake: Remake) -> Retry:
    undoing, new, second = remake.undoing, remake.second, remake.second.number
    undo = history.entry(undoing.undo)
    old = seen.before(undo, remake.first)

    targets = undo_targets(history, undo.number)
    if old.number in targets:
        undone = "it"
    elif _throw(history.current(remake.first)).character in targets:
        undone = "the character's joining"
    else:
        undone = f"the miss @{_throw(old).cause} that it followed"
    made = f"In its place came @{second}"
    if second < undo.number:
        made = f"By then it had been made again as @{second}"
    elif new.after is not None:
        made += ", entered late"
    old_name, new_name = what_it_was(history, old), what_it_was(history, new)
    if new_name != old_name:
        made += f", {new_name}"
    text = (
        f"{old_name} was {_showed(old)}. "
        f"{undo.by} undid {undone} (@{undo.number}). {made}: {_showed(new)}."
    )
    if undoing.redo != END:
        text += f" {history.entry(undoing.redo).by} then took the undo back (@{undoing.redo})."
    dice = sum(side.count for side in _throw(new).sides.values())
    return Retry(old.number, second, _outcome(old), _outcome(new), text, remade_dice=dice)


def _throw(entry: Entry) -> Throw:
    return cast(Throw, entry.event)


def _outcome(throw: Entry) -> str:
    return str(outcome_of(throw.event))


def _showed(throw: Entry) -> str:
    """Such as: a miss (rolled 1 3)."""
    dice = "; the GM: ".join(as_text(dice_pieces(side)) for side in _throw(throw).sides.values())
    return f"{OUTCOME_WORDS[_outcome(throw)].one} ({dice})"
