"""An event's facts as the correction that would state them all.

That one `match` says what can be corrected, fills in a form, and takes a correction back.
"""

from typing import Any, assert_never

from attrs import asdict, evolve

from ledger.model.commands import Remedy
from ledger.play.events import Entry
from ledger.play.moments.commands import rebirth_choice
from ledger.play.moments.events import (
    CharacterDied,
    CharacterReborn,
    DefiningMomentBrought,
    FateTempted,
    MomentBrought,
    MomentNoted,
)
from ledger.play.party.events import (
    CampaignStarted,
    CharacterJoined,
    EventLost,
    HouseRuleSet,
    NoteWritten,
    SessionBegan,
    SheetEdited,
)
from ledger.play.tokens.events import (
    ChallengeFaced,
    OpportunityTaken,
    PartyRested,
    TokensRecovered,
    TriggerSet,
)
from ledger.play.unions import Play
from ledger.replay.history import History
from ledger.rulings.commands import Correct
from ledger.rulings.decide.move import move_back
from ledger.rulings.events import PlayCorrected, PlayMoved
from ledger.rulings.rules import as_play

_NO_FACTS = ("by", "on", "event", "reroll", "as_played", "reason", "keep_rebirth")


def as_correction(entry: Entry) -> Correct:
    """A roll's moment is an event of its own, so it is given as empty."""
    return evolve(_stating(entry.number, as_play(entry, "corrected")), played_on=entry.on or "")


def facts_in(correction: Correct) -> dict[str, Any]:
    fields = asdict(correction, recurse=False).items()
    return {name: fact for name, fact in fields if fact is not None and name not in _NO_FACTS}


def take_back(history: History, first: Entry) -> list[Remedy]:
    """For a move, or one command's corrections: its target's, and maybe its moment's."""
    if isinstance(first.event, PlayMoved):
        return [move_back(history, first.number, first.event)]
    back: Correct | None = None
    for entry in history.store.entries(first.number - 1, history.head):
        if entry.command != first.command:
            break
        if not isinstance(entry.event, PlayCorrected):
            continue
        target = entry.event.target
        index = history.table.corrections[target].index(entry.number)
        before, after = map(as_correction, history.versions(history.entry(target))[index:][:2])
        if back:
            back = evolve(back, moment=before.text if before.text != after.text else None)
        else:
            now = facts_in(after)
            was = {name: fact for name, fact in facts_in(before).items() if fact != now.get(name)}
            back = Correct(target, **was)
            if back.character:  # Otherwise these would be defaulted as for new play.
                back = evolve(back, using=before.using, skills=before.skills)
    return [Remedy("Take the correction back", back)] if back and facts_in(back) else []


def _stating(n: int, play: Play) -> Correct:
    match play:
        case FateTempted():
            told = Correct(
                n, text=play.action, result=play.result, moment="", character=play.character
            )
            return evolve(told, target=play.target, using=play.using, dice=play.dice)
        case CharacterDied():
            story = play.miss is None
            return Correct(n, text=play.how, dice=play.dice, gm_dice=play.gm_dice, story=story)
        case CharacterReborn():
            return Correct(n, text=play.text, choice=rebirth_choice(play.choice, play.subject))
        case DefiningMomentBrought():
            return Correct(n, text=play.text, value=str(play.dice))
        case MomentBrought():
            return Correct(n, text=play.text, outcome=play.outcome.value)
        case MomentNoted() | PartyRested():
            return Correct(n, text=play.text)
        case ChallengeFaced():
            told = Correct(
                n, text=play.action, result=play.result, dice=play.dice, character=play.character
            )
            return evolve(told, skills=play.skill or (), no_gear=play.no_gear, helpers=play.helpers)
        case OpportunityTaken():
            return Correct(n, text=play.text, benefit=play.benefit.value)
        case TriggerSet():
            return Correct(n, rename=play.name, tokens=play.tokens, archetype=play.archetype)
        case TokensRecovered():
            return Correct(n, trigger=play.trigger)
        case CampaignStarted():
            return Correct(n, text=play.title, why_death_fails=play.why_death_fails)
        case EventLost():
            return Correct(n)
        case SessionBegan():
            return Correct(n, text=play.title)
        case NoteWritten():
            return Correct(n, text=play.text, about=play.about or "")
        case HouseRuleSet():
            return Correct(n, value=play.value)
        case CharacterJoined():
            return evolve(_sheet(n, play), skills=play.skills, deaths=play.deaths)
        case SheetEdited():
            return _sheet(n, play)
        case _:
            assert_never(play)


def _sheet(n: int, play: CharacterJoined | SheetEdited) -> Correct:
    named = Correct(n, rename=play.name, player=play.player, archetype=play.archetype)
    return evolve(named, moment=play.moment, tokens="none" if play.tokens is None else play.tokens)
