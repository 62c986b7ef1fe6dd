"""Loose ends as people read them: by character, like ones together, choices first."""

from collections import defaultdict
from collections.abc import Iterable

from attrs import frozen

from ledger.model import text
from ledger.model.commands import Remedy
from ledger.model.mismatch import Mismatch, MismatchKind
from ledger.play.moments.choices import choosing
from ledger.replay.history import History
from ledger.replay.lookup import character_name
from ledger.rulings.commands import AcceptLooseEnds, Correct

_MIXED_GISTS = {
    MismatchKind.DICE: "threw more or fewer dice than the sheet gave",
    MismatchKind.GM_DICE: "the GM threw more or fewer dice than there were moments",
    MismatchKind.DEFINING: "drew on Defining Moments that are gone",
    MismatchKind.CHOICE: (
        "more rebirths whose choice is not possible; mending the first may mend these"
    ),
}
_CHOICES_SPELLED_OUT = 2


@frozen
class LooseRun:
    """Events that are loose in the same way."""

    numbers: list[int]
    gist: str
    mends: list[Remedy]
    """For a rebirth, each choice that would mend it."""

    @property
    def summary(self) -> str:
        events = self.numbers
        if len(events) > 3:
            return f"{len(events)} events from @{events[0]} to @{events[-1]}: {self.gist}."
        return f"{text.numbers(events)}: {self.gist}."


@frozen
class LooseGroup:
    """One character's loose ends."""

    name: str
    runs: list[LooseRun]


_ByKind = dict[MismatchKind, dict[int, Mismatch]]
"""One character's mismatches, by kind and then by event."""


def grouped(history: History, numbers: Iterable[int]) -> list[LooseGroup]:
    """These loose ends, with the choices of only the first few rebirths."""
    return [
        LooseGroup(character_name(history, character), _runs(kinds, _CHOICES_SPELLED_OUT))
        for character, kinds in _by_character(history, set(numbers)).items()
    ]


def all_runs(history: History) -> dict[int, list[LooseRun]]:
    """Every loose end by its character's number, with the choices of every rebirth."""
    numbers = set(history.table.loose_ends)
    return {
        character: _runs(kinds, choices_spelled_out=len(numbers))
        for character, kinds in _by_character(history, numbers).items()
    }


def _by_character(history: History, numbers: set[int]) -> dict[int, _ByKind]:
    """Whoever has a rebirth to choose again comes first."""
    found: dict[int, _ByKind] = defaultdict(dict)
    for number, mismatches in history.table.loose_ends.items():
        if number not in numbers:
            continue
        # A Defining Moment that is gone took its dice with it, which needs no second line.
        gone = any(mismatch.kind is MismatchKind.DEFINING for mismatch in mismatches)
        for mismatch in mismatches:
            if gone and mismatch.kind is MismatchKind.DICE:
                continue
            alike = found[mismatch.character or 0].setdefault(mismatch.kind, {})
            alike.setdefault(number, mismatch)
    in_order = sorted(found, key=lambda who: (MismatchKind.CHOICE not in found[who], who))
    return {who: found[who] for who in in_order}


def _runs(kinds: _ByKind, choices_spelled_out: int) -> list[LooseRun]:
    rebirths = list(kinds.get(MismatchKind.CHOICE, {}).items())
    runs = [
        LooseRun([number], found.gist, choosing(Correct(number), found.options))
        for number, found in rebirths[:choices_spelled_out]
    ]
    if others := [number for number, _ in rebirths[choices_spelled_out:]]:
        runs.append(LooseRun(others, _MIXED_GISTS[MismatchKind.CHOICE], mends=[]))
    for kind, alike in kinds.items():
        if kind is not MismatchKind.CHOICE:
            runs.append(LooseRun(list(alike), _shared_gist(kind, alike.values()), mends=[]))
    return runs


def _shared_gist(kind: MismatchKind, mismatches: Iterable[Mismatch]) -> str:
    gists = list(dict.fromkeys(mismatch.gist for mismatch in mismatches))
    if len(gists) == 1:
        return gists[0]
    return _MIXED_GISTS.get(kind, "; or ".join(gists[:3]))


def accepting(groups: list[LooseGroup], narrowed: bool = False) -> list[Remedy]:
    """The offer to accept these. If `narrowed`, they are one session's, while it reaches all."""
    if not groups:
        return []
    whose = groups[0].name if len(groups) == 1 else None
    label = "They stand as played. To accept them"
    if narrowed:
        label += ", and those of other sessions"
    return [Remedy(label, AcceptLooseEnds(whose))]
