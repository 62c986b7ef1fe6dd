"""The house rules as lists to choose from."""

from typing import NamedTuple

from ledger.model.dice import SIDES
from ledger.model.house import MEANINGS, HouseRules

_FACES = range(1, SIDES + 1)
WORDED = {
    "dice": {
        "either": "Either real dice, or rolled for you",
        "entered": "Only real dice",
        "rolled": "Always rolled for you",
    },
    "empty-pool": {"miss": "It misses", "one-die": "It throws one die"},
    "keep-last-die": {"no": "No, it can be lost", "yes": "Yes, it is safe"},
    "targets": {
        f"{lowest}-{highest}": f"Only {lowest}" if lowest == highest else f"{lowest} to {highest}"
        for lowest in _FACES
        for highest in _FACES
        if lowest <= highest
    },
}
USUAL_NUMBERS = {"tokens": range(1, 13), "skills": range(7)}


class RuleForm(NamedTuple):
    name: str
    meaning: str
    options: dict[str, str]
    """Labels, by value."""
    present: str
    takes_other_numbers: bool


def rule_forms(rules: HouseRules) -> list[RuleForm]:
    forms = []
    for name, meaning in MEANINGS.items():
        present = rules.value(name)
        if name in WORDED:
            options = WORDED[name]
        else:
            options = {str(n): str(n) for n in sorted({*USUAL_NUMBERS[name], int(present)})}
        forms.append(RuleForm(name, meaning, options, present, name in USUAL_NUMBERS))
    return forms
