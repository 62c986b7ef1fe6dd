"""The corrections of D6 Tokens that need the sheet as it then was."""

from attrs import evolve

from ledger.deciding.past import Past, needed_or, or_old, text_or
from ledger.model.commands import Name
from ledger.model.names import event_number, pick
from ledger.play.tokens.decide import find_trigger, first_skill
from ledger.play.tokens.events import ChallengeFaced, TokensRecovered
from ledger.play.tokens.rules.challenge import has_skill
from ledger.play.unions import Play
from ledger.replay.lookup import character_name
from ledger.rulings.commands import Correct


def _challenge(past: Past, faced: ChallengeFaced, new: Correct) -> Play:
    if past.owner:
        skill = faced.skill if has_skill(past.character, faced.skill) else ""
        faced = evolve(faced, character=past.owner, skill=skill)
    versions = [v for v in past.earlier(ChallengeFaced) if v.character == faced.character]
    if new.helpers is not None:
        known = (*past.table.characters, *(n for version in versions for n in version.helpers))
        names = {number: character_name(past.history, number) for number in known}
        faced = evolve(faced, helpers=tuple(pick(name, names, "character") for name in new.helpers))
    if new.skills is not None:
        skills = dict.fromkeys((*past.character.skills, *(v.skill for v in versions if v.skill)))
        faced = evolve(faced, skill=first_skill(new.skills, tuple(skills), "skill"))
    action, result = needed_or(new.text, faced.action), text_or(new.result, faced.result)
    return evolve(faced, action=action, result=result, no_gear=or_old(new.no_gear, faced.no_gear))


def _recovery(past: Past, recovered: TokensRecovered, trigger: Name) -> Play:
    for version in reversed(past.earlier(TokensRecovered)):
        if version.trigger == event_number(trigger) and version.trigger not in past.table.triggers:
            return version
    number = find_trigger(past.table, trigger)
    return evolve(recovered, trigger=number, tokens=past.table.triggers[number].tokens)
