"""The campaign's start, its sessions and house rules, joining and hand adjustments."""

from ledger.model.errors import Refusal
from ledger.model.events import Entry
from ledger.model.house import MEANINGS, MOST_TOKENS
from ledger.model.kinds import CharacterKind, TableKind
from ledger.model.mismatch import (
    Condition,
    Detail,
    Mismatch,
    MismatchKind,
    MissingSkill,
    TooMany,
    broken,
    out_of_range,
)
from ledger.model.state import Character, Fall, Replaced, Session, Settable, Table, Why
from ledger.model.text import comparable, count, series
from ledger.play.moments.rules.rebirth import define
from ledger.play.party.events import (
    CampaignStarted,
    CharacterJoined,
    EventLost,
    HouseRuleSet,
    NoteWritten,
    SessionBegan,
    SheetEdited,
)
from ledger.play.tokens.rules.purse import no_purse

MOST_PAPER_DEATHS = 100_000


def check_start(table: Table, number: int, started: CampaignStarted) -> list[Mismatch]:
    if not table.identity:
        return []
    return [broken(f'The campaign "{table.title}" has started already.', "Use another ledger.")]


def start(table: Table, entry: Entry, started: CampaignStarted) -> None:
    table.title, table.identity = started.title, started.identity
    table.why_death_fails = started.why_death_fails


def begin_session(table: Table, entry: Entry, began: SessionBegan) -> None:
    table.sessions.append(Session(entry.number, began.title, entry.on))
    for character in table.characters.values():
        character.roll_before_session = character.last_roll


def leave_a_gap(table: Table, entry: Entry, lost: EventLost) -> None:
    table.left_out[entry.number] = Fall(Why.LOST, entry.number)


def check_house_rule(table: Table, number: int, rule: HouseRuleSet) -> list[Mismatch]:
    try:
        table.rules.with_rule(rule.name, rule.value)
    except Refusal as refusal:
        return [broken(refusal.cause, refusal.next_step)]
    return []


def set_house_rule(table: Table, entry: Entry, rule: HouseRuleSet) -> None:
    table.rules = table.rules.with_rule(rule.name, rule.value)


def replaced_rule(table: Table, rule: HouseRuleSet) -> tuple[Replaced, ...]:
    if rule.name not in MEANINGS:
        return ()
    return (Replaced(rule.name, table.rules.value(rule.name), rule.value),)


def check_joining(table: Table, number: int, joined: CharacterJoined) -> list[Mismatch]:
    found = _name_taken(table, number, joined.name)
    if not (joined.moment or joined.brought_in or joined.tokens is not None):
        cause = f"{joined.name} would play neither game."
        step = "Give a first Defining Moment, or for D6 Tokens a skill, an archetype or tokens."
        found.append(broken(cause, step))
    found += out_of_range("Tokens", joined.tokens or 0, 0, MOST_TOKENS)
    found += out_of_range("Earlier deaths", joined.deaths, 0, MOST_PAPER_DEATHS)
    return found + _check_skills(table, number, joined.name, joined.skills)


def join(table: Table, entry: Entry, joined: CharacterJoined) -> None:
    number = entry.number
    character = table.characters[number] = Character(
        number,
        joined.name,
        joined.player,
        deaths=joined.deaths,
        tokens=joined.tokens,
        skills=joined.skills,
        archetype=joined.archetype,
    )
    table.names[comparable(joined.name)] = number
    if joined.moment:
        define(character, number, joined.moment, 1)


def check_edit(table: Table, character: Character, edit: SheetEdited) -> list[Mismatch]:
    name = character.name
    found = out_of_range("Tokens", edit.tokens or 0, 0, MOST_TOKENS)

    def needless(cause: str, step: str, detail: Detail) -> None:
        gist = "an edit that no longer fits the sheet"
        found.append(Mismatch(MismatchKind.SHEET, character.number, cause, step, gist, detail))

    if edit.name is not None:
        found += _name_taken(table, character.number, edit.name)
    if edit.moment and character.defining:
        cause = f"{name} plays Defining Moments already, and gains new ones only by dying."
        needless(
            cause, "To reword one, correct the event that made it.", Condition.HAS_A_DEFINING_MOMENT
        )
    if edit.retired and character.retired:
        needless(
            f"{name} has retired already.", "Leave that change out.", Condition.RETIRED_ALREADY
        )
    if edit.retired is False and not character.retired:
        needless(f"{name} has not retired.", "Leave that change out.", Condition.NOT_RETIRED)
    for skill in edit.drop_skills:
        if comparable(skill) not in map(comparable, character.skills):
            needless(
                f'{name} has no skill "{skill}".',
                "Drop one on the sheet.",
                MissingSkill(comparable(skill)),
            )
    if (edit.add_skills or edit.archetype) and character.tokens is None and edit.tokens is None:
        found.append(no_purse(character))
    if edit.add_skills:
        found += _check_skills(table, character.number, name, skills_after(character, edit))
    return found


