"""Play with a correction's facts put in. Its dice come later: their count depends on these."""

from typing import TypeVar, assert_never

from attrs import evolve, frozen

from ledger.commands.base import Name
from ledger.commands.decide.moments import drawn_on, fatal_miss, subject_of
from ledger.commands.decide.party import as_outcome, as_skills
from ledger.commands.decide.tokens import as_benefit, find_trigger, first_skill
from ledger.commands.play import Promote
from ledger.commands.rulings import Correct
from ledger.errors import Refusal
from ledger.events import moments, party, tokens
from ledger.events.play import Play
from ledger.names import event_number, pick
from ledger.replay.history import History
from ledger.replay.lookup import character_name, defining_text, find_character, moment_text
from ledger.replay.state import Character, Table
from ledger.text import LONGEST_NAME, LONGEST_TEXT, as_name, required, tidy

Fact = TypeVar("Fact")
Sheet = TypeVar("Sheet", party.CharacterJoined, party.SheetEdited)


@frozen
class Past:
    """Play at its place in the story.

    What it has named in an earlier version can be named again, though gone from the sheets.
    """

    history: History
    table: Table
    versions: list[Play]

    @property
    def character(self) -> Character:
        return self.table.characters[self.versions[-1].owners[0]]

    def earlier(self, kind: type[Fact]) -> list[Fact]:
        return [version for version in self.versions if isinstance(version, kind)]


def amend(past: Past, new: Correct) -> Play:
    match play := past.versions[-1]:
        case moments.FateTempted():
            return _roll(past, play, new)
        case moments.CharacterDied():
            return evolve(play, how=_needed(new.text, play.how), miss=_miss(past, play, new.story))
        case moments.CharacterReborn():
            return _rebirth(past, play, new)
        case moments.MomentNoted():
            return evolve(play, text=_needed(new.text, play.text))
        case moments.DefiningMomentBrought():
            dice = play.dice if new.value is None else _count(new.value)
            return evolve(play, text=_needed(new.text, play.text), dice=dice)
        case moments.MomentBrought():
            outcome = as_outcome(_given(new.outcome, play.outcome))
            return evolve(play, text=_needed(new.text, play.text), outcome=outcome)
        case tokens.ChallengeFaced():
            return _challenge(past, play, new)
        case tokens.OpportunityTaken():
            benefit = as_benefit(_given(new.benefit, play.benefit))
            return evolve(play, text=_text(new.text, play.text), benefit=benefit)
        case tokens.PartyRested():
            return evolve(play, text=_text(new.text, play.text))
        case tokens.TriggerSet():
            gift = 0 if new.tokens == "none" else _given(new.tokens, play.tokens)
            archetype = _text(new.archetype, play.archetype, LONGEST_NAME)
            return evolve(play, name=_name(new.rename, play.name), tokens=gift, archetype=archetype)
        case tokens.TokensRecovered():
            return play if new.trigger is None else _recovery(past, play, new.trigger)
        case party.CampaignStarted():
            why = _text(new.why_death_fails, play.why_death_fails)
            return evolve(play, title=_needed(new.text, play.title), why_death_fails=why)
        case party.SessionBegan():
            return evolve(play, title=_text(new.text, play.title))
        case party.NoteWritten():
            about = play.about
            if new.about is not None:
                about = find_character(past.table, new.about).number if new.about else None
            return evolve(play, text=_needed(new.text, play.text), about=about)
        case party.HouseRuleSet():
            rules = past.table.rules.with_rule(play.name, _given(new.value, play.value))
            return evolve(play, value=rules.value(play.name))
        case party.CharacterJoined():
            skills = play.skills if new.skills is None else as_skills(new.skills)
            return evolve(_sheet(play, new), skills=skills, deaths=_given(new.deaths, play.deaths))
        case party.SheetEdited():
            return _sheet(play, new)
        case _:
            assert_never(play)


def _given(new: Fact | None, old: Fact) -> Fact:
    return old if new is None else new


def _text(new: str | None, old: Fact, longest: int = LONGEST_TEXT) -> str | Fact:
    return old if new is None else tidy(new, "text", longest)


def _needed(new: str | None, old: str) -> str:
    return old if new is None else required(new, "text")


def _name(new: str | None, old: Fact) -> str | Fact:
    return old if new is None else as_name(new)


def _count(typed: str) -> int:
    if not (typed.isascii() and typed.isdigit() and len(typed) < 10):
        raise Refusal(f'"{typed}" is not a number of dice.', "Give a whole number.")
    return int(typed)


def _sheet(play: Sheet, new: Correct) -> Sheet:
    return evolve(
        play,
        name=_name(new.rename, play.name),
        player=_text(new.player, play.player, LONGEST_NAME),
        archetype=_text(new.archetype, play.archetype, LONGEST_NAME),
        moment=_text(new.moment, play.moment),
        tokens=None if new.tokens == "none" else _given(new.tokens, play.tokens),
    )


def _roll(past: Past, roll: moments.FateTempted, new: Correct) -> Play:
    if new.using is not None:
        drawn = {n for version in past.earlier(moments.FateTempted) for n in version.using}
        gone = {n: defining_text(past.history, roll.character, n) for n in drawn}
        roll = evolve(roll, using=drawn_on(past.character, new.using, gone))
    action, result = _needed(new.text, roll.action), _text(new.result, roll.result)
    return evolve(roll, action=action, result=result, target=_given(new.target, roll.target))


def _miss(past: Past, death: moments.CharacterDied, story: bool | None) -> int | None:
    if story is None:
        return death.miss
    if story:
        return None
    misses = [version.miss for version in past.earlier(moments.CharacterDied) if version.miss]
    return misses[-1] if misses else fatal_miss(past.character)


def _rebirth(past: Past, reborn: moments.CharacterReborn, new: Correct) -> Play:
    text = _text(new.text, reborn.text)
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
        text = _text(choice.text if isinstance(choice, Promote) and choice.text else new.text, had)
    if text and reborn.choice is not moments.Choice.PROMOTE:
        raise Refusal("Only a promoted moment has wording.", "Leave it out, or promote a moment.")
    return evolve(reborn, text=text)


def _challenge(past: Past, faced: tokens.ChallengeFaced, new: Correct) -> Play:
    versions = past.earlier(tokens.ChallengeFaced)
    if new.helpers is not None:
        known = (*past.table.characters, *(n for version in versions for n in version.helpers))
        names = {number: character_name(past.history, number) for number in known}
        faced = evolve(faced, helpers=tuple(pick(name, names, "character") for name in new.helpers))
    if new.skills is not None:
        skills = dict.fromkeys((*past.character.skills, *(v.skill for v in versions if v.skill)))
        faced = evolve(faced, skill=first_skill(new.skills, tuple(skills), "skill"))
    action, result = _needed(new.text, faced.action), _text(new.result, faced.result)
    return evolve(faced, action=action, result=result, no_gear=_given(new.no_gear, faced.no_gear))


def _recovery(past: Past, recovered: tokens.TokensRecovered, trigger: Name) -> Play:
    for version in reversed(past.earlier(tokens.TokensRecovered)):
        if version.trigger == event_number(trigger) and version.trigger not in past.table.triggers:
            return version
    number = find_trigger(past.table, trigger)
    return evolve(recovered, trigger=number, tokens=past.table.triggers[number].tokens)
