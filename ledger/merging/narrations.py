"""Which wording of a throw holds, when the copies have each said how it went.

The newer of two narrations holds. A result that a correction gave holds over any narration, as it
does within one copy, where it can no longer be narrated.
"""

from collections import defaultdict
from typing import NamedTuple

from ledger.merging.sides import Side
from ledger.model.events import Action, Entry, Play
from ledger.replay.history import History
from ledger.replay.lookup import restores_a_choice
from ledger.rulings.events import PlayCorrected, ResultNarrated


class Narrations(NamedTuple):
    """Of a throw whose latest narration would differ between the copies."""

    chosen: ResultNarrated
    overruled: int


def narrated_in(side: Side) -> set[int]:
    events = (entry.event for entry in side.unseen.values())
    return {side.to(event.target) for event in events if isinstance(event, ResultNarrated)}


def result_of(play: Play) -> str:
    return play.result if isinstance(play, Action) else ""


def is_hidden(throw: int, result: str, side: Side) -> bool:
    """Would `result` take the place of a narration that this copy added, and shows?"""
    if not result or throw not in narrated_in(side) or result_of(side.state(throw).play):
        return False
    return side.history.narration(side.own(throw)) not in ("", result)


def choose_narration(merged: History, throw: int, texts: set[str], result: str) -> Narrations:
    """Between two `texts`. `result` is the throw's own, once the copies are merged."""
    written: dict[str, list[Entry]] = defaultdict(list)
    for entry in merged.store.revisions(throw, merged.head):
        if isinstance(entry.event, ResultNarrated) and entry.event.target == throw:
            written[entry.event.text].append(entry)

    def rank(text: str) -> tuple[bool, str, str]:
        times = (each.recorded for each in written[text] if _is_a_wording(merged, each))
        # Under a result there is best no narration at all. The text itself breaks a tie.
        return bool(result and not text), max(times, default=""), text

    overruled, chosen = sorted(texts, key=rank)
    return Narrations(ResultNarrated(throw, chosen), written[overruled][-1].number)


def _is_a_wording(merged: History, narration: Entry) -> bool:
    """A merge only repeats one, and a correction only clears the way for its result."""
    first = merged.entry(narration.command).event
    clears = isinstance(first, PlayCorrected) and result_of(first.play)
    return not (clears or restores_a_choice(merged, narration))
