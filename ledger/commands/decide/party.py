"""Starting a campaign, sessions, notes, house rules, joining and editing."""

import secrets
from collections.abc import Sequence

from ledger.commands.decide.turn import Turn
from ledger.commands.play import BeginSession, Edit, Join, Note, SetHouseRule, Start
from ledger.errors import Refusal
from ledger.events.moments import DefiningMomentBrought, MomentBrought, RollOutcome
from ledger.events.party import (
    CampaignStarted,
    CharacterJoined,
    HouseRuleSet,
    NoteWritten,
    SessionBegan,
    SheetEdited,
)
from ledger.house import rule_name
from ledger.names import pick_word
from ledger.replay.lookup import find_character
from ledger.text import LONGEST_NAME, as_name, comparable, required, tidy


def start(turn: Turn, command: Start) -> None:
    title = required(command.title, "campaign's title", LONGEST_NAME)
    why = tidy(command.why_death_fails, "reason")
    turn.record(CampaignStarted(title, secrets.token_hex(16), why))


def session(turn: Turn, command: BeginSession) -> None:
    turn.record(SessionBegan(tidy(command.title, "session's title", LONGEST_NAME)))


def note(turn: Turn, command: Note) -> None:
    about = None if command.about is None else find_character(turn.table, command.about).number
    turn.record(NoteWritten(required(command.text, "note"), about))


def house_rule(turn: Turn, command: SetHouseRule) -> None:
    name = rule_name(command.name)
    turn.record(HouseRuleSet(name, turn.table.rules.with_rule(name, command.value).value(name)))


def join(turn: Turn, command: Join) -> None:
    if (command.gathered or command.deaths) and not (command.moment or command.defining):
        raise Refusal(
            "Gathered moments and earlier deaths need a Defining Moment beside them.",
            "Add one from the paper sheet, or a first one.",
        )
    full = turn.table.rules.tokens if command.skills or command.archetype else None
    joined = CharacterJoined(
        as_name(command.name),
        player=tidy(command.player, "player's name", LONGEST_NAME),
        moment="" if command.moment is None else required(command.moment, "Defining Moment"),
        skills=as_skills(command.skills),
        archetype=tidy(command.archetype, "archetype", LONGEST_NAME),
        tokens=full if command.tokens is None else command.tokens,
        deaths=command.deaths,
        brought_in=bool(command.defining or command.gathered or command.deaths),
    )
    character = turn.record(joined)
    for text, dice in command.defining:
        turn.record(DefiningMomentBrought(character, required(text, "Defining Moment"), dice))
    for text, outcome in command.gathered:
        turn.record(MomentBrought(character, required(text, "moment"), as_outcome(outcome)))


def edit(turn: Turn, command: Edit) -> None:
    character = find_character(turn.table, command.character)
    tokens, player, archetype = command.tokens, command.player, command.archetype
    if tokens is None and character.tokens is None and (command.add_skills or archetype):
        tokens = turn.table.rules.tokens
    edited = SheetEdited(
        character.number,
        name=None if command.rename is None else as_name(command.rename),
        player=None if player is None else tidy(player, "player's name", LONGEST_NAME),
        add_skills=as_skills(command.add_skills),
        drop_skills=tuple(pick_word(s, character.skills, "skill") for s in command.drop_skills),
        archetype=None if archetype is None else tidy(archetype, "archetype", LONGEST_NAME),
        tokens=tokens,
        moment=None if command.moment is None else required(command.moment, "Defining Moment"),
        retired=command.retired,
    )
    if edited == SheetEdited(character.number):
        raise Refusal(
            f"Nothing was given to change on {character.name}'s sheet.",
            "Give a new name, player, skill, archetype, purse or first Defining Moment, "
            "or let them retire or return.",
        )
    turn.record(edited)


def as_skills(typed: Sequence[str]) -> tuple[str, ...]:
    return tuple(as_name(skill, "skill") for skill in typed)


def as_outcome(typed: str) -> RollOutcome:
    if comparable(typed) not in (RollOutcome.SUCCESS, RollOutcome.MISS):
        raise Refusal(f'A gathered moment cannot be "{typed[:40]}".', "It is a success or a miss.")
    return RollOutcome(comparable(typed))
