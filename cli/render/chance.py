"""Odds and luck in the terminal."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from cli.render.columns import aligned, bar
from cli.render.lines import Line
from ledger.model.text import count
from projections.chance.luck import RATE, Luck
from projections.wording.events import chance_text

Chances = Mapping[str, Fraction]


def chance_bars(odds: Chances) -> Iterator[str]:
    texts = {outcome: chance_text(chance) for outcome, chance in odds.items()}
    width = max(map(len, texts.values()))
    for outcome, chance in odds.items():
        yield f"{outcome:<12} {texts[outcome]:<{width}}  {bar(float(chance), 1)}".rstrip()


def odds_table(
    cases: Sequence[Mapping[str, int]], answers: Sequence[Chances]
) -> Iterator[Line | str]:
    rows = (
        [*case.values(), *map(chance_text, odds.values())]
        for case, odds in zip(cases, answers, strict=True)
    )
    headers = [*cases[0], *answers[0]]
    return aligned(headers, rows, left=len(headers))


def distribution_lines(
    moments: int, shares: list[float], mean: float, deviation: float
) -> Iterator[Line | str]:
    lives = f"If every life gathers {count(moments, 'moment')}"
    yield Line(f"{lives}: {mean:.4f} dice on average, deviation {deviation:.3f}.", "title")
    for dice, share in enumerate(shares):
        if share >= 0.0005:
            yield f"{dice:>5} {share:>6.1%}  {bar(share, max(shares))}".rstrip()


def luck_lines(luck: Luck, each: Sequence[Luck]) -> Iterator[Line | str]:
    yield Line(f"Luck of {luck.name}: {count(luck.dice, 'die', 'dice')}", "title")
    columns = {"all": luck.faces, "rolled": luck.rolled, "entered": luck.entered}
    columns |= {"undone": luck.undone, "re-rolled": luck.rerolled}
    rows = [[face, *counts] for face, counts in enumerate(zip(*columns.values(), strict=True), 1)]
    heading, *body = aligned(["Face", *columns], rows)
    yield heading
    for line, times in zip(body, luck.faces, strict=True):
        yield f"{line}  {bar(times, max(luck.faces), 20)}".rstrip()
    fair = f"A fair die would show each about {luck.dice / 6:,.1f} times."
    yield Line(f"{fair} Undone and re-rolled dice are counted in all.", "dim")
    if luck.outcomes:
        yield ""
        outcomes = ((name, o.observed, f"{o.expected:,.1f}") for name, o in luck.outcomes.items())
        yield from aligned(["Outcome", "seen", "expected"], outcomes)
    if luck.highest_only:
        only = count(luck.highest_only, "throw")
        yield Line(
            f"For {only} only the highest die is known: outcomes count, faces do not.", "dim"
        )
    if each:
        yield ""
        parts = (
            (part.name, part.verdict, part.dice, sum(part.undone) + sum(part.rerolled))
            for part in each
        )
        yield from aligned(["Whose", "verdict", "dice", "undone or re-rolled"], parts, left=2)
    yield ""
    yield Line(luck.summary, "warn" if luck.verdict == "unusual" else "title")
    yield from (Line(f"{p.name}. {p.summary}", "warn") for p in each if p.verdict == "unusual")
    if luck.p_values:
        tests = ", ".join(f"{test} {p:.2g}" for test, p in luck.p_values.items())
        allowance = f"so that at most 1 fair table in {1 / RATE:.0f} has anyone called unusual"
        yield Line(
            f"p-values: {tests}. Unusual is under {luck.threshold:.2g}, {allowance}.", "dim", 2
        )
