"""What a stored form was answered, kept for the page that follows it."""

from collections import OrderedDict
from collections.abc import Sequence
from secrets import token_hex
from typing import NamedTuple

from cli.render.lines import Line
from ledger.model.dice import Dice
from ledger.model.events import Event, Throw
from ledger.play.kinds import outcome_of
from ledger.results import Stored

REMEMBERED = 1_000


class Thrown(NamedTuple):
    """How the dice of a throw fell."""

    number: int
    sides: tuple[Dice, ...]
    outcome: str | None


class Answered(NamedTuple):
    lines: Sequence[Line] = ()
    thrown: Thrown | None = None
    repeat: bool = False
    """Had the same form been stored before?"""
    event: Event | None = None
    """The first that it stored."""
    receipt: str = ""
    """For the GM to post, after a seal."""


class Answers:
    """The latest answers, each by a key that the next page's address carries."""

    def __init__(self) -> None:
        self._kept: OrderedDict[str, Answered] = OrderedDict()

    def of(self, key: str) -> Answered:
        return self._kept.get(key, Answered())

    def keep(self, answered: Answered) -> str:
        key = token_hex(8)
        self._kept[key] = answered
        if len(self._kept) > REMEMBERED:
            self._kept.popitem(last=False)
        return key


def thrown_in(result: Stored) -> Thrown | None:
    event = result.entries[0].event if result.entries else None
    if not isinstance(event, Throw):
        return None
    return Thrown(result.number, tuple(event.sides.values()), outcome_of(event))
