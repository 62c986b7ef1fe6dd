"""What a redo does not take back."""

from collections.abc import Iterator

from ledger.model.errors import Refusal
from ledger.model.events import Entry, Part, Play
from ledger.play.party.events import cast_of
from ledger.replay.change import Change
from ledger.replay.history import History
from ledger.rulings.events import PlayRedone
from ledger.rulings.rules import does_not_stand
from projections.wording.facts import differing_facts


def still_left_out(change: Change) -> list[Refusal]:
    """Why play that the redo was meant to bring back still does not stand."""
    ruling, left_out = change.main, change.after.table.left_out
    targets = ruling.targets if isinstance(ruling, PlayRedone) else ()
    return [does_not_stand(number, left_out) for number in targets if number in left_out]


def lasting_corrections(change: Change) -> Iterator[Entry]:
    """Those that its undo may have forced on the same characters' later play."""
    redo, history = change.main, change.after
    if not isinstance(redo, PlayRedone):
        return
    undone = [history.current(history.entry(number)) for number in redo.targets]
    cast = {character for entry in undone for character in cast_of(entry)}
    earliest = min(history.place(entry.number) for entry in undone)
    for target, corrections in history.table.corrections.items():
        if target in history.table.left_out or history.place(target) < earliest:
            continue
        versions = history.versions(history.entry(target))
        now = versions[-1]
        if isinstance(now.event, Part) or cast.isdisjoint(cast_of(now)):
            continue
        at_the_undo = versions[sum(number < redo.undo for number in corrections)]
        if differing_facts(at_the_undo.event, now.event):
            yield history.entry(corrections[-1])
        elif parting := _parted_from(history, versions, redo.targets):
            yield parting


def _parted_from(history: History, versions: list[Entry], causes: tuple[int, ...]) -> Entry | None:
    """The correction that made a death one by story, so that it could outlast its miss."""
    caused = [isinstance(each.event, Play) and each.event.cause in causes for each in versions]
    if caused[-1] or not any(caused):
        return None
    last = max(index for index, was_caused in enumerate(caused) if was_caused)
    return history.entry(history.table.corrections[versions[0].number][last])
