"""Defining Moments: what a death lets a player choose, and living again."""

import re

from ledger.model.kinds import CharacterKind
from ledger.model.mismatch import Mismatch, MismatchKind, Option, WrongChoice
from ledger.model.outcomes import CHOICE_WORDS, DEATH_WORDS, Choice, DeathOutcome, RollOutcome
from ledger.model.state import Character, Death, DefiningMoment, Keep, Moment, Table
from ledger.model.text import comparable
from ledger.play.moments.events import CharacterReborn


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


def rebirth_options(table: Table, character: Character) -> tuple[Option, ...]:
    """Never empty while the character is dead."""
    suggested = suggested_loss(table, character)
    options = [Option(Choice.PROMOTE, n, each.text, False) for n, each in character.moments.items()]
    for choice in (Choice.ADD_TO, Choice.LOSE_FROM):
        options += [
            Option(choice, n, d.text, n == suggested) for n, d in character.defining.items()
        ]
    options.append(Option(Choice.PASS, None, "", False))
    return tuple(each for each in options if allows(table, character, each.choice, each.subject))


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


def a_death_that(outcome: str) -> str:
    return DEATH_WORDS[outcome].effect


def check_rebirth(table: Table, character: Character, rebirth: CharacterReborn) -> list[Mismatch]:
    death = character.death
    if death is None or death.number != rebirth.death:
        cause = f"{character.name} would be reborn twice from the death @{rebirth.death}."
        step = "One death, one rebirth: undo the other rebirth, or correct its choice."
        return [Mismatch(MismatchKind.TWICE, character.number, cause, step)]
    if allows(table, character, rebirth.choice, rebirth.subject):
        return []
    chosen = CHOICE_WORDS[rebirth.choice].doing.format(rebirth.subject)
    cause = f"{character.name}'s death @{death.number} {a_death_that(death.outcome)}"
    cause += f", and {chosen} is not possible."
    gist = f"the rebirth's choice ({chosen}) is not possible, so no die moves"
    options = rebirth_options(table, character)
    detail = WrongChoice(death.outcome, rebirth.choice, rebirth.subject, options)
    step = "Choose another rebirth."
    return [Mismatch(MismatchKind.CHOICE, character.number, cause, step, gist, detail)]


def as_if_dead(character: Character, rebirth: CharacterReborn, keep: Keep) -> None:
    """A kept rebirth does what it did, so it is checked and applied as if its death stood."""
    character.death = Death(rebirth.death, keep.outcome)
    if keep.subject and keep.moment:
        character.moments.setdefault(keep.subject, Moment(keep.moment, RollOutcome.MISS))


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
    return set(re.findall(r"\w{4,}", comparable(text)))


KINDS = (CharacterKind(CharacterReborn, check_rebirth, be_reborn),)
