"""A random test proves what it reached: it counts its cases, and fails if one is too rare."""

from collections import Counter

from tests.support.helpers import SOAK

TIMES = 20 if SOAK else 1
"""How many times as much a run does, and must reach, as in `make test`."""


class Reached(Counter):
    def note(self, *cases):
        self.update(cases)

    def too_rare(self, least, times=1):
        return {
            case: f"{self[case]} of {due * times}"
            for case, due in least.items()
            if self[case] < due * times
        }

    def must_include(self, least, times=TIMES):
        """`least` gives, for each case, how often `make test` must meet it."""
        rare = self.too_rare(least, times)
        assert not rare, f"Too rare: {rare}. Reached: {dict(sorted(self.items()))}"
