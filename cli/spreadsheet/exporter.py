"""The story as rows that import to the same sheets.

A loose end would be refused as new play. So it is written as it stands, marked As played where
that is enough, and otherwise between rows that lift the rule in its way and put it back.
"""

from collections.abc import Iterator
from typing import NamedTuple

from cli.spreadsheet.kept import with_its_death
from cli.spreadsheet.values import as_dice_cell, as_list_cell, as_name_cell
from ledger.model.events import CharacterPlay, Entry, Play
from ledger.model.house import MOST_SKILLS
from ledger.model.mismatch import Condition, Mismatch, MismatchKind, MissingSkill, TooMany
from ledger.model.state import Character, Moment, Table
from ledger.model.text import comparable
from ledger.play.kinds import outcome_of
from ledger.play.moments.events import (
    CharacterDied,
    CharacterReborn,
    DefiningMomentBrought,
    FateTempted,
    MomentBrought,
    MomentNoted,
)
from ledger.play.party.events import (
    CampaignStarted,
    CharacterJoined,
    EventLost,
    HouseRuleSet,
    NoteWritten,
    SessionBegan,
    SheetEdited,
    cast_of,
)
from ledger.play.tokens.events import (
    ChallengeFaced,
    OpportunityTaken,
    PartyRested,
    TokensRecovered,
    TriggerSet,
)
from ledger.replay.history import History
from ledger.replay.lookup import moment_of, moment_text
from ledger.replay.sessions import day_of
from projections.replaying import standing
from projections.wording.events import describe

Cells = dict[str, object]
_LIFTS = {MismatchKind.TARGET: ("targets", "1-6"), MismatchKind.SKILL: ("skills", str(MOST_SKILLS))}
_ENOUGH_TOKENS = 3


class Before(NamedTuple):
    """What a rename or a rebirth has wiped from a sheet by the time that its row is written."""

    name: str
    moments: dict[int, Moment]


def story_rows(history: History) -> Iterator[Cells]:
    table = Table()
    before: dict[int, Before] = {}
    cells: Cells = {}
    for entry in standing(history, table):
        event = entry.event
        if not isinstance(event, Play):
            continue
        session = table.sessions[-1] if table.sessions else None
        cells = {"Date": day_of(entry, session), "Session": len(table.sessions) or None}
        found = table.mismatches.get(entry.number, ())
        if isinstance(event, CharacterPlay):
            character = table.characters[event.character]
            rows = list(
                _character_play(history, table, character, entry, event, before[character.number])
            )
            before[character.number] = Before(character.name, character.moments)
        else:
            if isinstance(event, CharacterJoined):
                before[entry.number] = Before(event.name, table.characters[entry.number].moments)
            rows = list(_table_play(table, event))
        if found and not isinstance(event, SheetEdited | CharacterJoined):
            rows = list(_let_through(history, table, entry, found, rows))
        if isinstance(event, CharacterReborn) and entry.number in table.kept:
            rows = list(with_its_death(history, table, entry.number, event, rows))
        for row in _lifted(table, found, rows):
            yield cells | row
    if table.rules.dice != "either":
        yield cells | _rule("dice", table.rules.dice)


def _rule(name: str, value: str) -> Cells:
    return {"Kind": "rule", "What": name, "Value": value}


def _edit(name: str, choice: str, value: object = None) -> Cells:
    return {"Kind": "edit", "Character": name, "Choice": choice, "Value": value}


def _lifted(table: Table, found: tuple[Mismatch, ...], rows: list[Cells]) -> list[Cells]:
    lifts = {
        _LIFTS[each.kind]
        for each in found
        if each.kind is MismatchKind.TARGET
        or (each.kind is MismatchKind.SKILL and isinstance(each.detail, TooMany))
    }
    back = [_rule(name, table.rules.value(name)) for name, _ in lifts]
    return [*(_rule(*lift) for lift in lifts), *rows, *back]


def _let_through(
    history: History, table: Table, entry: Entry, found: tuple[Mismatch, ...], rows: list[Cells]
) -> Iterator[Cells]:
    event = entry.event
    cast = [table.characters[number] for number in cast_of(entry) if number in table.characters]
    purses = [each for each in cast if each.tokens is not None]
    settle = [_edit(each.name, "tokens", each.tokens) for each in purses]
    outside = any(each.detail is Condition.NO_DEFINING_MOMENT for each in found)
    if (
        outside
        or isinstance(event, PartyRested | TokensRecovered)
        or (isinstance(event, ChallengeFaced) and cast[0].tokens is None)
    ):
        yield {"Kind": "note", "What": describe(history, entry)}
        yield from () if outside else settle
        return
    retired = [
        each.name for each in cast if each.retired and not isinstance(event, CharacterReborn)
    ]
    yield from (_edit(name, "return") for name in retired)
    if isinstance(event, ChallengeFaced):
        yield _edit(cast[0].name, "tokens", _ENOUGH_TOKENS)
        skill = (
            rows[0]["Using"] if not any(each.kind is MismatchKind.SKILL for each in found) else None
        )
        yield rows[0] | {"Using": skill, "Helpers": None, "Tokens": None, "As played": "yes"}
        yield from settle
    else:
        yield rows[0] | ({} if isinstance(event, OpportunityTaken) else {"As played": "yes"})
    yield from (_edit(name, "retire") for name in retired)