def edit_sheet(table: Table, character: Character, number: int, edit: SheetEdited) -> None:
    if edit.name is not None and edit.name != character.name:
        del table.names[comparable(character.name)]
        table.names[comparable(edit.name)] = character.number
        character.former_names += (character.name,)
        character.name = edit.name
    if edit.player is not None:
        character.player = edit.player
    if edit.archetype is not None:
        character.archetype = edit.archetype
    if edit.tokens is not None:
        character.tokens = edit.tokens
    if edit.retired is not None:
        character.retired = edit.retired
    if edit.moment and not character.defining:
        define(character, number, edit.moment, 1)
    character.skills = tuple({comparable(s): s for s in skills_after(character, edit)}.values())


def skills_after(character: Character, edit: SheetEdited) -> tuple[str, ...]:
    dropped = set(map(comparable, edit.drop_skills))
    return (
        *(skill for skill in character.skills if comparable(skill) not in dropped),
        *edit.add_skills,
    )


def replaced_on_sheet(table: Table, edit: SheetEdited) -> tuple[Replaced, ...]:
    sheet = table.characters.get(edit.character)
    if sheet is None:
        return ()
    skills = skills_after(sheet, edit) if edit.add_skills or edit.drop_skills else None
    facts = {
        Settable.NAME: (sheet.name, edit.name),
        Settable.PLAYER: (sheet.player, edit.player),
        Settable.DEFINING_MOMENT: ("", edit.moment),
        Settable.SKILLS: (sheet.skills, skills),
        Settable.ARCHETYPE: (sheet.archetype, edit.archetype),
        Settable.TOKENS: (sheet.tokens, edit.tokens),
        Settable.RETIRED: (sheet.retired, edit.retired),
    }
    return tuple(
        Replaced(fact.value, _as_text(old), _as_text(new))
        for fact, (old, new) in facts.items()
        if new is not None
    )


def _as_text(value: object) -> str:
    if isinstance(value, tuple):
        return series(value, most=len(value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def _name_taken(table: Table, number: int, name: str) -> list[Mismatch]:
    other = table.names.get(comparable(name), number)
    if other == number:
        return []
    cause = f'Two characters would be called "{name}": that is the name of @{other}.'
    step = "Choose another name, or rename the other."
    return [Mismatch(MismatchKind.NAME, other, cause, step)]


def _check_skills(table: Table, number: int, name: str, skills: tuple[str, ...]) -> list[Mismatch]:
    most = table.rules.skills
    if len(set(map(comparable, skills))) < len(skills):
        cause = f"{name} would have one skill twice."
        return [
            Mismatch(
                MismatchKind.SKILL,
                number,
                cause,
                "Give each once.",
                "one skill twice",
                Condition.ONE_SKILL_TWICE,
            )
        ]
    if len(skills) > most:
        cause = f"{name} would have {count(len(skills), 'skill')}, but the house allows {most}."
        step = "Leave one out, or allow more by house rule."
        gist = "more skills than the house allows"
        return [Mismatch(MismatchKind.SKILL, number, cause, step, gist, TooMany(len(skills), most))]
    return []


KINDS = (
    TableKind(CampaignStarted, check_start, start),
    TableKind(SessionBegan, apply=begin_session),
    TableKind(NoteWritten),
    TableKind(EventLost, apply=leave_a_gap),
    TableKind(
        HouseRuleSet,
        check_house_rule,
        set_house_rule,
        replaces=replaced_rule,
        concerns_everyone=True,
    ),
    TableKind(CharacterJoined, check_joining, join, concerns_everyone=True),
    CharacterKind(SheetEdited, check_edit, edit_sheet, replaces=replaced_on_sheet),
)
