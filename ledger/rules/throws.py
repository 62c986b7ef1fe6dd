"""What all play with dice has in common. Each `match` here fails mypy if it lacks a kind."""

from typing import assert_never

from attrs import evolve

from ledger.dice import Dice
from ledger.events import Event
from ledger.events.moments import CharacterDied, FateTempted
from ledger.events.play import Throw
from ledger.events.tokens import ChallengeFaced
from ledger.replay.state import Character, Table
from ledger.rules.challenge import cost_of, judge_challenge
from ledger.rules.death import death_dice, judge_death
from ledger.rules.fate import dice_due, judge_roll


def outcome_of(event: Event) -> str | None:
    if not isinstance(event, Throw):
        return None
    match event:
        case FateTempted():
            return judge_roll(event.dice, event.target).value
        case CharacterDied():
            return judge_death(event.dice, event.gm_dice).value
        case ChallengeFaced():
            return judge_challenge(event.dice).value
        case _:
            assert_never(event)


def due_for(table: Table, character: Character, throw: Throw) -> tuple[int, ...]:
    """How many dice each side should throw."""
    match throw:
        case FateTempted():
            return (dice_due(table, character, throw.using),)
        case CharacterDied():
            return death_dice(character)
        case ChallengeFaced():
            return (cost_of(throw),)
        case _:
            assert_never(throw)


def dice_of(throw: Throw) -> tuple[Dice, ...]:
    """The player's, then the GM's if the GM throws."""
    match throw:
        case FateTempted() | ChallengeFaced():
            return (throw.dice,)
        case CharacterDied():
            return throw.dice, throw.gm_dice
        case _:
            assert_never(throw)


def with_dice(throw: Throw, *sides: Dice) -> Throw:
    match throw:
        case FateTempted() | ChallengeFaced():
            return evolve(throw, dice=sides[0])
        case CharacterDied():
            return evolve(throw, dice=sides[0], gm_dice=sides[1])
        case _:
            assert_never(throw)


def player_narrates(throw: FateTempted | ChallengeFaced) -> bool:
    """The GM tells whatever has a cost: a mixed success, a miss or a mishap."""
    return outcome_of(throw) in ("success", "clean", "opportunity")
