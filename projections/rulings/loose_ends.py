"""Loose ends as people read them: by character, like ones together, choices first."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from attrs import field, frozen

from ledger.model.commands import Remedy
from ledger.model.mismatch import Mismatch, MismatchKind
from ledger.model.text import numbers, series
from ledger.play.moments.choices import choosing
from ledger.play.moments.events import CharacterReborn
from ledger.replay.history import History
from ledger.replay.lookup import character_name, current_event, defining_text
from ledger.rulings.commands import AcceptLooseEnds, Correct
from projections.json_keys import NOT_IN_JSON
from projections.wording.names import MOST_NAMED, named
from projections.wording.nouns import noun_of
from projections.wording.rebirths import choice_text

_MIXED_GISTS = {
    MismatchKind.DICE: "threw more or fewer dice than the sheet gave",
    MismatchKind.GM_DICE: "the GM threw more or fewer dice than there were moments",
    MismatchKind.DEFINING: "drew on Defining Moments that are gone",
    MismatchKind.CHOICE: (
        "more rebirths whose choice is not possible; mending the first may mend these"
    ),
}
_CHOICES_SPELLED_OUT = 2
WHAT_A_LOOSE_END_IS = (
    "A loose end is play that no longer adds up, such as a throw with a die that is now gone. "
    "It stands as it was played until the table settles it."
)


@frozen
class LooseRun:
    """Events that are loose in the same way."""

    numbers: list[int]
    gist: str
    mends: list[Remedy]
    """For a rebirth, each choice that would mend it."""
    summary: str = field(metadata=NOT_IN_JSON)
    """The events by what they were, and then the gist."""
    kind: MismatchKind = field(metadata=NOT_IN_JSON)


@frozen
class LooseGroup:
    """One character's loose ends."""

    name: str
    runs: list[LooseRun]


_ByKind = dict[MismatchKind, dict[int, Mismatch]]
"""One character's mismatches, by kind and then by event."""


def by_character(history: History, events: Iterable[int]) -> list[LooseGroup]:
    """These loose ends, with the choices of only the first few rebirths."""
    return [
        LooseGroup(character_name(history, character), _runs(history, kinds, _CHOICES_SPELLED_OUT))
        for character, kinds in _mismatches(history, set(events)).items()
    ]


def all_runs(history: History) -> dict[int, list[LooseRun]]:
    """Every loose end by its character's number, with the choices of every rebirth."""
    events = set(history.table.loose_ends)
    return {
        character: _runs(history, kinds, choices_spelled_out=len(events))
        for character, kinds in _mismatches(history, events).items()
    }


def _mismatches(history: History, events: set[int]) -> dict[int, _ByKind]:
    """Whoever has a rebirth to choose again comes first."""
    found: dict[int, _ByKind] = defaultdict(dict)
    for number, mismatches in history.table.loose_ends.items():
        if number not in events:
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


def _runs(history: History, kinds: _ByKind, choices_spelled_out: int) -> list[LooseRun]:
    def run(kind: MismatchKind, events: list[int], gist: str, mends: list[Remedy]) -> LooseRun:
        return LooseRun(events, gist, mends, f"{_what_they_were(history, events)}: {gist}.", kind)

    choice, runs = MismatchKind.CHOICE, []
    rebirths = list(kinds.get(choice, {}).items())
    for number, found in rebirths[:choices_spelled_out]:
        gist = _impossible_choice(history, number, found)
        runs.append(run(choice, [number], gist, choosing(Correct(number), found.options)))
    if others := [number for number, _ in rebirths[choices_spelled_out:]]:
        runs.append(run(choice, others, _MIXED_GISTS[choice], mends=[]))
    for kind, alike in kinds.items():
        if kind is not choice:
            runs.append(run(kind, list(alike), _shared_gist(history, kind, alike.values()), []))
    return runs


def _impossible_choice(history: History, number: int, found: Mismatch) -> str:
    reborn = current_event(history, number)
    if not isinstance(reborn, CharacterReborn):
        return found.gist
    return f"the choice to {choice_text(history, reborn)} is not possible, so no die moves"


def _what_they_were(history: History, events: list[int]) -> str:
    if len(events) == 1:
        return named(history, events[0])
    if len(events) > MOST_NAMED:
        return f"{len(events):,} events from {named(history, events[0])} to @{events[-1]}"
    nouns = Counter(noun_of(history.entry(number).event) for number in events)
    return f"{numbers(events)} ({series(noun.counted(n) for noun, n in nouns.items())})"


def _shared_gist(history: History, kind: MismatchKind, mismatches: Iterable[Mismatch]) -> str:
    by_gist = {mismatch.gist: mismatch for mismatch in mismatches}
    if len(by_gist) > 1:
        return _MIXED_GISTS.get(kind, "; or ".join(list(by_gist)[:3]))
    (shared,) = by_gist.values()
    if kind is MismatchKind.DEFINING and shared.character and shared.concerning:
        text = defining_text(history, shared.character, shared.concerning)
        why = "is gone" if shared.concerning in history.table.left_out else "was not on the sheet"
        return f'drew on the Defining Moment "{text}" (@{shared.concerning}), which {why}'
    return shared.gist


def offer_to_accept(groups: list[LooseGroup], narrowed: bool = False) -> list[Remedy]:
    """The offer to accept these. If `narrowed`, they are one session's, while it reaches all."""
    if not groups:
        return []
    whose = groups[0].name if len(groups) == 1 else None
    which = f"all of {whose}'s" if whose else "all the"
    label = f"Let {which} loose ends stand as played"
    if narrowed:
        label += ", in every session"
    return [Remedy(label, AcceptLooseEnds(whose))]
