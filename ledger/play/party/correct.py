"""A corrected joining, edit or house rule. It accepts only what a new one would."""

from attrs import evolve

from ledger.deciding.past import Amender, Past
from ledger.model.errors import Refusal
from ledger.play.moments.events import DefiningMomentBrought, MomentBrought
from ledger.play.party.decide import new_name, whole_sheet
from ledger.play.party.events import CharacterJoined, HouseRuleSet, SheetEdited
from ledger.replay.lookup import paper_sheet
from ledger.rulings.commands import Correct


def amend_house_rule(past: Past, rule: HouseRuleSet, new: Correct) -> HouseRuleSet:
    typed = rule.value if new.value is None else new.value
    return evolve(rule, value=past.table.rules.with_rule(rule.name, typed).value(rule.name))


def amend_joining(past: Past, joined: CharacterJoined, new: Correct) -> CharacterJoined:
    if new.rename is not None:
        joined = evolve(joined, name=new_name(past.table, new.rename, past.number))
    # What a released ledger holds can be reworded, and gone back to.
    for version in reversed(past.earlier(CharacterJoined)):
        if _games(version) == _games(joined):
            return evolve(joined, brought_in=version.brought_in)
    if new.tokens == "none" and (joined.skills or joined.archetype):
        raise _needs_a_purse()
    paper = {type(entry.event) for entry in paper_sheet(past.history, past.number)}
    return whole_sheet(past.table, joined, DefiningMomentBrought in paper, MomentBrought in paper)


def amend_edit(past: Past, edited: SheetEdited, new: Correct) -> SheetEdited:
    if new.rename is not None:
        edited = evolve(edited, name=new_name(past.table, new.rename, edited.character))
    if edited in past.versions:
        return edited
    if edited == SheetEdited(edited.character) or edited.moment == "":
        raise Refusal("That would leave the edit with nothing to give.", "Undo it instead.")
    needs_a_purse = edited.add_skills or edited.archetype
    if needs_a_purse and edited.tokens is None and past.character.tokens is None:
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


AMENDERS = (
    Amender(HouseRuleSet, amend_house_rule),
    Amender(CharacterJoined, amend_joining),
    Amender(SheetEdited, amend_edit),
)
