"""Luck: faces against a fair die, and outcomes against the odds that each attempt really had."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import lru_cache

from attrs import Factory, define, frozen

from ledger.model.dice import FACES, DiceSource
from ledger.model.odds import Attempt
from ledger.model.outcomes import ChallengeOutcome, DeathOutcome, RollOutcome
from ledger.play.kinds import outcome_of
from ledger.play.odds import attempt_of
from projections.chance.statistics import count_p_value, faces_p_value
from projections.chance.throws import Thrown

RATE = 0.01
"""At most this share of fair tables has anyone called unusual."""
ENOUGH = 30
"""Dice for the test of faces, or attempts for the test of outcomes."""
BAD = (RollOutcome.MISS, ChallengeOutcome.MISHAP, DeathOutcome.LOSE)


@frozen
class Outcome:
    observed: int
    expected: float


@frozen
class Luck:
    name: str
    dice: int
    faces: list[int]
    verdict: str
    summary: str
    rolled: list[int]
    entered: list[int]
    """Like `faces`, for each source."""
    highest_only: int
    undone: list[int]
    rerolled: list[int]
    """Like `faces`, and counted in it."""
    outcomes: dict[str, Outcome]
    p_values: dict[str, float]
    threshold: float


@define
class Tally:
    faces: dict[str, Counter[int]] = Factory(lambda: defaultdict(Counter))
    highest_only: int = 0
    attempts: Counter[Attempt] = Factory(Counter)
    observed: Counter[str] = Factory(Counter)

    def add(self, throw: Thrown) -> None:
        dice, play = throw.dice, throw.play
        if dice.source is DiceSource.HIGHEST:
            self.highest_only += 1
        else:
            self.faces[dice.source].update(dice.faces)
            self.faces[throw.fate].update(dice.faces)
        if throw.character is not None:
            self.attempts[attempt_of(play)] += 1
            self.observed[str(outcome_of(play))] += 1

    def counts(self, *kinds: str) -> list[int]:
        return [sum(self.faces[kind][face] for kind in kinds) for face in FACES]


def tally(
    throws: Iterable[Thrown], key: Callable[[Thrown], Hashable]
) -> tuple[Tally, dict[Hashable, Tally]]:
    whole, parts = Tally(), defaultdict[Hashable, Tally](Tally)
    for throw in throws:
        whole.add(throw)
        parts[key(throw)].add(throw)
    return whole, parts


def judge(tallies: Iterable[tuple[str, Tally]]) -> list[Luck]:
    """Judged together: the more tests there are, the more extreme each must be (Bonferroni)."""
    tested = [(name, each, _p_values(each)) for name, each in tallies]
    # Halved, because Pearson's test is a little too eager in its far tail when dice are few.
    threshold = RATE / 2 / max(sum(len(p_values) for _, _, p_values in tested), 1)
    return [_luck(name, each, p_values, threshold) for name, each, p_values in tested]


@lru_cache(maxsize=4096)
def _odds(attempt: Attempt) -> Mapping[str, float]:
    exact = attempt.formula(*attempt.figures)
    return {outcome: float(chance) for outcome, chance in exact.items()}


def _p_values(each: Tally) -> dict[str, float]:
    faces = {source: each.counts(source) for source in ("rolled", "entered")}
    if all(map(sum, faces.values())):
        faces["all"] = each.counts("rolled", "entered")
    p_values = {
        name: faces_p_value(counts) for name, counts in faces.items() if sum(counts) >= ENOUGH
    }
    chances: Counter[float] = Counter()
    for attempt, tries in each.attempts.items():
        chances[sum(_odds(attempt).get(outcome, 0.0) for outcome in BAD)] += tries
    if sum(tries for chance, tries in chances.items() if 0 < chance < 1) >= ENOUGH:
        p_values["outcomes"] = count_p_value(
            sum(each.observed[outcome] for outcome in BAD), chances
        )
    return p_values


def _luck(name: str, each: Tally, p_values: dict[str, float], threshold: float) -> Luck:
    expected: dict[str, float] = defaultdict(float)
    for attempt, tries in sorted(each.attempts.items(), reverse=True):
        for outcome, chance in _odds(attempt).items():
            expected[outcome] += tries * chance
    outcomes = {
        outcome: Outcome(each.observed[outcome], share) for outcome, share in expected.items()
    }
    faces = each.counts("rolled", "entered")
    odd = [
        test for test in sorted(p_values, key=p_values.__getitem__) if p_values[test] < threshold
    ]
    if odd:
        verdict, summary = "unusual", _oddity(each, odd[0], outcomes)
    elif p_values:
        verdict, summary = "ordinary", "Nothing here that fair dice would not do."
    else:
        verdict = "too few"
        summary = f"Too few to judge: it takes {ENOUGH} dice, and there are {sum(faces)}."
    return Luck(
        name=name,
        dice=sum(faces),
        faces=faces,
        verdict=verdict,
        summary=summary,
        rolled=each.counts("rolled"),
        entered=each.counts("entered"),
        highest_only=each.highest_only,
        undone=each.counts("undone"),
        rerolled=each.counts("rerolled"),
        outcomes=outcomes,
        p_values=p_values,
        threshold=threshold,
    )


def _oddity(each: Tally, test: str, outcomes: dict[str, Outcome]) -> str:
    if test == "outcomes":
        bad = [outcomes[outcome] for outcome in BAD if outcome in outcomes]
        observed, expected = sum(o.observed for o in bad), sum(o.expected for o in bad)
        seen = f"{observed:,} attempts went badly, where the odds gave about {expected:,.0f}"
    else:
        counts = each.counts("rolled", "entered") if test == "all" else each.counts(test)
        fair = sum(counts) / len(counts)
        face = max(FACES, key=lambda face: abs(counts[face - 1] - fair))
        dice = "dice" if test == "all" else f"{test} dice"
        seen = (
            f"the {dice} showed {face} {counts[face - 1]:,} times, where about {fair:,.0f} is fair"
        )
    return f"Unusual: {seen}."
