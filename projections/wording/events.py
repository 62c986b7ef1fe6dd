"""Each event as one sentence, for every view that tells the story."""

from typing import TYPE_CHECKING

from ledger.model.dice import Dice, DiceSource
from ledger.model.events import CharacterPlay, Entry, Event, Play, Ruling
from ledger.model.facts import declared_facts
from ledger.model.mismatch import MismatchKind
from ledger.model.outcomes import Choice
from ledger.model.text import count, dice_count, numbers, series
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
from ledger.replay.lookup import (
    character_name,
    defining_text,
    moment_text,
    restores_a_choice,
    trigger_name,
)
from ledger.rulings.events import (
    CopyMerged,
    CopyPreferred,
    KeptRebirth,
    PlayCorrected,
    PlayDisputed,
    PlayMoved,
    PlayRedone,
    PlayUndone,
    PlayUpheld,
    ResultNarrated,
)
from projections.stories.as_played import choice_text
from projections.wording.hand_changes import edit_text, was

if TYPE_CHECKING:
    from fractions import Fraction

OUTCOMES = {"mixed": "mixed success"}
_BENEFITS = {"effect": "achieve more", "information": "learn something", "token": "recover a token"}


def describe(history: History, entry: Entry) -> str:
    event = entry.event
    if isinstance(event, CharacterPlay):
        return _character_play(
            history, entry.number, character_name(history, event.character), event
        )
    if isinstance(event, Play):
        return _table_play(history, entry.number, event)
    return _ruling(history, entry, event) + (f" Reason: {event.reason}" if event.reason else "")


def dice_text(dice: Dice) -> str:
    if not dice.count:
        return "no dice"
    if dice.source is DiceSource.HIGHEST:
        return f"entered {dice.highest} as the highest of {dice_count(dice.count)}"
    return f"{dice.source} {' '.join(map(str, dice.faces))}"


def percent_text(chance: "Fraction") -> str:
    percent = f"{float(chance):.1%}"
    if 0 < chance < 1 and percent in ("0.0%", "100.0%"):
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return percent


def chance_text(chance: "Fraction") -> str:
    """A percentage, and beside it the exact fraction if that can be read."""
    percent = percent_text(chance)
    return f"{percent} ({chance})" if chance.denominator < 10**20 else percent


def fact_text(history: History, event: Event, name: str, value: object) -> str:
    """One fact of an event, with the things that it refers to by name."""
    if isinstance(value, Dice):
        return dice_text(value)
    if isinstance(value, tuple):
        return series(fact_text(history, event, name, each) for each in value) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None or value == "":
        return "none (a death by story)" if name == "miss" else "none"
    if not isinstance(value, int):
        return f'"{value}"' if type(value) is str else str(value)
    if name in ("character", "characters", "helpers", "about"):
        return character_name(history, value)
    if name == "subject" and getattr(event, "choice", None) is Choice.PROMOTE:
        return f'"{moment_text(history, value)}" (@{value})'
    if name in ("using", "subject") and isinstance(event, CharacterPlay):
        return f'"{defining_text(history, event.character, value)}" (@{value})'
    pointers = ("roll", "miss", "death", "challenge", "trigger", "undo", "targets")
    return f"@{value}" if name in pointers or isinstance(event, Ruling) else str(value)


def corrections_made(history: History, correction: Entry) -> list[tuple[str, str, str]]:
    """Each fact that a correction changed, with its value before and after."""
    event = correction.event
    target = history.store.entry(event.target) if isinstance(event, PlayCorrected) else None
    if target is None or correction.number not in history.table.corrections.get(target.number, ()):
        return []
    index = history.table.corrections[target.number].index(correction.number)
    versions = history.versions(target)[index : index + 2]
    before, after = versions[0], versions[-1]
    changes = [
        (
            name,
            fact_text(history, before.event, name, old),
            fact_text(history, after.event, name, new),
        )
        for name in (field.name for field in declared_facts(type(before.event)))
        if name != "as_played"
        and (old := getattr(before.event, name)) != (new := getattr(after.event, name))
    ]
    if outcome_of(before.event) != outcome_of(after.event):
        changes.append(("outcome", str(outcome_of(before.event)), str(outcome_of(after.event))))
    if before.on != after.on:
        changes.append(("day", before.on or "none", after.on or "none"))
    return [(name.replace("_", " "), old, new) for name, old, new in changes]


