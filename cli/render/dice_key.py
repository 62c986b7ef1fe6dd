"""A key to a story's small numbers, for a reader who knows neither game."""

from collections.abc import Iterable

from ledger.model.outcomes import ChallengeOutcome, DeathOutcome, RollOutcome
from projections.stories.chronicles import Chronicle

HEADING = "Reading the dice"
_KEY = {
    RollOutcome: (
        "“5 and 2 against 4” is a roll: the dice thrown, then the target. The highest die counts. "
        "Over the target is a success, on it a mixed success, and under it a miss."
    ),
    ChallengeOutcome: (
        "Dice with no target are a challenge, which always succeeds. One die is thrown for each "
        "token spent. Any 6 brings a mishap, and nothing over 2 an opportunity."
    ),
    DeathOutcome: (
        "At a death, the character's highest die meets that of the game master (GM). "
        "Lower is better: it gains a die for the next life, and higher loses one."
    ),
}


def dice_key(outcomes: Iterable[str | None]) -> list[str]:
    """A paragraph for each kind of throw among these."""
    seen = set(outcomes)
    return [words for kind, words in _KEY.items() if seen.intersection(kind)]


def chronicles_key(story: Chronicle) -> list[str]:
    return dice_key(each.outcome for chapter in story.chapters for each in chapter.passages)
