"""Loose ends as people read them: by character, like ones together, choices first."""

from collections import defaultdict
from collections.abc import Iterable

from attrs import frozen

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
    numbers: list[int]
    gist: str
    mends: list[Remedy]
    """For a rebirth, each choice that would mend it."""


@frozen
class LooseGroup:
    name: str
    runs: list[LooseRun]


def grouped(
    history: History, numbers: Iterable[int], every_choice: bool = False
) -> list[LooseGroup]:
    wanted = set(numbers)
    found: dict[int, dict[MismatchKind, dict[int, Mismatch]]] = defaultdict(
        lambda: defaultdict(dict)
    )
    for number, mismatches in history.table.loose_ends.items():
        if number not in wanted:
            continue
        # A Defining Moment that is gone took its dice with it, which needs no second line.
        gone = any(mismatch.kind is MismatchKind.DEFINING for mismatch in mismatches)
        for mismatch in mismatches:
            if not (gone and mismatch.kind is MismatchKind.DICE):
                found[mismatch.character or 0][mismatch.kind].setdefault(number, mismatch)
    most = len(wanted) if every_choice else _CHOICES_SPELLED_OUT
    in_order = sorted(
        found, key=lambda character: (MismatchKind.CHOICE not in found[character], character)
    )
    return [
        LooseGroup(character_name(history, each), _runs(found[each], most)) for each in in_order
    ]


def _runs(kinds: dict[MismatchKind, dict[int, Mismatch]], most: int) -> list[LooseRun]:
    choices = list(kinds.pop(MismatchKind.CHOICE, {}).items())
    runs = [
        LooseRun([number], found.gist, choosing(Correct(number), found.options))
        for number, found in choices[:most]
    ]
    if others := choices[most:]:
        runs.append(
            LooseRun([number for number, _ in others], _MIXED_GISTS[MismatchKind.CHOICE], [])
        )
    for kind, alike in kinds.items():
        gists = list(dict.fromkeys(mismatch.gist for mismatch in alike.values()))
        gist = gists[0] if len(gists) == 1 else _MIXED_GISTS.get(kind, "; or ".join(gists[:3]))
        runs.append(LooseRun(list(alike), gist, []))
    return runs


def accepting(groups: list[LooseGroup], narrowed: bool = False) -> list[Remedy]:
    """`narrowed` says that the groups are one session's, while accepting reaches all."""
    whose = groups[0].name if len(groups) == 1 else None
    label = f"They stand as played. To accept them{', and those of other sessions' * narrowed}"
    return [Remedy(label, AcceptLooseEnds(whose))] if groups else []
