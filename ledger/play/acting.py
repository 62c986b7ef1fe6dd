"""Rules that both games share: who may act, and whose dice count."""

from ledger.model.dice import Dice, DiceSource
from ledger.model.events import Event, Play
from ledger.model.mismatch import (
    AS_PLAYED,
    Concerning,
    Condition,
    Miscount,
    Mismatch,
    MismatchKind,
    broken,
)
from ledger.model.outcomes import ChallengeOutcome, RollOutcome
from ledger.model.state import Character, Table
from ledger.model.text import count


def unknown(number: int) -> Mismatch:
    return broken(f"No character joined at @{number}.", "Name one who has a sheet.")


def excused(play: Event, mismatch: Mismatch) -> bool:
    """Was the play kept as it was played, in spite of this mismatch?"""
    return isinstance(play, Play) and play.as_played and mismatch.kind in AS_PLAYED


def unable(character: Character) -> list[Mismatch]:
    """The dead and the retired cannot act."""
    name = character.name
    if character.death is not None:
        cause = f"{name} is dead (@{character.death.number}) and cannot act."
        step = f"{name} must be reborn first."
        death = Concerning(character.death.number)
        return [Mismatch(MismatchKind.DEAD, character.number, cause, step, detail=death)]
    if character.retired:
        cause = f"{name} has retired and cannot act."
        step = f"{name} must return first."
        gist = "acted while retired"
        return [
            Mismatch(MismatchKind.SHEET, character.number, cause, step, gist, Condition.RETIRED)
        ]
    return []


def wrong_source(table: Table, character: Character, dice: Dice) -> list[Mismatch]:
    """An empty pool has no source."""
    return against_the_house_rule(table, character, dice.source) if dice.count else []


def against_the_house_rule(
    table: Table, character: Character, source: DiceSource
) -> list[Mismatch]:
    rule = table.rules.dice
    if rule == "either" or (rule == "rolled") == (source is DiceSource.ROLLED):
        return []
    if rule == "rolled":
        cause = "By house rule only the product rolls, but dice were entered."
        step = "Leave the dice out, or change the house rule."
    else:
        cause = "By house rule the table rolls real dice, but none were entered."
        step = "Enter them, or change the house rule."
    gist = f"dice against the house rule that they are {rule}"
    return [Mismatch(MismatchKind.SOURCE, character.number, cause, step, gist, rule)]


def miscount(
    kind: MismatchKind, character: Character, dice: Dice, due: int, reason: str, next_step: str
) -> Mismatch:
    thrown = dice.count
    verb = "rolled" if dice.source is DiceSource.ROLLED else "entered"
    cause = f"{reason}, but {thrown or 'none'} {'was' if thrown == 1 else 'were'} {verb}."
    more = f"{count(abs(thrown - due), 'die', 'dice')} {'more' if thrown > due else 'fewer'}"
    if kind is MismatchKind.GM_DICE:
        gist = f"the GM threw {more} than there were moments"
    else:
        gist = f"threw {more} than the sheet gave"
    return Mismatch(kind, character.number, cause, next_step, gist, Miscount(thrown, due))


def player_narrates(outcome: str | None) -> bool:
    """The GM tells whatever has a cost: a mixed success, a miss or a mishap."""
    return outcome in (RollOutcome.SUCCESS, ChallengeOutcome.CLEAN, ChallengeOutcome.OPPORTUNITY)
