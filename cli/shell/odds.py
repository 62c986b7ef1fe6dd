"""`moth odds`."""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import product
from typing import Annotated

from cli.render.chance import chance_bars, distribution_lines, odds_table
from cli.render.lines import Line
from cli.terminal import options
from cli.terminal.completion import Names
from cli.terminal.invocation import Invocation
from cli.terminal.options import argument, valued
from ledger.facade import drawn_on, refusal_of
from ledger.model.dice import SIDES
from ledger.model.errors import Refusal
from ledger.model.names import pick_word
from ledger.model.odds import MOST_DICE_FOR_ODDS
from ledger.model.state import Character, Table
from ledger.model.text import count, dice_count, series
from ledger.play.moments.commands import Using
from ledger.play.moments.odds import death_odds, long_run_dice, roll_odds
from ledger.play.moments.rules.death import death_dice, killing_miss
from ledger.play.moments.rules.fate import dice_due, outside_the_game
from ledger.play.tokens.odds import challenge_odds
from ledger.play.tokens.rules.challenge import cost
from ledger.play.tokens.rules.purse import no_purse
from ledger.replay.lookup import find_character

FORMULAS: dict[str, Callable[..., dict[str, Fraction]]] = {
    "roll": roll_odds,
    "death": death_odds,
    "challenge": challenge_odds,
}
# For each kind: its flags, and the values that fill the table when one is left out.
AXES: dict[str, dict[str, Iterable[int]]] = {
    "roll": {"pool": range(7), "target": range(4, 7)},
    "death": {"pool": range(7), "moments": (1, 2, 3, 5, 10)},
    "challenge": {"tokens": range(1, 4)},
    "pool": {"moments": ()},
}
LIMITS = {
    "pool": (0, MOST_DICE_FOR_ODDS),
    "moments": (0, MOST_DICE_FOR_ODDS),
    "target": (1, SIDES),
    "tokens": (1, MOST_DICE_FOR_ODDS),
}


def odds(
    call: Invocation,
    kind: Annotated[str, argument("roll|death|challenge|pool", "What to give the odds of.")],
    name: Annotated[
        str | None,
        argument("[NAME]", "Use this character's sheet and the house rules.", Names.CHARACTERS),
    ] = None,
    pool: Annotated[int | None, valued("--pool", "N", "The player's dice.")] = None,
    target: options.Target = None,
    moments: Annotated[int | None, valued("--moments", "M", "The moments of a life.")] = None,
    tokens: Annotated[int | None, valued("--tokens", "N", "The tokens paid.")] = None,
    using: options.Using = None,
    unaided: options.Unaided = False,
) -> None:
    """Give exact odds: of one case, or as a table where flags are left out.

    `pool` gives the dice that a character ends up with if every life gathers --moments M.
    No ledger is needed without NAME.
    """
    kind = pick_word("death" if kind == "die" else kind, tuple(AXES), "kind of odds")
    flags = {"pool": pool, "target": target, "moments": moments, "tokens": tokens}
    given = {flag: value for flag, value in flags.items() if value is not None}
    idle = [flag for flag in given if flag not in AXES[kind]]
    if idle:
        takes = series(f"--{each}" for each in AXES[kind])
        raise Refusal(f"--{idle[0]} has no bearing on `odds {kind}`.", f"It takes {takes}.")
    axes = dict(AXES[kind])
    heading = []
    fewest = 0
    if name is not None:
        table = call.history().table
        character = find_character(table, name)
        options.at_most_one(using=using, unaided=unaided)
        drawing: Using = () if unaided else tuple(using or ()) or "all"
        from_sheet, told = _from_sheet(table, character, kind, drawing)
        axes, heading = axes | from_sheet, [Line(told, "title")]
        if table.rules.keep_last_die == "yes" and character.dice > 0:
            fewest = 1
    axes |= {flag: [value] for flag, value in given.items()}
    for flag, values in axes.items():
        for value in values:
            options.within(flag, value, *LIMITS[flag])
    if kind == "pool":
        _long_run(call, list(axes["moments"]), fewest, heading)
        return
    cases = [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
    answers = [FORMULAS[kind](**case) for case in cases]
    if len(cases) == 1:
        call.show(answers[0], [*heading, *chance_bars(answers[0])])
    else:
        rows = [case | answer for case, answer in zip(cases, answers, strict=True)]
        call.show(rows, [*heading, *odds_table(cases, answers)])


def _from_sheet(
    table: Table, character: Character, kind: str, drawing: Using
) -> tuple[dict[str, Iterable[int]], str]:
    name = character.name
    if kind == "challenge":
        if character.tokens is None:
            raise refusal_of(table, no_purse(character))
        least, most = cost(bool(character.skills), no_gear=False), cost(False, no_gear=True)
        costs = range(least, most + 1)
        return {"tokens": costs}, f"{name} has {count(character.tokens, 'token')} to pay with."
    if not character.defining:
        raise refusal_of(table, outside_the_game(character))
    if kind == "roll":
        due = dice_due(table, character, drawn_on(character, drawing))
        lowest, highest = table.rules.targets
        targets = range(lowest, highest + 1)
        return {"pool": [due], "target": targets}, f"{name} rolls {dice_count(due)}."
    own, gm = death_dice(character)
    if kind == "pool":
        return {"moments": [gm]}, f"{name} has {dice_count(own)} and {count(gm, 'moment')} now."
    told = f"If {name} died now: {dice_count(own)} against the GM's {count(gm, 'die', 'dice')}."
    if character.alive and not killing_miss(character):
        told += f" A fatal miss would make that {gm + 1}: add --moments {gm + 1}."
    return {"pool": [own], "moments": [gm]}, told


def _long_run(call: Invocation, moments: list[int], fewest: int, heading: list[Line]) -> None:
    if not moments:
        raise Refusal(
            "The long run depends on how long lives are.", "Give --moments M, such as 10."
        )
    shares = long_run_dice(moments[0], fewest)
    mean = math.fsum(dice * share for dice, share in enumerate(shares))
    deviation = math.sqrt(
        math.fsum((dice - mean) ** 2 * share for dice, share in enumerate(shares))
    )
    answer = {"mean": mean, "deviation": deviation, "distribution": shares}
    call.show(answer, [*heading, *distribution_lines(moments[0], shares, mean, deviation)])
