"""A throw in parts, for a page to lay out: who, what they tried, the dice and the outcome."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.model.dice import Dice, DiceSource
from ledger.model.events import Event
from ledger.model.outcomes import DEATH_WORDS, OUTCOME_WORDS
from ledger.model.text import count, series
from ledger.play.kinds import outcome_of
from ledger.play.moments.events import CharacterDied, FateTempted
from ledger.play.tokens.events import ChallengeFaced
from ledger.play.tokens.rules.challenge import cost_of
from ledger.replay.history import History
from ledger.replay.lookup import character_name


class ThrowInParts(NamedTuple):
    who: str
    what: str
    outcome: str
    verdict: str
    """The outcome in words."""
    dice: Dice
    terms: str
    """What follows the dice, such as "against 5"."""
    gm_dice: Dice | None = None
    narration: str = ""

    @property
    def source(self) -> str:
        """Says so if any die was the table's own, and not thrown by the product."""
        own, gm = _is_real(self.dice), _is_real(self.gm_dice)
        if self.gm_dice is None or not (self.dice.count and self.gm_dice.count) or own == gm:
            return "real dice" if own or gm else ""
        return "the player's real dice" if own else "the GM's real dice"


def throw_in_parts(history: History, event: Event) -> ThrowInParts | None:
    """None for an event that is no throw."""
    if not isinstance(event, FateTempted | ChallengeFaced | CharacterDied):
        return None
    name, outcome = character_name(history, event.character), str(outcome_of(event))
    if isinstance(event, CharacterDied):
        return ThrowInParts(
            who=f"{name} died" if event.miss else f"{name} died by story",
            what=event.how,
            outcome=outcome,
            verdict=f"a death that {DEATH_WORDS[outcome].effect}",
            dice=event.dice,
            terms=against_the_gm(event.gm_dice.faces),
            gm_dice=event.gm_dice,
        )
    return ThrowInParts(
        who=name,
        what=event.action,
        outcome=outcome,
        verdict=OUTCOME_WORDS[outcome].in_full,
        dice=event.dice,
        terms=_terms(history, event),
        narration=event.result,
    )


def against_the_gm(gm_dice: Sequence[int]) -> str:
    """To go before the GM's dice, which may be "no dice"."""
    return "against the GM's" if gm_dice else "against the GM, who had"


def challenge_terms(cost: int, skill: str, no_gear: bool, helpers: Sequence[str]) -> str:
    terms = [f"for {count(cost, 'token')}"]
    if skill:
        terms.append(f"with {skill}")
    if no_gear:
        terms.append("without gear")
    if helpers:
        terms.append(f"helped by {series(helpers)}")
    return ", ".join(terms)


def _terms(history: History, action: FateTempted | ChallengeFaced) -> str:
    if isinstance(action, FateTempted):
        return f"against {action.target}"
    helpers = [character_name(history, number) for number in action.helpers]
    return challenge_terms(cost_of(action), action.skill, action.no_gear, helpers)


def _is_real(dice: Dice | None) -> bool:
    return dice is not None and dice.count > 0 and dice.source is not DiceSource.ROLLED
