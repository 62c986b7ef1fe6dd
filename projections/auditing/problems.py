"""What makes an audit fail, with the way to clear each where there is one."""

from collections.abc import Callable
from typing import Literal

from attrs import Factory, frozen

from ledger.model.commands import Remedy
from ledger.model.errors import Damage

MOST_OFFERS = 5


@frozen
class Problem:
    number: int | None
    message: str
    kind: Literal["damage", "derived", "rule", "receipt"]
    """`derived` is damage to a guard, a view or the snapshot, which a rebuild mends."""
    remedies: list[Remedy] = Factory(list)


def problems_in(
    damage: list[Damage],
    contradictions: list[Damage],
    forged: dict[int, str],
    clearing: Callable[[int], list[Remedy]],
) -> list[Problem]:
    problems = [Problem(d.number, str(d), "derived" if d.derived else "damage") for d in damage]
    problems += (Problem(each.number, str(each), "receipt") for each in contradictions)
    first = min((each.number for each in damage if each.number), default=None)
    for number, cause in forged.items():
        echo = f" This may follow from the damage at @{first}." if first and number > first else ""
        # Each offer costs a replay, and a damaged ledger would not store it.
        offers = [] if damage or len(problems) > MOST_OFFERS else clearing(number)
        problems.append(Problem(number, f"@{number} {cause}{echo}", "rule", offers))
    return sorted(problems, key=lambda problem: (problem.number is None, problem.number or 0))
