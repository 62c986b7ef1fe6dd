"""Starting a campaign, sessions, notes, house rules, joining and editing."""

import secrets

from attrs import evolve

from ledger.deciding.recorder import Decider, Recorder
from ledger.model.errors import Refusal
from ledger.model.house import rule_name
from ledger.model.names import pick_word
from ledger.model.state import Table
from ledger.model.text import LONGEST_NAME, as_name, as_seen, comparable, required, tidy
from ledger.play.moments.events import DefiningMomentBrought, MomentBrought, as_outcome
from ledger.play.party.commands import BeginSession, Edit, Join, Note, SetHouseRule, Start
from ledger.play.party.events import (
    CampaignStarted,
    CharacterJoined,
    HouseRuleSet,
    NoteWritten,
    SessionBegan,
    SheetEdited,
    as_skills,
)
from ledger.replay.lookup import find_character


def start(recorder: Recorder, command: Start) -> None:
    title = required(command.title, "campaign's title", LONGEST_NAME)
    why = tidy(command.why_death_fails, "reason")
    recorder.record(CampaignStarted(title, secrets.token_hex(16), why))


def session(recorder: Recorder, command: BeginSession) -> None:
    recorder.record(SessionBegan(tidy(command.title, "session's title", LONGEST_NAME)))


def note(recorder: Recorder, command: Note) -> None:
    about = None if command.about is None else find_character(recorder.table, command.about).number
    recorder.record(NoteWritten(required(command.text, "note"), about))


def house_rule(recorder: Recorder, command: SetHouseRule) -> None:
    name = rule_name(command.name)
    recorder.record(
        HouseRuleSet(name, recorder.table.rules.with_rule(name, command.value).value(name))
    )


def join(recorder: Recorder, command: Join) -> None:
    joined = CharacterJoined(
        new_name(recorder.table, command.name),
        player=tidy(command.player, "player's name", LONGEST_NAME),
        moment="" if command.moment is None else required(command.moment, "Defining Moment"),
        skills=as_skills(command.skills),
        archetype=tidy(command.archetype, "archetype", LONGEST_NAME),
        tokens=command.tokens,
        deaths=command.deaths,
    )
    character = recorder.record(
        whole_sheet(recorder.table, joined, bool(command.defining), bool(command.gathered))
    )
    for text, dice in command.defining:
        recorder.record(DefiningMomentBrought(character, required(text, "Defining Moment"), dice))
    for text, outcome in command.gathered:
        recorder.record(MomentBrought(character, required(text, "moment"), as_outcome(outcome)))


def edit(recorder: Recorder, command: Edit) -> None:
    character = find_character(recorder.table, command.character)
    tokens, player, archetype = command.tokens, command.player, command.archetype
    if tokens is None and character.tokens is None and (command.add_skills or archetype):
        tokens = recorder.table.rules.tokens
    name = None
    if command.rename is not None:
        name = new_name(recorder.table, command.rename, character.number)
    edited = SheetEdited(
        character.number,
        name=name,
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
    recorder.record(edited)
    if command.note is not None:
        recorder.record(NoteWritten(required(command.note, "note"), character.number))


# These are refused here and not by `check`, since a released ledger may hold them.


def whole_sheet(
    table: Table, joined: CharacterJoined, defining: bool, gathered: bool
) -> CharacterJoined:
    """Fill in what a joining implies. The flags say what its paper sheet brings."""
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


DECIDERS = (
    Decider(Start, start),
    Decider(BeginSession, session),
    Decider(Note, note),
    Decider(SetHouseRule, house_rule),
    Decider(Join, join),
    Decider(Edit, edit),
)
