"""One sentence for each kind of play. The log, the audit and the stories all tell it so."""

from collections.abc import Callable
from typing import Any

from ledger.model.events import Throw
from ledger.model.mismatch import MismatchKind
from ledger.model.outcomes import (
    BENEFIT_WORDS,
    CHOICE_WORDS,
    OUTCOME_WORDS,
    ChallengeOutcome,
    Choice,
)
from ledger.model.state import Settable
from ledger.model.text import count, dice_count, series
from ledger.play.kinds import outcome_of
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
from ledger.play.tokens.rules.challenge import cost_of
from ledger.play.tokens.rules.purse import terms_of
from ledger.replay.history import History
from ledger.replay.lookup import character_name, trigger_name
from projections.wording.dice import Pieces, dice_pieces
from projections.wording.hand_changes import edit_text, was
from projections.wording.rebirths import choice_text, subject_text


def _campaign(history: History, number: int, play: CampaignStarted) -> str:
    began = f'The campaign "{play.title}" began.'
    return f"{began} Why death fails: {play.why_death_fails}" if play.why_death_fails else began


def _gap(history: History, number: int, play: EventLost) -> str:
    return "An event was lost here."


def _session(history: History, number: int, play: SessionBegan) -> str:
    return f'The session "{play.title}" began.' if play.title else "A session began."


def _note(history: History, number: int, play: NoteWritten) -> str:
    about = f" about {character_name(history, play.about)}" if play.about else ""
    return f"Note{about}: {play.text}"


def _house_rule(history: History, number: int, play: HouseRuleSet) -> str:
    return f"House rule: {play.name} is {play.value}{was(history, number, play.name)}."


def _joining(history: History, number: int, play: CharacterJoined) -> str:
    who = [play.archetype] if play.archetype else []
    if play.player:
        who.append(f"played by {play.player}")
    held = []
    if play.moment:
        held.append(f'the Defining Moment "{play.moment}"')
    if play.tokens is not None:
        held.append(count(play.tokens, "token"))
    if play.skills:
        held.append(f"skill in {series(play.skills)}")
    if play.deaths:
        held.append(count(play.deaths, "earlier death"))
    name = f"{play.name} ({', '.join(who)})" if who else play.name
    how = "was brought in from a paper sheet" if play.brought_in else "joined"
    return f"{name} {how} with {series(held)}." if held else f"{name} {how}."


def _edit(history: History, number: int, play: SheetEdited) -> str:
    name = character_name(history, play.character)
    return f"{name}'s sheet was adjusted by hand: {edit_text(history, number, play)}."


def _roll(history: History, number: int, play: FateTempted) -> Pieces:
    name = character_name(history, play.character)
    attempt = f"{name}: {play.action} (target {play.target}, "
    return [attempt, *dice_pieces(play.dice), f"): {_outcome(play)}.{_then(play.result)}"]


def _moment(history: History, number: int, play: MomentNoted) -> str:
    name = character_name(history, play.character)
    return f'{name} noted the moment "{play.text}".'


def _death(history: History, number: int, play: CharacterDied) -> Pieces:
    name = character_name(history, play.character)
    died = "died" if play.miss else "died by story"
    own, gms = play.dice.proof, play.gm_dice.proof
    one_word = bool(own and gms and own.word == gms.word)
    gm_dice = dice_pieces(play.gm_dice, with_its_word=not one_word)
    throws = [*dice_pieces(play.dice), "; GM ", *gm_dice]
    return [f"{name} {died}: {play.how} (", *throws, f"): {_outcome(play)}."]


def _rebirth(history: History, number: int, play: CharacterReborn) -> str:
    name = character_name(history, play.character)
    did = rebirth_text(history, number, play)
    if keep := history.table.kept.get(number):
        turned = f"{name} came to a turning point{did}"
        return f"{turned}. It is a rebirth that @{keep.ruling} kept without its death."
    return f"{name} was reborn{did}."


def _paper_defining(history: History, number: int, play: DefiningMomentBrought) -> str:
    name = character_name(history, play.character)
    return f'{name} brought in the Defining Moment "{play.text}" ({dice_count(play.dice)}).'


def _paper_moment(history: History, number: int, play: MomentBrought) -> str:
    name = character_name(history, play.character)
    return f'{name} brought in the moment "{play.text}" ({play.outcome}).'


def _challenge(history: History, number: int, play: ChallengeFaced) -> Pieces:
    name = character_name(history, play.character)
    terms = [play.skill] if play.skill else []
    ending = _outcome(play)
    if play.no_gear:
        terms.append("no gear")
    if play.helpers:
        helpers = _names(history, play.helpers)
        terms.append(f"helped by {helpers}")
        if outcome_of(play) == ChallengeOutcome.MISHAP:
            ending += f", shared with {helpers}"
    terms.append(count(cost_of(play), "token"))
    attempt = f"{name}: {play.action} ({', '.join(terms)}, "
    return [attempt, *dice_pieces(play.dice), f"): {ending}.{_then(play.result)}"]


def _opportunity(history: History, number: int, play: OpportunityTaken) -> str:
    name, which = character_name(history, play.character), f"the opportunity from @{play.challenge}"
    return f"{name} took {which} to {BENEFIT_WORDS[play.benefit]}.{_then(play.text)}"


def _rest(history: History, number: int, play: PartyRested) -> str:
    return f"{_names(history, play.characters)} rested.{_then(play.text)}"


def _trigger(history: History, number: int, play: TriggerSet) -> str:
    before = was(history, number, Settable.TRIGGER, nothing="")
    return f'The trigger "{play.name}" gives {terms_of(play)}{before}.'


def _recovery(history: History, number: int, play: TokensRecovered) -> str:
    who, trigger = _names(history, play.characters), trigger_name(history, play.trigger)
    return f'{who} recovered up to {count(play.tokens, "token")} by "{trigger}".'


PLAY_SENTENCES: dict[type, Callable[[History, int, Any], str | Pieces]] = {
    CampaignStarted: _campaign,
    EventLost: _gap,
    SessionBegan: _session,
    NoteWritten: _note,
    HouseRuleSet: _house_rule,
    CharacterJoined: _joining,
    SheetEdited: _edit,
    FateTempted: _roll,
    MomentNoted: _moment,
    CharacterDied: _death,
    CharacterReborn: _rebirth,
    DefiningMomentBrought: _paper_defining,
    MomentBrought: _paper_moment,
    ChallengeFaced: _challenge,
    OpportunityTaken: _opportunity,
    PartyRested: _rest,
    TriggerSet: _trigger,
    TokensRecovered: _recovery,
}


def rebirth_text(history: History, number: int, reborn: CharacterReborn) -> str:
    """What a rebirth did, to follow "was reborn"."""
    if any(found.kind is MismatchKind.CHOICE for found in history.table.mismatches.get(number, ())):
        return f" with no die moved: the choice to {choice_text(history, reborn)} is not possible"
    choice = Choice.PASS if reborn.subject is None else reborn.choice
    done = CHOICE_WORDS[choice].done.format(subject_text(history, reborn))
    if choice is Choice.PROMOTE and reborn.text:
        return f' and {done}, as "{reborn.text}"'
    return f" and {done}"


def _outcome(throw: Throw) -> str:
    return OUTCOME_WORDS[str(outcome_of(throw))].brief


def _names(history: History, characters: tuple[int, ...]) -> str:
    return series(character_name(history, number) for number in characters)


def _then(narration: str) -> str:
    return f" {narration}" if narration else ""
