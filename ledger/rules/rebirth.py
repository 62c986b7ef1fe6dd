"""Defining Moments: what a death lets a player choose, and living again."""

import re
from typing import NamedTuple

from ledger.events.moments import CharacterReborn, Choice, DeathOutcome
from ledger.mismatch import Kind, Mismatch
from ledger.state import Character, DefiningMoment, Table
from ledger.text import fold, series


class Rebirth(NamedTuple):
    choice: Choice
    subject: int | None = None


def allows(table: Table, character: Character, choice: Choice, subject: int | None) -> bool:
    if character.death is None:
        return False
    outcome = character.death.outcome
    if choice is Choice.PROMOTE:
        return outcome is not DeathOutcome.LOSE and subject in character.moments
    if choice is Choice.ADD_TO:
        return outcome is DeathOutcome.GAIN and subject in character.defining
    if choice is Choice.LOSE_FROM:
        holds_a_die = subject in character.defining and character.defining[subject].dice > 0
        return outcome is DeathOutcome.LOSE and holds_a_die and _can_lose(table, character)
    if outcome is DeathOutcome.GAIN:
        return not character.defining and not character.moments
    return outcome is DeathOutcome.TIE or not _can_lose(table, character)


def possible_rebirths(table: Table, character: Character) -> list[Rebirth]:
    """Never empty while the character is dead."""
    candidates = [Rebirth(Choice.PROMOTE, number) for number in character.moments]
    for choice in (Choice.ADD_TO, Choice.LOSE_FROM):
        candidates += [Rebirth(choice, number) for number in character.defining]
    candidates.append(Rebirth(Choice.PASS))
    return [rebirth for rebirth in candidates if allows(table, character, *rebirth)]


def suggested_loss(table: Table, character: Character) -> int | None:
    """The Defining Moment most like this life: the most drawn on, then the most shared words."""
    losable = [n for n in character.defining if allows(table, character, Choice.LOSE_FROM, n)]
    if len(losable) < 2:
        return None  # There is no choice to help with.
    lived = _words(" ".join(moment.text for moment in character.moments.values()))
    return max(
        losable,
        key=lambda n: (
            character.drawn_on.count(n),
            len(lived & _words(character.defining[n].text)),
        ),
    )


def subject_text(character: Character, rebirth: Rebirth) -> str:
    if rebirth.subject is None:
        return ""
    held = character.moments if rebirth.choice is Choice.PROMOTE else character.defining
    return held[rebirth.subject].text


def as_flags(choice: Choice, subject: int | None) -> str:
    return f"--{choice} @{subject}" if subject else f"--{choice}"


def choices_as_flags(table: Table, character: Character) -> tuple[tuple[str, str], ...]:
    possible = possible_rebirths(table, character)
    return tuple((as_flags(*rebirth), subject_text(character, rebirth)) for rebirth in possible)


def choose_from(choices: tuple[tuple[str, str], ...]) -> str:
    listed = (flags + (text and f' ("{text}")') for flags, text in choices)
    return f"Choose {series(listed, 'or', most=30)}."


def check_rebirth(table: Table, character: Character, rebirth: CharacterReborn) -> list[Mismatch]:
    death = character.death
    if death is None or death.number != rebirth.death:
        cause = f"{character.name} would be reborn twice from the death @{rebirth.death}."
        step = "One death, one rebirth: undo the other rebirth, or correct its choice."
        return [Mismatch(Kind.TWICE, character.number, cause, step)]
    if allows(table, character, rebirth.choice, rebirth.subject):
        return []
    chosen = as_flags(rebirth.choice, rebirth.subject)
    cause = (
        f"{character.name}'s death @{death.number} is a {death.outcome}: {chosen} is not possible."
    )
    gist = f"the rebirth's choice ({chosen}) is not possible, so no die moves"
    detail = f"{death.outcome}/{rebirth.choice}/{rebirth.subject}"
    mends = choices_as_flags(table, character)
    return [Mismatch(Kind.CHOICE, character.number, cause, choose_from(mends), gist, detail, mends)]


def be_reborn(table: Table, character: Character, number: int, rebirth: CharacterReborn) -> None:
    """An impossible choice moves no die, but the character still lives again."""
    subject = rebirth.subject
    if character.death and subject and allows(table, character, rebirth.choice, subject):
        change = _DICE_CHANGE[character.death.outcome]
        if rebirth.choice is Choice.PROMOTE:
            define(character, number, rebirth.text or character.moments[subject].text, change)
        else:
            text, dice = character.defining[subject]
            character.defining[subject] = DefiningMoment(text, dice + change)
            character.dice += change
    character.death = character.last_roll = character.last_outcome = None
    character.moments = {}
    character.drawn_on = []


def define(character: Character, number: int, text: str, dice: int) -> None:
    character.defining[number] = DefiningMoment(text, dice)
    character.dice += dice


_DICE_CHANGE = {DeathOutcome.GAIN: 1, DeathOutcome.TIE: 0, DeathOutcome.LOSE: -1}


def _can_lose(table: Table, character: Character) -> bool:
    return character.dice > (1 if table.rules.keep_last_die == "yes" else 0)


def _words(text: str) -> set[str]:
    """Short words are mostly "the" and "of", which make nothing alike."""
    return set(re.findall(r"\w{4,}", fold(text)))
