"""The rules, free of I/O: one check and one effect for each kind of play.

The same `check` refuses new play, finds loose ends in old play and exposes forgeries in the audit.
`assert_never` makes the type checker name any kind that is left out.
"""

from typing import assert_never

from ledger.model.events import CharacterPlayBase
from ledger.model.mismatch import Mismatch
from ledger.model.state import Character, Fall, Moment, Session, Table, Why
from ledger.play.acting import unknown
from ledger.play.events import Entry
from ledger.play.moments.events import (
    CharacterDied,
    CharacterReborn,
    DefiningMomentBrought,
    FateTempted,
    MomentBrought,
    MomentNoted,
)
from ledger.play.moments.rules import death, fate, rebirth
from ledger.play.moments.rules.paper import check_paper
from ledger.play.party.events import (
    CampaignStarted,
    CharacterJoined,
    EventLost,
    HouseRuleSet,
    NoteWritten,
    SessionBegan,
    SheetEdited,
)
from ledger.play.party.rules import (
    check_edit,
    check_house_rule,
    check_joining,
    check_start,
    edit_sheet,
    join,
    start,
)
from ledger.play.tokens.events import (
    ChallengeFaced,
    OpportunityTaken,
    PartyRested,
    TokensRecovered,
    TriggerSet,
)
from ledger.play.tokens.rules import challenge, purse
from ledger.play.unions import CharacterPlay, Play, TablePlay


def check(table: Table, number: int, play: Play) -> list[Mismatch]:
    """Everything about this play that the sheets and house rules just before it do not allow."""
    if not isinstance(play, CharacterPlayBase):
        return _check_table_play(table, number, play)
    character = table.characters.get(play.character)
    if character is None:
        return [unknown(play.character)]
    match play:
        case FateTempted():
            return fate.check_roll(table, character, play)
        case MomentNoted():
            return fate.check_moment(character, play)
        case CharacterDied():
            return death.check_death(table, character, play)
        case CharacterReborn():
            return rebirth.check_rebirth(table, character, play)
        case ChallengeFaced():
            return challenge.check_challenge(table, character, play)
        case OpportunityTaken():
            return challenge.check_opportunity(table, character, play)
        case SheetEdited():
            return check_edit(table, character, play)
        case DefiningMomentBrought() | MomentBrought():
            return check_paper(play)
        case _:
            assert_never(play)


def apply(table: Table, entry: Entry, play: Play) -> None:
    """Let play take effect. Never fails on play in which `check` finds nothing impossible."""
    if isinstance(play, CharacterPlayBase):
        _apply_character_play(table, table.characters[play.character], entry.number, play)
    else:
        _apply_table_play(table, entry, play)


def _check_table_play(table: Table, number: int, play: TablePlay) -> list[Mismatch]:
    match play:
        case PartyRested():
            return purse.check_rest(table, play)
        case TokensRecovered():
            return purse.check_recovery(table, play)
        case SessionBegan() | NoteWritten() | EventLost():
            return []
        case CharacterJoined():
            return check_joining(table, number, play)
        case TriggerSet():
            return purse.check_trigger(play)
        case HouseRuleSet():
            return check_house_rule(table, play)
        case CampaignStarted():
            return check_start(table)
        case _:
            assert_never(play)


def _apply_character_play(
    table: Table, character: Character, number: int, play: CharacterPlay
) -> None:
    match play:
        case FateTempted():
            fate.tempt_fate(character, number, play)
        case MomentNoted():
            fate.note_moment(character, play)
        case CharacterDied():
            death.die(table, character, number, play)
        case CharacterReborn():
            rebirth.be_reborn(table, character, number, play)
        case ChallengeFaced():
            challenge.face_challenge(table, character, number, play)
        case OpportunityTaken():
            challenge.take_opportunity(table, character, number, play)
        case SheetEdited():
            edit_sheet(table, character, number, play)
        case DefiningMomentBrought():
            rebirth.define(character, number, play.text, play.dice)
        case MomentBrought():
            character.moments[number] = Moment(play.text, play.outcome)
        case _:
            assert_never(play)


def _apply_table_play(table: Table, entry: Entry, play: TablePlay) -> None:
    match play:
        case PartyRested():
            purse.rest(table, play)
        case TokensRecovered():
            purse.recover(table, play)
        case SessionBegan():
            table.sessions.append(Session(entry.number, play.title, entry.on))
            for character in table.characters.values():
                character.roll_before_session = character.last_roll
        case NoteWritten():
            pass
        case EventLost():
            table.down[entry.number] = Fall(Why.LOST, entry.number)
        case CharacterJoined():
            join(table, entry.number, play)
        case TriggerSet():
            purse.set_trigger(table, entry.number, play)
        case HouseRuleSet():
            table.rules = table.rules.with_rule(play.name, play.value)
        case CampaignStarted():
            start(table, play)
        case _:
            assert_never(play)
