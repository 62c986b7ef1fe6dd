"""Every kind of play, and the rules that hold for any of them. None of this does I/O.

The same `check` refuses new play, finds loose ends in old play and exposes forgeries in the audit.
"""

from collections.abc import Callable
from typing import Any

from ledger.model.events import CharacterPlay, Entry, Event, Play, Throw
from ledger.model.kinds import CharacterKind, TableKind, ThrowKind
from ledger.model.mismatch import Mismatch
from ledger.model.state import Character, Fall, Replaced, Table, Why
from ledger.play.acting import unknown
from ledger.play.moments.rules import death, fate, paper, rebirth
from ledger.play.party import rules as party
from ledger.play.tokens.rules import challenge, purse

KINDS: tuple[TableKind[Any] | CharacterKind[Any], ...] = (
    *fate.KINDS,
    *death.KINDS,
    *rebirth.KINDS,
    *paper.KINDS,
    *challenge.KINDS,
    *purse.KINDS,
    *party.KINDS,
)
HAND_CHANGES: dict[type, Callable[[Table, Any], tuple[Replaced, ...]]] = {
    kind.event: kind.replaces for kind in KINDS if kind.replaces
}
"""The play that the dice did not decide, each with what tells the values that it replaces."""

_OF_THE_TABLE = {kind.event: kind for kind in KINDS if isinstance(kind, TableKind)}
_OF_A_CHARACTER = {kind.event: kind for kind in KINDS if isinstance(kind, CharacterKind)}
_THROWS: dict[type, ThrowKind[Any]] = {
    kind.event: kind for kind in KINDS if isinstance(kind, ThrowKind)
}


def check(table: Table, number: int, play: Play) -> list[Mismatch]:
    """Everything about this play that the sheets and house rules just before it do not allow."""
    if not isinstance(play, CharacterPlay):
        return _OF_THE_TABLE[type(play)].check(table, number, play)
    character = table.characters.get(play.character)
    if character is None:
        return [unknown(play.character)]
    return _OF_A_CHARACTER[type(play)].check(table, character, play)


def apply(table: Table, entry: Entry, play: Play) -> None:
    """Let play take effect."""
    if isinstance(play, CharacterPlay):
        character = table.characters[play.character]
        _OF_A_CHARACTER[type(play)].apply(table, character, entry.number, play)
    else:
        _OF_THE_TABLE[type(play)].apply(table, entry, play)


def concerns_everyone(event: Event) -> bool:
    kind = _OF_THE_TABLE.get(type(event))
    return kind is not None and kind.concerns_everyone


def outcome_of(event: Event) -> str | None:
    """None for an event without dice."""
    kind = _THROWS.get(type(event))
    return str(kind.outcome(event)) if kind else None


def turned(before: Event, now: Event) -> bool:
    """Has a throw another outcome, or another owner?"""
    if not (isinstance(before, Throw) and isinstance(now, Throw)):
        return False
    return (before.character, outcome_of(before)) != (now.character, outcome_of(now))


def due_for(table: Table, character: Character, throw: Throw) -> tuple[int, ...]:
    """How many dice each side should throw."""
    return _THROWS[type(throw)].due(table, character, throw)


def fall_of(table: Table, play: Play) -> Fall | None:
    """Why play falls with its cause or its owners, if it does.

    It is worked out afresh at each replay, so that what fell returns with its cause.
    """
    cause = play.cause
    if cause is not None:
        if cause in table.left_out:
            return Fall(Why.CAUSE_LEFT_OUT, cause)
        if cause in table.corrected_throws and not _still_follows(table, cause, play):
            return Fall(Why.CAUSE_CHANGED, cause)
    if isinstance(play, CharacterPlay) and play.character not in table.left_out:
        return None
    owners = play.owners
    if owners and all(owner in table.left_out for owner in owners):
        return Fall(Why.CAUSE_LEFT_OUT, owners[0])
    return None


def mark_corrected(table: Table, number: int, play: Play) -> None:
    """Note a corrected throw's owner and outcome, against which its effects are then held."""
    if outcome := outcome_of(play):
        table.corrected_throws[number] = play.owners[0], outcome


def _still_follows(table: Table, cause: int, effect: Play) -> bool:
    owner, outcome = table.corrected_throws[cause]
    follows_from = _OF_A_CHARACTER[type(effect)].follows_from
    return owner in effect.owners and (follows_from is None or follows_from(outcome))
