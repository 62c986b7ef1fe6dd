"""The two tests that judge luck. SciPy would double every command's start-up."""

import math
from collections.abc import Mapping, Sequence

_EXACT_UP_TO_VARIANCE = 400
_NEGLIGIBLE = 1e-30


def faces_p_value(counts: Sequence[int]) -> float:
    """Pearson's test against a fair die. Its five degrees of freedom have a closed form."""
    expected = sum(counts) / len(counts)
    x = sum((count - expected) ** 2 / expected for count in counts)
    tail = math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (1 + x / 3)
    return min(math.erfc(math.sqrt(x / 2)) + tail, 1.0)


def count_p_value(observed: int, attempts: Mapping[float, int]) -> float:
    """Two-sided, for how often something happened. `attempts` counts the tries at each chance."""
    variance = sum(tries * chance * (1 - chance) for chance, tries in attempts.items())
    if variance > _EXACT_UP_TO_VARIANCE:
        mean = sum(tries * chance for chance, tries in attempts.items())
        distance = max(abs(observed - mean) - 0.5, 0)
        return math.erfc(distance / math.sqrt(2 * variance))
    total = {0: 1.0}
    for chance, tries in attempts.items():
        total = _sum_of(total, _binomial(tries, chance))
    at_most = math.fsum(share for count, share in total.items() if count <= observed)
    at_least = math.fsum(share for count, share in total.items() if count >= observed)
    return min(2 * min(at_most, at_least), 1.0)


def _binomial(tries: int, chance: float) -> dict[int, float]:
    if chance in (0, 1):
        return {tries * int(chance): 1.0}
    hit, miss, whole = math.log(chance), math.log1p(-chance), math.lgamma(tries + 1)
    shares = {
        k: math.exp(
            whole - math.lgamma(k + 1) - math.lgamma(tries - k + 1) + k * hit + (tries - k) * miss
        )
        for k in range(tries + 1)
    }
    return {k: share for k, share in shares.items() if share > _NEGLIGIBLE}


def _sum_of(one: dict[int, float], other: dict[int, float]) -> dict[int, float]:
    total: dict[int, float] = {}
    for a, share in one.items():
        for b, other_share in other.items():
            total[a + b] = total.get(a + b, 0.0) + share * other_share
    return {count: share for count, share in total.items() if share > _NEGLIGIBLE}
