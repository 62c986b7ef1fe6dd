"""What dice can give, and what a player can choose afterwards."""

from enum import StrEnum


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
