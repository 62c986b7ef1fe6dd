"""Rehearsing a batch with stand-in dice, so that its real dice cannot be what gets it refused.

Otherwise a journal could be played again and again, leaving no trace, until its dice suited.
"""

from bisect import bisect_left
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from ledger.deciding.stand_ins import STAND_INS
from ledger.deciding.throws import Throws
from ledger.model.dice import Dice, Pool, Roller
from ledger.model.errors import Refusal


class Rehearsal(NamedTuple):
    throws: Throws
    unconfirmed: bool
    refusal: Refusal | None

    def gets_past(self, step: int) -> bool:
        return self.refusal is None or self.throws.steps > step


def must_not_rest_on_its_dice(
    rehearsals: list[Rehearsal], rehearse: Callable[[Roller], Rehearsal]
) -> None:
    """`rehearsals` has one for each of `STAND_INS`."""
    tried = list(zip(STAND_INS, rehearsals, strict=True))
    refused = [(roller, each, each.refusal) for roller, each in tried if each.refusal]
    if not refused:
        return
    failing, failed, refusal = min(refused, key=lambda each: each[1].throws.steps)
    step = failed.throws.steps
    passing = [roller for roller, each in tried if each.gets_past(step)]
    if not passing:  # A plain slip, which no dice would mend.
        raise refusal

    def is_refused_with(throws: int) -> bool:
        return not rehearse(_first_then(failing, throws, passing[0])).gets_past(step)

    made = failed.throws.made
    at_fault = bisect_left(range(1, len(made)), True, key=is_refused_with)
    raise _rests_on(refusal, failed.throws.step, made[at_fault])


def _first_then(first: Roller, throws: int, then: Roller) -> Roller:
    made = count()

    def roll(pool: Pool) -> Dice:
        return first(pool) if next(made) < throws else then(pool)

    return roll


def _rests_on(refusal: Refusal, step: str, throw: str) -> Refusal:
    would_be = f"With some dice it would be refused: {refusal.cause}"
    if step == throw:
        cause = f"Whether {step} can be stored rests on how its own dice fall. {would_be}"
        return Refusal(cause, f"Nothing was thrown or stored. Give {step} real dice.")
    return Refusal(
        f"{step.capitalize()} rests on how the dice of {throw} fall. {would_be}",
        f"Nothing was thrown or stored. Split it before {step}, and give the rest once those dice "
        f"are known. Or give {throw} real dice.",
    )
