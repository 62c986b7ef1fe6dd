"""Starting a campaign, sessions, notes, house rules, joining and editing."""

import secrets
from collections.abc import Sequence

from attrs import evolve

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
from ledger.replay.state import Table
from ledger.text import LONGEST_NAME, as_name, as_seen, comparable, required, tidy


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
    joined = CharacterJoined(
        new_name(turn.table, command.name),
        player=tidy(command.player, "player's name", LONGEST_NAME),
        moment="" if command.moment is None else required(command.moment, "Defining Moment"),
        skills=as_skills(command.skills),
        archetype=tidy(command.archetype, "archetype", LONGEST_NAME),
        tokens=command.tokens,
        deaths=command.deaths,
    )
    character = turn.record(
        whole_sheet(turn.table, joined, bool(command.defining), bool(command.gathered))
    )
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
        name=None
        if command.rename is None
        else new_name(turn.table, command.rename, character.number),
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
    if command.note is not None:
        turn.record(NoteWritten(required(command.note, "note"), character.number))


# These are refused here and not by `check`, since a released ledger may hold them.


def whole_sheet(
    table: Table, joined: CharacterJoined, defining: bool, gathered: bool
) -> CharacterJoined:
    """`defining` and `gathered` say whether a paper sheet brings any of those."""
    if (gathered or joined.deaths) and not (joined.moment or defining):
        raise Refusal(
            "Gathered moments and earlier deaths need a Defining Moment beside them.",
            "Add one from the paper sheet, or a first one.",
        )
    if joined.tokens is None and (joined.skills or joined.archetype):
        joined = evolve(joined, tokens=table.rules.tokens)
    return evolve(joined, brought_in=defining or gathered or bool(joined.deaths))


def new_name(table: Table, typed: str, own: int | None = None) -> str:
    name = as_name(typed)
    looks = comparable(as_seen(name))
    for known, number in table.names.items():
        if number != own and known != comparable(name) and as_seen(known) == looks:
            cause = f'"{name}" differs from the name of @{number} only by what cannot be seen.'
            raise Refusal(cause, "Choose another name.", fact="name")
    return name


def as_skills(typed: Sequence[str]) -> tuple[str, ...]:
    return tuple(as_name(skill, "skill") for skill in typed)


def as_outcome(typed: str) -> RollOutcome:
    if comparable(typed) not in (RollOutcome.SUCCESS, RollOutcome.MISS):
        raise Refusal(f'A gathered moment cannot be "{typed[:40]}".', "It is a success or a miss.")
    return RollOutcome(comparable(typed))
