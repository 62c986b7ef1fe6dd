"""Play with a correction's facts put in. Its dice come later: their count depends on these."""

from typing import assert_never

from attrs import evolve

from ledger.deciding.past import Past, name_or, needed_or, or_old, text_or
from ledger.model.text import LONGEST_NAME
from ledger.play.moments.correct import _miss, _rebirth, _roll
from ledger.play.moments.events import (
    CharacterDied,
    CharacterReborn,
    DefiningMomentBrought,
    FateTempted,
    MomentBrought,
    MomentNoted,
    _count,
    as_outcome,
)
from ledger.play.party.correct import amend_edit, amend_joining
from ledger.play.party.events import (
    CampaignStarted,
    CharacterJoined,
    EventLost,
    HouseRuleSet,
    NoteWritten,
    SessionBegan,
    SheetEdited,
)
from ledger.play.tokens.correct import _challenge, _recovery
from ledger.play.tokens.events import (
    ChallengeFaced,
    OpportunityTaken,
    PartyRested,
    TokensRecovered,
    TriggerSet,
    as_benefit,
)
from ledger.play.unions import Play
from ledger.replay.lookup import find_character
from ledger.rulings.commands import Correct


def amend(past: Past, new: Correct) -> Play:
    match play := past.versions[-1]:
        case FateTempted():
            return _roll(past, play, new)
        case CharacterDied():
            return evolve(
                play, how=needed_or(new.text, play.how), miss=_miss(past, play, new.story)
            )
        case CharacterReborn():
            return _rebirth(past, play, new)
        case MomentNoted():
            return evolve(play, text=needed_or(new.text, play.text))
        case DefiningMomentBrought():
            dice = play.dice if new.value is None else _count(new.value)
            return evolve(play, text=needed_or(new.text, play.text), dice=dice)
        case MomentBrought():
            outcome = as_outcome(or_old(new.outcome, play.outcome))
            return evolve(play, text=needed_or(new.text, play.text), outcome=outcome)
        case ChallengeFaced():
            return _challenge(past, play, new)
        case OpportunityTaken():
            benefit = as_benefit(or_old(new.benefit, play.benefit))
            return evolve(play, text=text_or(new.text, play.text), benefit=benefit)
        case PartyRested():
            return evolve(play, text=text_or(new.text, play.text))
        case TriggerSet():
            gift = 0 if new.tokens == "none" else or_old(new.tokens, play.tokens)
            archetype = text_or(new.archetype, play.archetype, LONGEST_NAME)
            return evolve(
                play, name=name_or(new.rename, play.name), tokens=gift, archetype=archetype
            )
        case TokensRecovered():
            return play if new.trigger is None else _recovery(past, play, new.trigger)
        case CampaignStarted():
            why = text_or(new.why_death_fails, play.why_death_fails)
            return evolve(
                play, title=needed_or(new.text, play.title, LONGEST_NAME), why_death_fails=why
            )
        case EventLost():
            return play
        case SessionBegan():
            return evolve(play, title=text_or(new.text, play.title, LONGEST_NAME))
        case NoteWritten():
            about = play.about
            if new.about is not None:
                about = find_character(past.table, new.about).number if new.about else None
            return evolve(play, text=needed_or(new.text, play.text), about=about)
        case HouseRuleSet():
            rules = past.table.rules.with_rule(play.name, or_old(new.value, play.value))
            return evolve(play, value=rules.value(play.name))
        case CharacterJoined():
            return amend_joining(past, play, new)
        case SheetEdited():
            return amend_edit(past, play, new)
        case _:
            assert_never(play)
