"""Play with a correction's facts put in. Its dice come later: their count depends on these."""

from typing import assert_never

from attrs import evolve

from ledger.commands.base import Name
from ledger.commands.decide.amending_sheets import amend_edit, amend_joining
from ledger.commands.decide.moments import by_default, drawn_on, fatal_miss, subject_of
from ledger.commands.decide.party import as_outcome
from ledger.commands.decide.past import Past, name_or, needed_or, or_old, text_or
from ledger.commands.decide.tokens import as_benefit, find_trigger, first_skill
from ledger.commands.play import Promote
from ledger.commands.rulings import Correct
from ledger.errors import Refusal
from ledger.events import moments, party, tokens
from ledger.events.play import Play
from ledger.names import event_number, pick
from ledger.replay.lookup import character_name, defining_text, find_character, moment_text
from ledger.rules.challenge import has_skill
from ledger.text import LONGEST_NAME


def amend(past: Past, new: Correct) -> Play:
    match play := past.versions[-1]:
        case moments.FateTempted():
            return _roll(past, play, new)
        case moments.CharacterDied():
            return evolve(
                play, how=needed_or(new.text, play.how), miss=_miss(past, play, new.story)
            )
        case moments.CharacterReborn():
            return _rebirth(past, play, new)
        case moments.MomentNoted():
            return evolve(play, text=needed_or(new.text, play.text))
        case moments.DefiningMomentBrought():
            dice = play.dice if new.value is None else _count(new.value)
            return evolve(play, text=needed_or(new.text, play.text), dice=dice)
        case moments.MomentBrought():
            outcome = as_outcome(or_old(new.outcome, play.outcome))
            return evolve(play, text=needed_or(new.text, play.text), outcome=outcome)
        case tokens.ChallengeFaced():
            return _challenge(past, play, new)
        case tokens.OpportunityTaken():
            benefit = as_benefit(or_old(new.benefit, play.benefit))
            return evolve(play, text=text_or(new.text, play.text), benefit=benefit)
        case tokens.PartyRested():
            return evolve(play, text=text_or(new.text, play.text))
        case tokens.TriggerSet():
            gift = 0 if new.tokens == "none" else or_old(new.tokens, play.tokens)
            archetype = text_or(new.archetype, play.archetype, LONGEST_NAME)
            return evolve(
                play, name=name_or(new.rename, play.name), tokens=gift, archetype=archetype
            )
        case tokens.TokensRecovered():
            return play if new.trigger is None else _recovery(past, play, new.trigger)
        case party.CampaignStarted():
            why = text_or(new.why_death_fails, play.why_death_fails)
            return evolve(
                play, title=needed_or(new.text, play.title, LONGEST_NAME), why_death_fails=why
            )
        case party.EventLost():
            return play
        case party.SessionBegan():
            return evolve(play, title=text_or(new.text, play.title, LONGEST_NAME))
        case party.NoteWritten():
            about = play.about
            if new.about is not None:
                about = find_character(past.table, new.about).number if new.about else None
            return evolve(play, text=needed_or(new.text, play.text), about=about)
        case party.HouseRuleSet():
            rules = past.table.rules.with_rule(play.name, or_old(new.value, play.value))
            return evolve(play, value=rules.value(play.name))
        case party.CharacterJoined():
            return amend_joining(past, play, new)
        case party.SheetEdited():
            return amend_edit(past, play, new)
        case _:
            assert_never(play)


def _count(typed: str) -> int:
    if not (typed.isascii() and typed.isdigit() and len(typed) < 10):
        raise Refusal(f'"{typed}" is not a number of dice.', "Give a whole number.")
    return int(typed)


def _roll(past: Past, roll: moments.FateTempted, new: Correct) -> Play:
    if past.owner:
        roll = evolve(roll, character=past.owner)
        if new.using is None:
            roll = evolve(roll, using=drawn_on(past.character, by_default(past.character, new)))
    if new.using is not None:
        own = (v for v in past.earlier(moments.FateTempted) if v.character == roll.character)
        drawn = {number for version in own for number in version.using}
        gone = {n: defining_text(past.history, roll.character, n) for n in drawn}
        roll = evolve(roll, using=drawn_on(past.character, new.using, gone))
    action, result = needed_or(new.text, roll.action), text_or(new.result, roll.result)
    return evolve(roll, action=action, result=result, target=or_old(new.target, roll.target))


def _miss(past: Past, death: moments.CharacterDied, story: bool | None) -> int | None:
    if story is None:
        return death.miss
    if story:
        return None
    misses = [version.miss for version in past.earlier(moments.CharacterDied) if version.miss]
    return misses[-1] if misses else fatal_miss(past.character)


def _rebirth(past: Past, reborn: moments.CharacterReborn, new: Correct) -> Play:
    text = text_or(new.text, reborn.text)
    if choice := new.choice:
        alike = [v for v in past.earlier(moments.CharacterReborn) if v.choice is choice.KIND]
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
    if text and reborn.choice is not moments.Choice.PROMOTE:
        raise Refusal("Only a promoted moment has wording.", "Leave it out, or promote a moment.")
    return evolve(reborn, text=text)


def _challenge(past: Past, faced: tokens.ChallengeFaced, new: Correct) -> Play:
    if past.owner:
        skill = faced.skill if has_skill(past.character, faced.skill) else ""
        faced = evolve(faced, character=past.owner, skill=skill)
    versions = [v for v in past.earlier(tokens.ChallengeFaced) if v.character == faced.character]
    if new.helpers is not None:
        known = (*past.table.characters, *(n for version in versions for n in version.helpers))
        names = {number: character_name(past.history, number) for number in known}
        faced = evolve(faced, helpers=tuple(pick(name, names, "character") for name in new.helpers))
    if new.skills is not None:
        skills = dict.fromkeys((*past.character.skills, *(v.skill for v in versions if v.skill)))
        faced = evolve(faced, skill=first_skill(new.skills, tuple(skills), "skill"))
    action, result = needed_or(new.text, faced.action), text_or(new.result, faced.result)
    return evolve(faced, action=action, result=result, no_gear=or_old(new.no_gear, faced.no_gear))


def _recovery(past: Past, recovered: tokens.TokensRecovered, trigger: Name) -> Play:
    for version in reversed(past.earlier(tokens.TokensRecovered)):
        if version.trigger == event_number(trigger) and version.trigger not in past.table.triggers:
            return version
    number = find_trigger(past.table, trigger)
    return evolve(recovered, trigger=number, tokens=past.table.triggers[number].tokens)
