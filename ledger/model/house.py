"""The house rules: their names, their values and their defaults."""

import re
from typing import Any, NamedTuple

from ledger.model.errors import Refusal
from ledger.model.text import comparable, series

MOST_TOKENS = 1_000
MOST_SKILLS = 100


class HouseRules(NamedTuple):
    dice: str = "either"
    empty_pool: str = "miss"
    keep_last_die: str = "no"
    targets: tuple[int, int] = (4, 6)
    tokens: int = 5
    skills: int = 2

    def value(self, name: str) -> str:
        if name == "targets":
            return "{}-{}".format(*self.targets)
        return str(getattr(self, name.replace("-", "_")))

    def with_rule(self, name: str, typed: str) -> "HouseRules":
        """These rules with one changed. Refuses a name or value that does not exist."""
        change: dict[str, Any] = {rule_name(name).replace("-", "_"): _parse(rule_name(name), typed)}
        return self._replace(**change)


MEANINGS = {
    "dice": "Whether the product rolls, the table enters real dice, or either",
    "empty-pool": "What a roll with no dice does",
    "keep-last-die": "Whether a character's last die is safe at death",
    "targets": "The targets that the GM may set",
    "tokens": "How many tokens fill a purse",
    "skills": "How many skills a character may have",
}
_WORDS = {
    "dice": ("either", "entered", "rolled"),
    "empty-pool": ("miss", "one-die"),
    "keep-last-die": ("no", "yes"),
}
_NUMBERS = {"tokens": range(1, MOST_TOKENS + 1), "skills": range(MOST_SKILLS + 1)}


def rule_name(typed: str) -> str:
    name = _hyphenated(typed)
    if name not in MEANINGS:
        raise Refusal(f'There is no house rule "{typed}".', f"Choose {series(MEANINGS, 'or')}.")
    return name


def values(name: str) -> str:
    if name in _WORDS:
        return series(_WORDS[name], "or")
    if name in _NUMBERS:
        return f"a number from {_NUMBERS[name][0]} to {_NUMBERS[name][-1]}"
    return "a range within 1-6, such as 3-6"


def _hyphenated(typed: str) -> str:
    return re.sub(r"(?<=.)[ _-]+", "-", comparable(typed))


def _parse(name: str, typed: str) -> object:
    value = _hyphenated(typed)
    if value in _WORDS.get(name, ()):
        return value
    if re.fullmatch("[0-9]{1,9}", value) and int(value) in _NUMBERS.get(name, ()):
        return int(value)
    if name == "targets" and (found := re.fullmatch("([1-6])(?:-(?:to-)?([1-6]))?", value)):
        lowest, highest = int(found[1]), int(found[2] or found[1])
        if lowest <= highest:
            return lowest, highest
    raise Refusal(f'The house rule {name} cannot be "{typed}".', f"Give {values(name)}.")
