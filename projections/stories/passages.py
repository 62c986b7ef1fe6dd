"""One piece of play as the chronicle tells it: who, the table's own words, and the dice."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Any

from attrs import frozen

from ledger.model.state import Table
from ledger.model.text import series
from ledger.play.kinds import outcome_of
from ledger.play.moments.events import CharacterDied, CharacterReborn, FateTempted
from ledger.play.party.events import CharacterJoined, NoteWritten, SheetEdited
from ledger.play.tokens.events import ChallengeFaced, OpportunityTaken, PartyRested, TokensRecovered
from ledger.replay.history import History
from projections.wording.story import (
    as_sentence,
    edit_told,
    opportunity_told,
    rebirth_in_a_story,
    recovery_told,
    rest_told,
)


class PassageKind(StrEnum):
    ACTION = "action"
    DEATH = "death"
    REBIRTH = "rebirth"
    TURN = "turn"
    """An arrival, a retirement, a new name, or a rebirth that was kept without its death."""
    NOTE = "note"
    ASIDE = "aside"
    """A rest, a recovery, or an opportunity taken."""


@frozen
class Passage:
    """What does not apply to its kind is null or empty."""

    number: int
    kind: PassageKind
    who: str
    """By the names that they had at the time. Nobody, for a note about the campaign."""
    text: str
    narration: str = ""
    outcome: str | None = None
    dice: tuple[int, ...] = ()
    target: int | None = None
    gm_dice: tuple[int, ...] = ()
    helpers: tuple[str, ...] = ()
    death: int | None = None
    """Which of the character's deaths it is, or follows, counted from 1."""
    footnotes: tuple[int, ...] = ()


def _roll(history: History, table: Table, number: int, roll: FateTempted) -> Passage:
    return Passage(
        number,
        PassageKind.ACTION,
        who=table.characters[roll.character].name,
        text=as_sentence(roll.action),
        narration=as_sentence(roll.result),
        outcome=outcome_of(roll),
        dice=roll.dice.faces,
        target=roll.target,
    )


def _challenge(history: History, table: Table, number: int, faced: ChallengeFaced) -> Passage:
    return Passage(
        number,
        PassageKind.ACTION,
        who=table.characters[faced.character].name,
        text=as_sentence(faced.action),
        narration=as_sentence(faced.result),
        outcome=outcome_of(faced),
        dice=faced.dice.faces,
        helpers=_names(table, faced.helpers),
    )


def _death(history: History, table: Table, number: int, died: CharacterDied) -> Passage:
    character = table.characters[died.character]
    return Passage(
        number,
        PassageKind.DEATH,
        who=character.name,
        text=as_sentence(died.how),
        outcome=outcome_of(died),
        dice=died.dice.faces,
        gm_dice=died.gm_dice.faces,
        death=character.deaths,
    )


def _rebirth(history: History, table: Table, number: int, reborn: CharacterReborn) -> Passage:
    character = table.characters[reborn.character]
    kept = number in table.kept
    text = rebirth_in_a_story(history, number, reborn, kept)
    if kept:
        return Passage(number, PassageKind.TURN, character.name, text)
    return Passage(number, PassageKind.REBIRTH, character.name, text, death=character.deaths)


def _joining(history: History, table: Table, number: int, joined: CharacterJoined) -> Passage:
    text = f"Joined the story ({joined.archetype})." if joined.archetype else "Joined the story."
    return Passage(number, PassageKind.TURN, joined.name, text, as_sentence(joined.moment))


def _edit(history: History, table: Table, number: int, edit: SheetEdited) -> Passage | None:
    character = table.characters[edit.character]
    text = edit_told(edit, character.alive)
    was_called = character.former_names[-1] if edit.name and character.former_names else None
    return Passage(number, PassageKind.TURN, was_called or character.name, text) if text else None


def _note(history: History, table: Table, number: int, note: NoteWritten) -> Passage:
    about = series(_names(table, note.cast))
    return Passage(number, PassageKind.NOTE, about, as_sentence(note.text))


def _opportunity(history: History, table: Table, number: int, taken: OpportunityTaken) -> Passage:
    name = table.characters[taken.character].name
    return Passage(number, PassageKind.ASIDE, name, *opportunity_told(taken))


def _rest(history: History, table: Table, number: int, rest: PartyRested) -> Passage:
    who = series(_names(table, rest.characters))
    return Passage(number, PassageKind.ASIDE, who, *rest_told(rest))


def _recovery(history: History, table: Table, number: int, play: TokensRecovered) -> Passage:
    who = series(_names(table, play.characters))
    return Passage(number, PassageKind.ASIDE, who, *recovery_told(history, play))


def _names(table: Table, characters: Iterable[int]) -> tuple[str, ...]:
    """Shared play stands for the others when one's joining is undone."""
    return tuple(table.characters[each].name for each in characters if each in table.characters)


def lost_passage(number: int) -> Passage:
    return Passage(number, PassageKind.ASIDE, "", "The ledger lost an event here.")


PASSAGES: dict[type, Callable[[History, Table, int, Any], Passage | None]] = {
    FateTempted: _roll,
    ChallengeFaced: _challenge,
    CharacterDied: _death,
    CharacterReborn: _rebirth,
    CharacterJoined: _joining,
    SheetEdited: _edit,
    NoteWritten: _note,
    OpportunityTaken: _opportunity,
    PartyRested: _rest,
    TokensRecovered: _recovery,
}
"""Each is given the table just after its event. Other kinds are bookkeeping, and are not told."""
