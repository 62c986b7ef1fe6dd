"""The corrections of D6 Tokens that need the sheet as it then was."""

from attrs import evolve

from ledger.deciding.past import Amender, Past
from ledger.model.names import event_number, pick
from ledger.play.tokens.decide import find_trigger, first_skill
from ledger.play.tokens.events import ChallengeFaced, TokensRecovered
from ledger.play.tokens.rules.challenge import has_skill
from ledger.replay.lookup import character_name
from ledger.rulings.commands import Correct


def amend_challenge(past: Past, faced: ChallengeFaced, new: Correct) -> ChallengeFaced:
    if past.owner:
        skill = faced.skill if has_skill(past.character, faced.skill) else ""
        faced = evolve(faced, character=past.owner, skill=skill)
    versions = [each for each in past.earlier(ChallengeFaced) if each.character == faced.character]
    if new.helpers is not None:
        known = (*past.table.characters, *(n for version in versions for n in version.helpers))
        names = {number: character_name(past.history, number) for number in known}
        faced = evolve(faced, helpers=tuple(pick(name, names, "character") for name in new.helpers))
    if new.skills is not None:
        used = (version.skill for version in versions if version.skill)
        skills = tuple(dict.fromkeys((*past.character.skills, *used)))
        faced = evolve(faced, skill=first_skill(new.skills, skills, "skill"))
    return faced


def amend_recovery(past: Past, recovered: TokensRecovered, new: Correct) -> TokensRecovered:
    if new.trigger is None:
        return recovered
    for version in reversed(past.earlier(TokensRecovered)):
        is_gone = version.trigger not in past.table.triggers
        if is_gone and version.trigger == event_number(new.trigger):
            return version
    number = find_trigger(past.table, new.trigger)
    return evolve(recovered, trigger=number, tokens=past.table.triggers[number].tokens)


AMENDERS = (Amender(ChallengeFaced, amend_challenge), Amender(TokensRecovered, amend_recovery))
