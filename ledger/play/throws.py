"""What all play with dice has in common. Each `match` here fails mypy if it lacks a kind."""

from typing import assert_never

from attrs import evolve

from ledger.model.dice import Dice
from ledger.model.odds import Attempt
from ledger.model.state import Character, Table
from ledger.play.events import Event
from ledger.play.moments.events import CharacterDied, FateTempted
from ledger.play.moments.odds import death_odds, roll_odds
from ledger.play.moments.rules.death import death_dice, judge_death
from ledger.play.moments.rules.fate import dice_due, judge_roll
from ledger.play.tokens.events import ChallengeFaced
from ledger.play.tokens.odds import challenge_odds
from ledger.play.tokens.rules.challenge import cost_of, judge_challenge
from ledger.play.unions import Throw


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


def attempt_of(throw: Throw) -> Attempt:
    """With the dice that were really thrown."""
    match throw:
        case FateTempted():
            return Attempt(throw.TAG, roll_odds, (throw.dice.count, throw.target))
        case CharacterDied():
            return Attempt(throw.TAG, death_odds, (throw.dice.count, throw.gm_dice.count))
        case ChallengeFaced():
            return Attempt(throw.TAG, challenge_odds, (throw.dice.count,))
        case _:
            assert_never(throw)
