"""What a correction is decided against: play at its place in the story."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from attrs import frozen

from ledger.model.events import Play
from ledger.model.state import Character, Table
from ledger.replay.history import History
from ledger.rulings.commands import Correct

P = TypeVar("P", bound=Play)


@frozen
class Past:
    """What play has named in an earlier version can be named again, though gone from the sheets."""

    history: History
    table: Table
    """Just before the play."""
    number: int
    versions: list[Play]
    """As it was stored, and after each correction."""
    owner: int | None = None
    """Who it is given to, if not to whom it belongs now."""

    @property
    def character(self) -> Character:
        return self.table.characters[self.owner or self.versions[-1].owners[0]]

    def earlier(self, kind: type[P]) -> list[P]:
        return [version for version in self.versions if isinstance(version, kind)]


@frozen
class Amender(Generic[P]):
    """The part of a kind's correction that its facts' declarations cannot give."""

    event: type[P]
    amend: Callable[[Past, P, Correct], P]
    """Is handed the play with its plain facts corrected already. Dice come afterwards."""
    also_states: Callable[[P], dict[str, Any]] | None = None
    """The fields of `Correct` that stand for no single fact."""
