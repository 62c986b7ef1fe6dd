"""What dice can give, and what a player can choose afterwards, with the words for each."""

from enum import StrEnum
from typing import NamedTuple


class RollOutcome(StrEnum):
    SUCCESS = "success"
    MIXED = "mixed"
    MISS = "miss"


class DeathOutcome(StrEnum):
    GAIN = "gain"
    TIE = "tie"
    LOSE = "lose"


class Choice(StrEnum):
    PROMOTE = "promote"
    ADD_TO = "add-to"
    LOSE_FROM = "lose-from"
    PASS = "pass"


class ChallengeOutcome(StrEnum):
    CLEAN = "clean"
    MISHAP = "mishap"
    OPPORTUNITY = "opportunity"


class Benefit(StrEnum):
    EFFECT = "effect"
    INFORMATION = "information"
    TOKEN = "token"


class OutcomeWords(NamedTuple):
    brief: str
    in_full: str
    one: str
    many: str


class DeathWords(NamedTuple):
    against_the_gm: str
    effect: str
    """Completes "a death that"."""
    for_the_player: str
    """Follows the character's name."""
    in_a_story: str


class ChoiceWords(NamedTuple):
    """Each has a place for the choice's subject: its text, or in `doing` its number."""

    offer: str
    to_do: str
    doing: str
    done: str
    in_a_story: str
    """Follows "reborn"."""


OUTCOME_WORDS: dict[str, OutcomeWords] = {
    RollOutcome.SUCCESS: OutcomeWords("success", "success", "a success", "successes"),
    RollOutcome.MIXED: OutcomeWords("mixed success", "mixed success", "a mixed success", "mixed"),
    RollOutcome.MISS: OutcomeWords("miss", "miss", "a miss", "misses"),
    DeathOutcome.GAIN: OutcomeWords("gain", "gain", "a gain", "gains"),
    DeathOutcome.TIE: OutcomeWords("tie", "tie", "a tie", "ties"),
    DeathOutcome.LOSE: OutcomeWords("lose", "lose", "a loss", "losses"),
    ChallengeOutcome.CLEAN: OutcomeWords("clean", "clean success", "a clean success", "clean"),
    ChallengeOutcome.MISHAP: OutcomeWords("mishap", "success with a mishap", "a mishap", "mishaps"),
    ChallengeOutcome.OPPORTUNITY: OutcomeWords(
        "opportunity", "success with an opportunity", "an opportunity", "opportunities"
    ),
}
DEATH_WORDS: dict[str, DeathWords] = {
    DeathOutcome.GAIN: DeathWords(
        against_the_gm="Lower than the GM",
        effect="gains a die",
        for_the_player="gains a die",
        in_a_story="Lower than the GM: a die is gained.",
    ),
    DeathOutcome.TIE: DeathWords(
        against_the_gm="A tie",
        effect="is a tie",
        for_the_player="gains no die, but may keep one moment as a Defining Moment, empty for now",
        in_a_story="A tie with the GM.",
    ),
    DeathOutcome.LOSE: DeathWords(
        against_the_gm="Higher than the GM",
        effect="loses a die",
        for_the_player="loses a die, if one can be lost",
        in_a_story="Higher than the GM: a die is lost, if there is one to lose.",
    ),
}
CHOICE_WORDS = {
    Choice.PROMOTE: ChoiceWords(
        offer='Make "{}" a Defining Moment',
        to_do="make “{}” a Defining Moment",
        doing="promoting @{}",
        done='made "{}" a Defining Moment',
        in_a_story="with the Defining Moment “{}”",
    ),
    Choice.ADD_TO: ChoiceWords(
        offer='Add a die to "{}"',
        to_do="add a die to “{}”",
        doing="adding a die to @{}",
        done='added a die to "{}"',
        in_a_story="with a die added to “{}”",
    ),
    Choice.LOSE_FROM: ChoiceWords(
        offer='Lose a die from "{}"',
        to_do="give up a die from “{}”",
        doing="losing a die from @{}",
        done='lost a die from "{}"',
        in_a_story="with a die lost from “{}”",
    ),
    Choice.PASS: ChoiceWords(
        offer="Pass",
        to_do="pass",
        doing="passing",
        done="passed",
        in_a_story="with the dice unchanged",
    ),
}
BENEFIT_WORDS = {
    Benefit.EFFECT: "achieve more",
    Benefit.INFORMATION: "learn something",
    Benefit.TOKEN: "recover a token",
}