def _character_play(history: History, number: int, name: str, play: CharacterPlay) -> str:
    outcome = outcome_of(play) or ""
    outcome = OUTCOMES.get(outcome, outcome)
    match play:
        case FateTempted():
            throw = f"target {play.target}, {dice_text(play.dice)}"
            return f"{name}: {play.action} ({throw}): {outcome}.{_then(play.result)}"
        case MomentNoted():
            return f'{name} noted the moment "{play.text}".'
        case CharacterDied():
            died = "died" if play.miss else "died by story"
            throws = f"{dice_text(play.dice)}; GM {dice_text(play.gm_dice)}"
            return f"{name} {died}: {play.how} ({throws}): {outcome}."
        case CharacterReborn():
            if keep := history.table.kept.get(number):
                turned = f"{name} came to a turning point{rebirth_text(history, number, play)}"
                return f"{turned}. It is a rebirth that @{keep.ruling} kept without its death."
            return f"{name} was reborn{rebirth_text(history, number, play)}."
        case DefiningMomentBrought():
            return f'{name} brought in the Defining Moment "{play.text}" ({dice_count(play.dice)}).'
        case MomentBrought():
            return f'{name} brought in the moment "{play.text}" ({play.outcome}).'
        case ChallengeFaced():
            helpers = series(character_name(history, helper) for helper in play.helpers)
            terms = [play.skill, "no gear" * play.no_gear, helpers and f"helped by {helpers}"]
            terms += [count(cost_of(play), "token"), dice_text(play.dice)]
            shared = f", shared with {helpers}" if helpers and outcome == "mishap" else ""
            told = f"({', '.join(filter(None, terms))}): {outcome}{shared}.{_then(play.result)}"
            return f"{name}: {play.action} {told}"
        case OpportunityTaken():
            taken = f"took the opportunity from @{play.challenge} to {_BENEFITS[play.benefit]}"
            return f"{name} {taken}.{_then(play.text)}"
        case SheetEdited():
            return f"{name}'s sheet was adjusted by hand: {edit_text(history, number, play)}."
        case _:
            raise NotImplementedError(play.TAG)


def rebirth_text(history: History, number: int, reborn: CharacterReborn) -> str:
    if reborn.subject is None:
        text = " and passed"
    elif reborn.choice is Choice.PROMOTE:
        worded = f', as "{reborn.text}"' if reborn.text else ""
        text = f' and made "{moment_text(history, reborn.subject)}" a Defining Moment{worded}'
    else:
        verb = "added a die to" if reborn.choice is Choice.ADD_TO else "lost a die from"
        text = f' and {verb} "{defining_text(history, reborn.character, reborn.subject)}"'
    if any(found.kind is MismatchKind.CHOICE for found in history.table.mismatches.get(number, ())):
        return f" with no die moved: the choice to {choice_text(history, reborn)} is not possible"
    return text


def _table_play(history: History, number: int, play: Play) -> str:
    match play:
        case CampaignStarted():
            why = play.why_death_fails and f" Why death fails: {play.why_death_fails}"
            return f'The campaign "{play.title}" began.{why}'
        case EventLost():
            return "An event was lost here."
        case SessionBegan():
            return f'The session "{play.title}" began.' if play.title else "A session began."
        case NoteWritten():
            about = f" about {character_name(history, play.about)}" if play.about else ""
            return f"Note{about}: {play.text}"
        case HouseRuleSet():
            return f"House rule: {play.name} is {play.value}{was(history, number, play.name)}."
        case CharacterJoined():
            return _joined(play)
        case PartyRested():
            who = series(character_name(history, number) for number in play.characters)
            return f"{who} rested.{_then(play.text)}"
        case TriggerSet():
            before = was(history, number, "trigger", nothing="")
            return f'The trigger "{play.name}" gives {terms_of(play)}{before}.'
        case TokensRecovered():
            who = series(character_name(history, number) for number in play.characters)
            trigger = trigger_name(history, play.trigger)
            return f'{who} recovered up to {count(play.tokens, "token")} by "{trigger}".'
        case _:
            raise NotImplementedError(play.TAG)


