"""D6 Tokens: challenge, opportunity, rest, trigger and recover."""

from collections.abc import Sequence

from ledger.commands.turn import Turn, find_actor, find_character
from ledger.dice import Dice
from ledger.errors import ChoiceNeeded, Option, Refusal
from ledger.events.tokens import (
    Benefit,
    ChallengeFaced,
    OpportunityTaken,
    PartyRested,
    TokensRecovered,
    TriggerSet,
)
from ledger.names import pick, pick_word
from ledger.rules.challenge import cost
from ledger.rules.purse import no_purse
from ledger.state import Table
from ledger.text import LONGEST_NAME, as_name, required, tidy

BENEFITS = {
    Benefit.EFFECT: "Achieve more",
    Benefit.INFORMATION: "Learn something",
    Benefit.TOKEN: "Recover a token",
}


def challenge(
    turn: Turn,
    name: str,
    action: str,
    skills: Sequence[str] = (),
    no_gear: bool = False,
    helpers: Sequence[str] = (),
    dice: Dice | None = None,
    result: str = "",
    as_played: bool = False,
) -> None:
    character = find_actor(turn.table, name)
    if character.tokens is None:
        raise no_purse(character).refusal()
    # A second skill earns no second discount, so only the first is kept.
    used, *_ = *(pick_word(s, character.skills, f"skill of {character.name}") for s in skills), ""
    faced = ChallengeFaced(
        character.number,
        required(action, "action"),
        skill=used,
        no_gear=no_gear,
        helpers=find_characters(turn.table, helpers),
        dice=turn.throw(character, dice, cost(bool(used), no_gear), "dice"),
        result=tidy(result, "result"),
        as_played=as_played,
    )
    turn.record(faced)


def opportunity(turn: Turn, name: str, benefit: str | None = None, text: str = "") -> None:
    character = find_actor(turn.table, name)
    if not character.opportunities:
        raise Refusal(
            f"{character.name} has no open opportunity.",
            "One comes from a challenge with no die above 2.",
        )
    if benefit is None:
        options = [Option(label, choice.value) for choice, label in BENEFITS.items()]
        cause = f"What does {character.name} make of the opportunity?"
        raise ChoiceNeeded(cause, "Choose effect, information or token.", "benefit", options)
    oldest = next(iter(character.opportunities))
    turn.record(OpportunityTaken(character.number, oldest, as_benefit(benefit), tidy(text, "text")))


def rest(turn: Turn, names: Sequence[str] = (), everyone: bool = False, text: str = "") -> None:
    if everyone:
        resting = tuple(c.number for c in turn.table.party if c.alive and c.tokens is not None)
        if not resting:
            raise Refusal("No living character has a purse.", "Give one with `moth edit --tokens`.")
    elif names:
        resting = tuple(dict.fromkeys(find_characters(turn.table, names)))
    else:
        raise Refusal("Nobody was named to rest.", "Name the characters, or give --all.")
    turn.record(PartyRested(resting, tidy(text, "text")))


def trigger(turn: Turn, name: str, tokens: int, archetype: str = "") -> None:
    archetype = tidy(archetype, "archetype", LONGEST_NAME)
    turn.record(TriggerSet(as_name(name, "trigger's name"), tokens, archetype))


def recover(turn: Turn, names: Sequence[str], trigger: str | None = None) -> None:
    characters = tuple(dict.fromkeys(find_characters(turn.table, names)))
    number = find_trigger(turn.table, trigger)
    turn.record(TokensRecovered(characters, number, turn.table.triggers[number].tokens))


def find_characters(table: Table, names: Sequence[str]) -> tuple[int, ...]:
    return tuple(find_character(table, name).number for name in names)


def find_trigger(table: Table, typed: str | None) -> int:
    names = {number: trigger.name for number, trigger in table.triggers.items()}
    if not names:
        raise Refusal(
            "The campaign has no triggers.", "Set one with `moth trigger NAME --tokens N`."
        )
    if typed is None:
        options = [Option(name, f"@{number}") for number, name in names.items()]
        listed = ", ".join(f'"{name}"' for name in names.values())
        raise ChoiceNeeded(
            "Which trigger was it?", f"Give --trigger: {listed}.", "trigger", options
        )
    return pick(typed, names, "trigger")


def as_benefit(typed: str) -> Benefit:
    return Benefit(pick_word(typed, tuple(Benefit), "use of an opportunity"))
