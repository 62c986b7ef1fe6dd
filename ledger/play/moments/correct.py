"""The corrections of Defining Moments that need the sheet as it then was."""

from attrs import evolve

from ledger.deciding.past import Past, needed_or, or_old, text_or
from ledger.model.errors import Refusal
from ledger.model.outcomes import Choice
from ledger.play.moments.commands import Promote
from ledger.play.moments.decide import by_default, drawn_on, fatal_miss, subject_of
from ledger.play.moments.events import CharacterDied, CharacterReborn, FateTempted
from ledger.play.unions import Play
from ledger.replay.lookup import defining_text, moment_text
from ledger.rulings.commands import Correct


def _roll(past: Past, roll: FateTempted, new: Correct) -> Play:
    if past.owner:
        roll = evolve(roll, character=past.owner)
        if new.using is None:
            roll = evolve(roll, using=drawn_on(past.character, by_default(past.character, new)))
    if new.using is not None:
        own = (v for v in past.earlier(FateTempted) if v.character == roll.character)
        drawn = {number for version in own for number in version.using}
        gone = {n: defining_text(past.history, roll.character, n) for n in drawn}
        roll = evolve(roll, using=drawn_on(past.character, new.using, gone))
    action, result = needed_or(new.text, roll.action), text_or(new.result, roll.result)
    return evolve(roll, action=action, result=result, target=or_old(new.target, roll.target))


def _miss(past: Past, death: CharacterDied, story: bool | None) -> int | None:
    if story is None:
        return death.miss
    if story:
        return None
    misses = [version.miss for version in past.earlier(CharacterDied) if version.miss]
    return misses[-1] if misses else fatal_miss(past.character)


def _rebirth(past: Past, reborn: CharacterReborn, new: Correct) -> Play:
    text = text_or(new.text, reborn.text)
    if choice := new.choice:
        alike = [v for v in past.earlier(CharacterReborn) if v.choice is choice.KIND]
        gone = {
            subject: moment_text(past.history, subject)
            if isinstance(choice, Promote)
            else defining_text(past.history, reborn.character, subject)
            for subject in filter(None, (version.subject for version in alike))
        }
        reborn = evolve(
            reborn, choice=choice.KIND, subject=subject_of(past.character, choice, gone)
        )
        # Going back to an earlier promotion brings its wording back with it.
        had = next((v.text for v in reversed(alike) if v.subject == reborn.subject), "")
        text = text_or(
            choice.text if isinstance(choice, Promote) and choice.text else new.text, had
        )
    if text and reborn.choice is not Choice.PROMOTE:
        raise Refusal("Only a promoted moment has wording.", "Leave it out, or promote a moment.")
    return evolve(reborn, text=text)
