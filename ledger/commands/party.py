"""Starting a campaign, sessions, notes, house rules, joining and editing."""

from collections.abc import Sequence

from ledger.commands.turn import Turn, find_character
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
from ledger.text import LONGEST_NAME, as_name, required, tidy


def init(turn: Turn, title: str, identity: str, why_death_fails: str = "") -> None:
    title = required(title, "campaign's title", LONGEST_NAME)
    turn.record(CampaignStarted(title, identity, tidy(why_death_fails, "reason")))


def session(turn: Turn, title: str = "") -> None:
    turn.record(SessionBegan(tidy(title, "session's title", LONGEST_NAME)))


def note(turn: Turn, text: str, about: str | None = None) -> None:
    subject = None if about is None else find_character(turn.table, about).number
    turn.record(NoteWritten(required(text, "note"), subject))


def house_rule(turn: Turn, name: str, value: str) -> None:
    name = rule_name(name)
    turn.record(HouseRuleSet(name, turn.table.rules.with_rule(name, value).value(name)))


def join(
    turn: Turn,
    name: str,
    player: str = "",
    moment: str | None = None,
    skills: Sequence[str] = (),
    archetype: str = "",
    tokens: int | None = None,
    defining: Sequence[tuple[str, int]] = (),
    gathered: Sequence[tuple[str, RollOutcome]] = (),
    deaths: int = 0,
) -> None:
    if (gathered or deaths) and not (moment or defining):
        raise Refusal(
            "Gathered moments and earlier deaths need a Defining Moment beside them.",
            'Add one with --defining "TEXT=DICE" or --moment.',
        )
    if tokens is None and (skills or archetype):
        tokens = turn.table.rules.tokens
    joined = CharacterJoined(
        as_name(name),
        player=tidy(player, "player's name", LONGEST_NAME),
        moment="" if moment is None else required(moment, "Defining Moment"),
        skills=as_skills(skills),
        archetype=tidy(archetype, "archetype", LONGEST_NAME),
        tokens=tokens,
        deaths=deaths,
        brought_in=bool(defining or gathered or deaths),
    )
    character = turn.record(joined)
    for text, dice in defining:
        turn.record(DefiningMomentBrought(character, required(text, "Defining Moment"), dice))
    for text, outcome in gathered:
        turn.record(MomentBrought(character, required(text, "moment"), outcome))


def edit(
    turn: Turn,
    name: str,
    rename: str | None = None,
    player: str | None = None,
    add_skills: Sequence[str] = (),
    drop_skills: Sequence[str] = (),
    archetype: str | None = None,
    tokens: int | None = None,
    moment: str | None = None,
    retired: bool | None = None,
) -> None:
    character = find_character(turn.table, name)
    if tokens is None and character.tokens is None and (add_skills or archetype):
        tokens = turn.table.rules.tokens
    edited = SheetEdited(
        character.number,
        name=None if rename is None else as_name(rename),
        player=None if player is None else tidy(player, "player's name", LONGEST_NAME),
        add_skills=as_skills(add_skills),
        drop_skills=tuple(pick_word(skill, character.skills, "skill") for skill in drop_skills),
        archetype=None if archetype is None else tidy(archetype, "archetype", LONGEST_NAME),
        tokens=tokens,
        moment=None if moment is None else required(moment, "Defining Moment"),
        retired=retired,
    )
    if edited == SheetEdited(character.number):
        raise Refusal(
            f"Nothing was given to change on {character.name}'s sheet.",
            "Give --rename, --player, --add-skill, --drop-skill, --archetype, --tokens, "
            "--moment, --retire or --return.",
        )
    turn.record(edited)


def as_skills(typed: Sequence[str]) -> tuple[str, ...]:
    return tuple(as_name(skill, "skill") for skill in typed)
