"""Simulations in the terminal."""

from collections.abc import Iterator, Sequence

from cli.render.columns import aligned, bar
from cli.render.lines import Line
from ledger.model.text import count, series
from ledger.simulation.careers import Careers
from ledger.simulation.purses import Economy, Endurance
from ledger.simulation.runs import Outset, Plan
from ledger.simulation.stage import Spread


def career_lines(plan: Plan, start: Outset, careers: Careers) -> Iterator[Line | str]:
    habits = start.habits
    who = f"Forecast for {start.character.name}" if start.character else "Defining Moments"
    yield Line(
        f"{who}: {count(plan.runs, 'run')} of {count(plan.rolls, 'roll')}, seed {plan.seed}",
        "title",
    )
    always_one = not habits.relevance and start.rules.empty_pool == "one-die"
    drawing = (
        "Every roll has one die"
        if always_one
        else f"Each Defining Moment applies to {habits.relevance:.0%} of rolls"
    )
    targets = series(map(str, habits.targets), "or")
    yield f"The GM kills on {habits.lethality:.0%} of misses. Targets are {targets}."
    yield f"{drawing}. Players promote a moment {habits.promote:.0%} of the time."
    if start.observed is not None:
        yield f"Habits without a flag come from {count(start.observed, 'real roll')}."
    yield ""
    most = max(point.dice.mean for point in careers.dice)
    heading, *body = aligned(
        ["After rolls", *_SPREAD], ([f"{p.rolls:,}", *_cells(p.dice)] for p in careers.dice)
    )
    yield Line("Dice held", "title")
    yield heading
    for line, point in zip(body, careers.dice, strict=True):
        yield f"{line}  {bar(point.dice.mean, most, 20)}".rstrip()
    yield ""
    ends = {"Deaths": careers.deaths, "Rolls in a finished life": careers.life}
    ends["Defining Moments"] = careers.defining_moments
    yield from aligned(["", *_SPREAD], ([name, *_cells(end)] for name, end in ends.items() if end))
    yield from _saved(plan)


def endurance_lines(
    plan: Plan, economy: Economy, results: Sequence[Endurance]
) -> Iterator[Line | str]:
    runs = f"{count(plan.runs, 'run')} of up to {count(plan.rolls, 'challenge')}"
    yield Line(f"D6 Tokens: a party of {economy.party}, {runs}, seed {plan.seed}", "title")
    yield (
        f"A skill applies to {economy.skill_rate:.0%} of challenges and gear is missing in "
        f"{economy.no_gear_rate:.0%}. Friends help {economy.help_rate:.0%} of the time."
    )
    if economy.recover_every:
        regained = count(economy.recover, "token")
        yield f"Everyone recovers {regained} every {economy.recover_every} challenges."
    if economy.rest_every:
        yield f"The party rests every {economy.rest_every} challenges."
    yield ""
    yield Line("Challenges met before one that nobody could pay for", "title")
    rows = (
        [r.tokens, *_cells(r.challenges), f"{r.lasted:.0%}", f"{r.mishaps:.0%}"] for r in results
    )
    yield from aligned(["Purse", *_SPREAD, "never ran out", "mishaps"], rows)
    yield from _saved(plan)


_SPREAD = ("mean", "median", "9 in 10")


def _cells(spread: Spread) -> list[str]:
    return [f"{spread.mean:,.1f}", f"{spread.median:,}", f"{spread.low:,} to {spread.high:,}"]


def _saved(plan: Plan) -> list[str]:
    return [f"The first run is saved in {plan.save}."] if plan.save else []
