"""The corrections of Defining Moments that need the sheet as it then was."""

from typing import Any

from attrs import evolve

from ledger.deciding.past import Amender, Past
from ledger.model.errors import Refusal
from ledger.model.facts import any_text
from ledger.model.outcomes import Choice
from ledger.play.moments.commands import Promote, RebirthChoice, rebirth_choice
from ledger.play.moments.decide import by_default, drawn_on, fatal_miss, subject_of
from ledger.play.moments.events import CharacterDied, CharacterReborn, FateTempted
from ledger.replay.lookup import defining_text, moment_text
from ledger.rulings.commands import Correct


def amend_roll(past: Past, roll: FateTempted, new: Correct) -> FateTempted:
    if past.owner:
        roll = evolve(roll, character=past.owner)
        if new.using is None:
            roll = evolve(roll, using=drawn_on(past.character, by_default(past.character, new)))
    if new.using is None:
        return roll
    gone = {
        number: defining_text(past.history, roll.character, number)
        for version in past.earlier(FateTempted)
        if version.character == roll.character
        for number in version.using
    }
    return evolve(roll, using=drawn_on(past.character, new.using, gone))


def amend_death(past: Past, death: CharacterDied, new: Correct) -> CharacterDied:
    if new.story is None:
        return death
    if new.story:
        return evolve(death, miss=None)
    misses = [version.miss for version in past.earlier(CharacterDied) if version.miss]
    return evolve(death, miss=misses[-1] if misses else fatal_miss(past.character))


def amend_rebirth(past: Past, reborn: CharacterReborn, new: Correct) -> CharacterReborn:
    wording = new.text
    if new.choice:
        reborn = _with_choice(past, reborn, new.choice)
        if isinstance(new.choice, Promote) and new.choice.text:
            wording = new.choice.text
    if wording is not None:
        reborn = evolve(reborn, text=any_text(wording))
    if reborn.text and reborn.choice is not Choice.PROMOTE:
        raise Refusal("Only a promoted moment has wording.", "Leave it out, or promote a moment.")
    return reborn


def _with_choice(past: Past, reborn: CharacterReborn, choice: RebirthChoice) -> CharacterReborn:
    alike = [each for each in past.earlier(CharacterReborn) if each.choice is choice.KIND]
    subjects = [each.subject for each in alike if each.subject]
    if isinstance(choice, Promote):
        gone = {number: moment_text(past.history, number) for number in subjects}
    else:
        gone = {n: defining_text(past.history, reborn.character, n) for n in subjects}
    subject = subject_of(past.character, choice, gone)
    # Going back to an earlier promotion brings its wording back with it.
    text = next((each.text for each in reversed(alike) if each.subject == subject), "")
    return evolve(reborn, choice=choice.KIND, subject=subject, text=text)


def _its_moment(roll: FateTempted) -> dict[str, Any]:
    """A roll's moment is an event of its own, so it is stated as empty."""
    return {"moment": ""}


def _its_choice(reborn: CharacterReborn) -> dict[str, Any]:
    return {"choice": rebirth_choice(reborn.choice, reborn.subject)}


AMENDERS = (
    Amender(FateTempted, amend_roll, also_states=_its_moment),
    Amender(CharacterDied, amend_death),
    Amender(CharacterReborn, amend_rebirth, also_states=_its_choice),
)
