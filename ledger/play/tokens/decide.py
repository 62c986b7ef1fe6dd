"""D6 Tokens: challenge, opportunity, rest, trigger and recover."""

from collections.abc import Sequence

from attrs import evolve

from ledger.deciding.recorder import Decider, Recorder
from ledger.model.commands import Name, Remedy
from ledger.model.errors import ChoiceNeeded, Refusal
from ledger.model.names import pick, pick_word
from ledger.model.state import Table
from ledger.model.text import LONGEST_NAME, as_name, required, tidy
from ledger.play.tokens.commands import (
    Challenge,
    Recover,
    Rest,
    SetTrigger,
    TakeOpportunity,
    benefits,
)
from ledger.play.tokens.events import (
    ChallengeFaced,
    OpportunityTaken,
    PartyRested,
    TokensRecovered,
    TriggerSet,
    as_benefit,
)
from ledger.play.tokens.rules.challenge import cost
from ledger.play.tokens.rules.purse import no_purse
from ledger.replay.lookup import find_character


def challenge(recorder: Recorder, command: Challenge) -> None:
    character = recorder.actor(command.character)
    if character.tokens is None:
        recorder.refuse([no_purse(character)])
    skill = first_skill(command.skills, character.skills, f"skill of {character.name}")
    faced = ChallengeFaced(
        character.number,
        required(command.action, "action"),
        skill=skill,
        no_gear=command.no_gear,
        helpers=_find_characters(recorder.table, command.helpers),
        dice=recorder.throw(character, command.dice, cost(bool(skill), command.no_gear), "dice"),
        result=tidy(command.result, "result"),
        as_played=command.as_played,
    )
    recorder.record(faced)


def opportunity(recorder: Recorder, command: TakeOpportunity) -> None:
    character = recorder.actor(command.character)
    if not character.opportunities:
        raise Refusal(
            f"{character.name} has no open opportunity.",
            "One comes from a challenge with no die above 2.",
        )
    if command.benefit is None:
        cause = f"What does {character.name} make of the opportunity?"
        raise ChoiceNeeded(cause, "Choose a benefit.", benefits(command), "benefit")
    oldest, text = next(iter(character.opportunities)), tidy(command.text, "text")
    recorder.record(OpportunityTaken(character.number, oldest, as_benefit(command.benefit), text))


def rest(recorder: Recorder, command: Rest) -> None:
    if command.everyone:
        resting = tuple(c.number for c in recorder.table.party if c.alive and c.tokens is not None)
        if not resting:
            raise Refusal("No living character has a purse.", "Edit a sheet to give it one.")
    elif command.characters:
        resting = tuple(dict.fromkeys(_find_characters(recorder.table, command.characters)))
    else:
        everyone = Remedy("Rest the whole party", evolve(command, everyone=True))
        raise Refusal("Nobody was named to rest.", "Name the characters.", [everyone])
    recorder.record(PartyRested(resting, tidy(command.text, "text")))


def trigger(recorder: Recorder, command: SetTrigger) -> None:
    archetype = tidy(command.archetype, "archetype", LONGEST_NAME)
    recorder.record(TriggerSet(as_name(command.name, "trigger's name"), command.tokens, archetype))


def recover(recorder: Recorder, command: Recover) -> None:
    table = recorder.table
    characters = tuple(dict.fromkeys(_find_characters(table, command.characters)))
    if command.trigger is None and table.triggers:
        remedies = [Remedy(t.name, evolve(command, trigger=n)) for n, t in table.triggers.items()]
        raise ChoiceNeeded("Which trigger was it?", "Choose one.", remedies, "trigger")
    number = find_trigger(table, command.trigger or "")
    recorder.record(TokensRecovered(characters, number, table.triggers[number].tokens))


def first_skill(typed: Sequence[str], known: tuple[str, ...], what: str) -> str:
    """A second skill earns no second discount, so only the first is kept."""
    used = [pick_word(skill, known, what) for skill in typed]
    return used[0] if used else ""


def find_trigger(table: Table, name: Name) -> int:
    if not table.triggers:
        naming = Remedy("Name a trigger", SetTrigger("", 1), "name")
        raise Refusal("The campaign has no triggers.", "Set one first.", [naming])
    return pick(name, {number: each.name for number, each in table.triggers.items()}, "trigger")


def _find_characters(table: Table, names: Sequence[Name]) -> tuple[int, ...]:
    return tuple(find_character(table, name).number for name in names)


DECIDERS = (
    Decider(Challenge, challenge),
    Decider(TakeOpportunity, opportunity),
    Decider(Rest, rest),
    Decider(SetTrigger, trigger),
    Decider(Recover, recover),
)