def _character_play(
    history: History,
    table: Table,
    character: Character,
    entry: Entry,
    play: CharacterPlay,
    before: Before,
) -> Iterator[Cells]:
    row: Cells = {"Character": character.name, "Kind": play.TAG, "Result": outcome_of(play)}
    kinds = {each.kind for each in table.mismatches.get(entry.number, ())}
    match play:
        case FateTempted():
            texts = {number: held.text for number, held in character.defining.items()}
            using = as_list_cell(as_name_cell(n, texts) for n in play.using if n in texts)
            noted = moment_text(history, entry.number) if moment_of(history, entry.number) else None
            row |= {"What": play.action, "Using": using or "none", "Target": play.target}
            row |= {"Dice": as_dice_cell(play.dice), "Notes": play.result}
            yield row | {"Moment": noted if noted != play.action else None}
        case MomentNoted():
            pass
        case CharacterDied():
            row |= {"Dice": as_dice_cell(play.dice), "GM dice": as_dice_cell(play.gm_dice)}
            yield row | {
                "What": play.how,
                "Story": "yes" * (not play.miss or MismatchKind.MISS in kinds),
            }
        case CharacterReborn():
            if play.subject is None or MismatchKind.CHOICE in kinds:
                yield row | {"Choice": "pass"}
                return
            held = {number: each.text for number, each in character.defining.items()}
            lived = {number: each.text for number, each in before.moments.items()}
            what = as_name_cell(play.subject, lived if play.choice == "promote" else held)
            yield row | {"Choice": play.choice.replace("-", " "), "What": what, "Moment": play.text}
        case DefiningMomentBrought():
            yield row | {"Kind": "defining", "What": play.text, "Value": play.dice}
        case MomentBrought():
            yield row | {"Kind": "gathered", "What": play.text, "Result": play.outcome.value}
        case ChallengeFaced():
            row |= {"What": play.action, "Using": as_list_cell(filter(None, [play.skill]))}
            row |= {"No gear": "yes" * play.no_gear, "Helpers": _names(table, play.helpers)}
            yield row | {
                "Dice": as_dice_cell(play.dice),
                "Tokens": character.tokens,
                "Notes": play.result,
            }
        case OpportunityTaken():
            if character.tokens is not None:
                yield row | {"Choice": play.benefit.value, "What": play.text}
        case SheetEdited():
            yield from _edits(
                character, before.name, entry.number, play, table.mismatches.get(entry.number, ())
            )
        case _:
            raise NotImplementedError(play.TAG)


def _edits(
    character: Character,
    was: str,
    number: int,
    edit: SheetEdited,
    found: tuple[Mismatch, ...],
) -> Iterator[Cells]:
    """One row for each change that took effect."""
    name, needless = character.name, {each.detail for each in found}
    if was != name:
        yield _edit(was, "rename", name)
    if edit.player is not None:
        yield _edit(name, "player", edit.player)
    if number in character.defining:
        yield _edit(name, "moment", edit.moment)
    if edit.tokens is not None:
        yield _edit(name, "tokens", edit.tokens)
    if character.tokens is not None:
        if dropped := [
            skill for skill in edit.drop_skills if MissingSkill(comparable(skill)) not in needless
        ]:
            yield _edit(name, "drop skill", as_list_cell(dropped))
        if edit.add_skills and Condition.ONE_SKILL_TWICE not in needless:
            yield _edit(name, "add skill", as_list_cell(edit.add_skills))
        if edit.archetype is not None:
            yield _edit(name, "archetype", edit.archetype)
    if edit.retired is not None and not needless & {
        Condition.RETIRED_ALREADY,
        Condition.NOT_RETIRED,
    }:
        yield _edit(name, "retire" if edit.retired else "return")


def _table_play(table: Table, play: Play) -> Iterator[Cells]:
    row: Cells = {"Kind": play.TAG}
    match play:
        case CampaignStarted() | EventLost():
            pass
        case SessionBegan():
            yield row | {"What": play.title}
        case NoteWritten():
            about = table.characters.get(play.about or 0)
            yield row | {"What": play.text, "Character": about.name if about else None}
        case HouseRuleSet():
            # Imported dice are all entered, so this rule waits until the last row.
            yield from [_rule(play.name, play.value)] * (play.name != "dice")
        case CharacterJoined():
            row |= {"Character": play.name, "Player": play.player, "What": play.moment}
            row |= {"Using": as_list_cell(play.skills), "Archetype": play.archetype}
            yield row | {"Tokens": play.tokens, "Deaths": play.deaths or None}
        case PartyRested():
            yield row | {"Character": _names(table, play.characters), "What": play.text}
        case TriggerSet():
            yield row | {"What": play.name, "Tokens": play.tokens, "Archetype": play.archetype}
        case TokensRecovered():
            trigger = table.triggers.get(play.trigger)
            yield row | {
                "Character": _names(table, play.characters),
                "What": trigger and trigger.name,
            }
        case _:
            raise NotImplementedError(play.TAG)


def _names(table: Table, numbers: tuple[int, ...]) -> str:
    return as_list_cell(table.characters[n].name for n in numbers if n in table.characters)
