"""The rules, free of I/O: one check and one effect for each kind of play.

The same `check` refuses new play, finds loose ends in old play and exposes forgeries in the audit.
`assert_never` makes the type checker name any kind that is left out.
"""

from typing import assert_never

from ledger.events import Entry, moments, tokens
from ledger.events import party as party_events
from ledger.events.base import CharacterPlayBase
from ledger.events.play import CharacterPlay, Play, TablePlay
from ledger.mismatch import Mismatch
from ledger.replay.state import Character, Fall, Moment, Session, Table, Why
from ledger.rules import challenge, death, fate, party, purse, rebirth
from ledger.rules.common import unknown


def check(table: Table, number: int, play: Play) -> list[Mismatch]:
    """Everything about this play that the sheets and house rules just before it do not allow."""
    if not isinstance(play, CharacterPlayBase):
        return _check_table_play(table, number, play)
    character = table.characters.get(play.character)
    if character is None:
        return [unknown(play.character)]
    match play:
        case moments.FateTempted():
            return fate.check_roll(table, character, play)
        case moments.MomentNoted():
            return fate.check_moment(character, play)
        case moments.CharacterDied():
            return death.check_death(table, character, play)
        case moments.CharacterReborn():
            return rebirth.check_rebirth(table, character, play)
        case tokens.ChallengeFaced():
            return challenge.check_challenge(table, character, play)
        case tokens.OpportunityTaken():
            return challenge.check_opportunity(table, character, play)
        case party_events.SheetEdited():
            return party.check_edit(table, character, play)
        case moments.DefiningMomentBrought() | moments.MomentBrought():
            return party.check_paper(play)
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
        case tokens.PartyRested():
            return purse.check_rest(table, play)
        case tokens.TokensRecovered():
            return purse.check_recovery(table, play)
        case party_events.SessionBegan() | party_events.NoteWritten() | party_events.EventLost():
            return []
        case party_events.CharacterJoined():
            return party.check_joining(table, number, play)
        case tokens.TriggerSet():
            return purse.check_trigger(play)
        case party_events.HouseRuleSet():
            return party.check_house_rule(table, play)
        case party_events.CampaignStarted():
            return party.check_start(table)
        case _:
            assert_never(play)


def _apply_character_play(
    table: Table, character: Character, number: int, play: CharacterPlay
) -> None:
    match play:
        case moments.FateTempted():
            fate.tempt_fate(character, number, play)
        case moments.MomentNoted():
            fate.note_moment(character, play)
        case moments.CharacterDied():
            death.die(table, character, number, play)
        case moments.CharacterReborn():
            rebirth.be_reborn(table, character, number, play)
        case tokens.ChallengeFaced():
            challenge.face_challenge(table, character, number, play)
        case tokens.OpportunityTaken():
            challenge.take_opportunity(table, character, number, play)
        case party_events.SheetEdited():
            party.edit_sheet(table, character, number, play)
        case moments.DefiningMomentBrought():
            rebirth.define(character, number, play.text, play.dice)
        case moments.MomentBrought():
            character.moments[number] = Moment(play.text, play.outcome)
        case _:
            assert_never(play)


def _apply_table_play(table: Table, entry: Entry, play: TablePlay) -> None:
    match play:
        case tokens.PartyRested():
            purse.rest(table, play)
        case tokens.TokensRecovered():
            purse.recover(table, play)
        case party_events.SessionBegan():
            table.sessions.append(Session(entry.number, play.title, entry.on))
            for character in table.characters.values():
                character.roll_before_session = character.last_roll
        case party_events.NoteWritten():
            pass
        case party_events.EventLost():
            table.down[entry.number] = Fall(Why.LOST, entry.number)
        case party_events.CharacterJoined():
            party.join(table, entry.number, play)
        case tokens.TriggerSet():
            purse.set_trigger(table, entry.number, play)
        case party_events.HouseRuleSet():
            table.rules = table.rules.with_rule(play.name, play.value)
        case party_events.CampaignStarted():
            party.start(table, play)
        case _:
            assert_never(play)
