"""A corrected joining or edit. It accepts only what a new one would."""

from typing import TypeVar

from attrs import evolve

from ledger.deciding.past import Past, or_old, text_or
from ledger.model.errors import Refusal
from ledger.model.text import LONGEST_NAME
from ledger.play.moments.events import DefiningMomentBrought, MomentBrought
from ledger.play.party.decide import new_name, whole_sheet
from ledger.play.party.events import CharacterJoined, SheetEdited, as_skills
from ledger.replay.lookup import paper_sheet
from ledger.rulings.commands import Correct

Sheet = TypeVar("Sheet", CharacterJoined, SheetEdited)


def amend_joining(past: Past, was: CharacterJoined, new: Correct) -> CharacterJoined:
    skills = was.skills if new.skills is None else as_skills(new.skills)
    joined = _sheet(past, was, new, past.number)
    joined = evolve(joined, skills=skills, deaths=or_old(new.deaths, was.deaths))
    # What a released ledger holds can be reworded, and gone back to.
    for version in reversed(past.earlier(CharacterJoined)):
        if _games(version) == _games(joined):
            return evolve(joined, brought_in=version.brought_in)
    if new.tokens == "none" and (joined.skills or joined.archetype):
        raise _needs_a_purse()
    paper = {type(entry.event) for entry in paper_sheet(past.history, past.number)}
    return whole_sheet(past.table, joined, DefiningMomentBrought in paper, MomentBrought in paper)


def amend_edit(past: Past, was: SheetEdited, new: Correct) -> SheetEdited:
    edited = _sheet(past, was, new, was.character)
    if edited in past.versions:
        return edited
    if edited == SheetEdited(was.character) or edited.moment == "":
        raise Refusal("That would leave the edit with nothing to give.", "Undo it instead.")
    if (edited.add_skills or edited.archetype) and edited.tokens is past.character.tokens is None:
        if new.tokens == "none":
            raise _needs_a_purse()
        return evolve(edited, tokens=past.table.rules.tokens)
    return edited


def _games(joined: CharacterJoined) -> tuple[object, ...]:
    return bool(joined.moment), joined.deaths, joined.skills, joined.archetype, joined.tokens


def _needs_a_purse() -> Refusal:
    return Refusal(
        "A skill or an archetype needs a purse.", "Take those away too, or keep the purse."
    )


def _sheet(past: Past, play: Sheet, new: Correct, character: int) -> Sheet:
    return evolve(
        play,
        name=play.name if new.rename is None else new_name(past.table, new.rename, character),
        player=text_or(new.player, play.player, LONGEST_NAME),
        archetype=text_or(new.archetype, play.archetype, LONGEST_NAME),
        moment=text_or(new.moment, play.moment),
        tokens=None if new.tokens == "none" else or_old(new.tokens, play.tokens),
    )
