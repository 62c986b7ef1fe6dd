"""What a stored form was answered, kept for the page that follows it."""

from collections import OrderedDict
from collections.abc import Sequence
from secrets import token_hex
from typing import NamedTuple

from cli.render.lines import Line
from cli.render.play import MEANINGS, Rule
from ledger.model.events import Event, Part
from ledger.play.kinds import turned
from ledger.results import AlreadyStored, Stored
from projections.notices import notices
from projections.wording.throws import ThrowInParts, throw_in_parts

REMEMBERED = 1_000


class Thrown(NamedTuple):
    """How the dice of a throw fell."""

    number: int
    parts: ThrowInParts
    stands: bool
    """Does it still count as it fell? A form that is sent again may come after a ruling."""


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
    history = result.history
    parts = throw_in_parts(history, result.entries[0].event) if result.entries else None
    if parts is None:
        return None
    throw = result.entries[0]
    is_overruled = turned(throw.event, history.current(throw).event)
    stands = not is_overruled and throw.number not in history.table.left_out
    return Thrown(result.number, parts, stands)


def after_a_throw(result: Stored) -> list[Line]:
    """What a plain throw means, for a page that shows the throw itself. Empty for other results."""
    if thrown_in(result) is None:
        return []
    if isinstance(result, AlreadyStored):
        return _after_a_repeat(result)
    table, (throw, *others) = result.history.table, result.entries
    is_alone = all(isinstance(each.event, Part) for each in others)
    if result.revises or throw.number in table.mismatches or not is_alone:
        return []
    # A rule is said every time: it may have been said before only on someone else's phone.
    meanings = MEANINGS[type(throw.event)](table, throw.event)
    meaning = " ".join(each.text if isinstance(each, Rule) else each for each in meanings)
    return [Line(meaning), *(Line(each, "warn") for each in notices(result))]


def _after_a_repeat(result: AlreadyStored) -> list[Line]:
    """The throw is shown as it fell, which must not pass for how it stands now."""
    table = result.history.table
    lines = [Line(f"That was already stored as @{result.number}.", "title")]
    if result.number in table.left_out:
        lines.append(Line("It no longer counts.", "warn"))
    elif result.number in table.corrections:
        lines.append(Line("It has since been corrected.", "warn"))
    return lines
