"""D6 Tokens: how many challenges a party meets before one that it cannot pay for."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from attrs import frozen

from ledger.model.outcomes import ChallengeOutcome
from ledger.model.state import Character
from ledger.play.kinds import outcome_of
from ledger.play.party.commands import Join, SetHouseRule
from ledger.play.tokens.commands import Challenge, Recover, Rest, SetTrigger, TakeOpportunity
from ledger.play.tokens.rules.challenge import cost, could_help
from ledger.simulation.careers import FEATS, PERILS
from ledger.simulation.stage import Spread, Stage, spread

SKILL, MEAL = "grit", "A shared meal"


@frozen
class Economy:
    party: int = 4
    skill_rate: float = 0.4
    no_gear_rate: float = 0.15
    help_rate: float = 1.0
    """The chance that each friend will help someone who is short."""
    take_token: float = 0.5
    """The share of opportunities that are taken as a token."""
    recover: int = 1
    recover_every: int = 0
    rest_every: int = 0
    """Both count challenges, and 0 means never."""


class Expedition(NamedTuple):
    challenges: int
    mishaps: int


@frozen
class Endurance:
    tokens: int
    challenges: Spread
    lasted: float
    """The share of parties that were still going at the end of the run."""
    mishaps: float


def face(stage: Stage, character: Character, economy: Economy, chance: Random) -> str | None:
    """One challenge's outcome, or None if it could not be paid for."""
    skilled, no_gear = chance.random() < economy.skill_rate, chance.random() < economy.no_gear_rate
    short = max(cost(skilled, no_gear) - (character.tokens or 0), 0)
    friends = could_help(stage.table, character) if short else []
    willing = [friend for friend in friends if chance.random() < economy.help_rate]
    if len(willing) < short:
        return None
    richest = sorted(willing, key=lambda friend: -(friend.tokens or 0))[:short]
    action = f"{chance.choice(FEATS)} {chance.choice(PERILS)}"
    helpers = [friend.name for friend in richest]
    skills = [SKILL] if skilled else []
    (entry,) = stage.execute(Challenge(character.name, action, skills, no_gear, helpers))
    if stage.table.characters[character.number].opportunities:
        benefit = "token" if chance.random() < economy.take_token else "effect"
        stage.execute(TakeOpportunity(character.name, benefit))
    return outcome_of(entry.event)


def set_out(stage: Stage, chance: Random, purse: int, economy: Economy, most: int) -> Expedition:
    stage.execute(SetHouseRule("tokens", str(purse)))
    stage.execute(SetTrigger(MEAL, economy.recover))
    names = [f"Traveller {number}" for number in range(1, economy.party + 1)]
    for name in names:
        stage.execute(Join(name, skills=SKILL))
    travellers, mishaps = stage.table.party, 0
    for met in range(1, most + 1):
        outcome = face(stage, chance.choice(travellers), economy, chance)
        if outcome is None:
            return Expedition(met - 1, mishaps)
        if outcome == ChallengeOutcome.MISHAP:
            mishaps += 1
        if economy.rest_every and met % economy.rest_every == 0:
            stage.execute(Rest(everyone=True))
        elif economy.recover_every and met % economy.recover_every == 0:
            stage.execute(Recover(names, MEAL))
    return Expedition(most, mishaps)


def sum_up(purse: int, runs: Sequence[Expedition], most: int) -> Endurance:
    met = [run.challenges for run in runs]
    mishaps = sum(run.mishaps for run in runs) / max(sum(met), 1)
    return Endurance(purse, spread(met), met.count(most) / len(met), mishaps)