def _ruling(history: History, entry: Entry, ruling: Ruling) -> str:
    targets = numbers(ruling.targets, most=6)
    by = f"To that end, {entry.by}'s merge" if restores_a_choice(history, entry) else entry.by
    match ruling:
        case PlayDisputed():
            return f"{by} disputed {targets}."
        case PlayUpheld():
            verb = "upheld" if ruling.closes_disputes else "accepted the loose ends of"
            return f"{by} {verb} {targets}."
        case PlayUndone():
            return f"{by} undid {targets}{_keeping(ruling.kept)}."
        case PlayRedone():
            return f"{by} took back the undo @{ruling.undo} of {targets}."
        case PlayCorrected():
            verb = "had the dice rolled again for" if ruling.rerolled else "corrected"
            made = "; ".join(
                f"{n} {old} → {new}" for n, old, new in corrections_made(history, entry)
            )
            if made and _may_rest_on_another_version(history, entry, ruling):
                targets += " in another copy. Against the version here"
            return f"{by} {verb} {targets}{made and ': '}{made}{_keeping(ruling.kept)}."
        case PlayMoved():
            return f"{by} moved {targets} to just after @{ruling.after}."
        case ResultNarrated(text=""):
            return f"{by} took back the narration of {targets}."
        case ResultNarrated():
            return f"{by} said how {targets} went: {ruling.text}"
        case CopyMerged():
            first, last = entry.number + 1, entry.number + ruling.taken
            took = f"{count(ruling.taken, 'event')}, from @{first} to @{last}"
            took = {0: "nothing new", 1: f"one event, @{first}"}.get(ruling.taken, took)
            return f"{by} merged the copy {ruling.copy}, and took {took}."
        case CopyPreferred(targets=()):
            older = numbers(ruling.overruled, most=6)
            return f"{by}'s merge chose the newer of two narrations, and overruled {older}."
        case CopyPreferred():
            lost = numbers(ruling.overruled, most=6)
            lost = lost and f", and overruled {lost}"
            return f"{by} chose between two copies' rulings on {targets}{lost}."
        case _:
            raise NotImplementedError(ruling.TAG)


def _may_rest_on_another_version(history: History, entry: Entry, ruling: PlayCorrected) -> bool:
    """A merged correction states every fact, and so also undoes what its author never saw."""
    earlier = [n for n in history.table.corrections.get(ruling.target, ()) if n < entry.number]
    if entry.merged is None or not earlier or restores_a_choice(history, entry):
        return False
    return earlier[-1] < entry.merged.merge


def _keeping(kept: tuple[KeptRebirth, ...]) -> str:
    rebirths = numbers((each.rebirth for each in kept), most=6)
    return rebirths and f", and kept the rebirth{'s' * (len(kept) > 1)} {rebirths}"


def _joined(joined: CharacterJoined) -> str:
    has = [
        joined.moment and f'the Defining Moment "{joined.moment}"',
        "" if joined.tokens is None else count(joined.tokens, "token"),
        joined.skills and f"skill in {series(joined.skills)}",
        joined.deaths and count(joined.deaths, "earlier death"),
    ]
    held = series(str(each) for each in has if each)
    who = ", ".join(
        filter(None, (joined.archetype, joined.player and f"played by {joined.player}"))
    )
    how = "was brought in from a paper sheet" if joined.brought_in else "joined"
    return f"{joined.name}{who and f' ({who})'} {how}{held and f' with {held}'}."


def _then(narration: str) -> str:
    return f" {narration}" if narration else ""
