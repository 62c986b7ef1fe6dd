"""What a kind of row declares, and what the readers and writers of all kinds share."""

from collections.abc import Callable, Iterable, Mapping
from enum import Flag, StrEnum, auto
from typing import Any, Generic, NamedTuple, TypeVar

from attrs import frozen

from cli.spreadsheet import values
from ledger.model.commands import PlayCommand
from ledger.model.dice import entered
from ledger.model.errors import Refusal
from ledger.model.events import Play
from ledger.model.mismatch import Mismatch, MismatchKind
from ledger.model.state import Character, Moment, Table
from ledger.model.text import comparable
from ledger.replay.history import History
from ledger.replay.lookup import find_character

P = TypeVar("P", bound=Play)
Value = TypeVar("Value")
Cells = dict[str, Any]
"""A row by column, with dice, numbers and yes-or-no cells as values once it has been read."""

NO_DICE = entered(())
KEEPS_A_MISCOUNT = "yes to keep a wrong number of dice"


class SheetPart(Flag):
    """What a failed row leaves in doubt. A later row that depends on it may fail as an echo."""

    NOTHING = 0
    LATEST_ROLL = auto()
    PURSE = auto()
    OTHER = auto()
    ALL = LATEST_ROLL | PURSE | OTHER


class EarlierSheet(NamedTuple):
    """What a rename or a rebirth has wiped from a sheet by the time that its row is written."""

    name: str
    moments: dict[int, Moment]


class ExportPoint(NamedTuple):
    """The story just after the event whose row is being written."""

    history: History
    table: Table
    number: int
    earlier: Mapping[int, EarlierSheet]
    """By character, just before the event."""

    @property
    def mismatches(self) -> tuple[Mismatch, ...]:
        return self.table.mismatches.get(self.number, ())

    def has_mismatch(self, kind: MismatchKind) -> bool:
        return any(each.kind is kind for each in self.mismatches)

    def names(self, characters: Iterable[int]) -> str:
        joined = self.table.characters
        return values.as_list_cell(joined[each].name for each in characters if each in joined)


@frozen(eq=False, kw_only=True)
class RowKind(Generic[P]):
    name: str
    columns: dict[str, str]
    """Those that it may fill, beside the ones that any row may, with what each means."""
    event: type[P] | None = None
    read: Callable[[Table, Cells], PlayCommand] | None = None
    """None for a row that is no command by itself."""
    write: Callable[[ExportPoint, P], Iterable[Cells]] | None = None
    """Kind is filled in for it. So are Character and Result, if the play is one character's."""
    other_names: tuple[str, ...] = ()
    judge: Callable[[Cells], StrEnum | None] | None = None
    """The outcome that its dice give. With this, Result is a cross-check."""
    blames: str = ""
    """The column that a refusal of its command is about, if that is always the same."""
    depends_on: SheetPart = SheetPart.NOTHING
    """If it depends on a sheet at all, Tokens is a cross-check."""
    spoils: SheetPart = SheetPart.ALL
    spoils_everyone: bool = False
    of_several: bool = False
    """Its Character may be a list."""
    only_moves_tokens: bool = False
    """So as a loose end it is exported as a note, and the purses are set by hand."""


class CellRefusal(Refusal):
    """A refusal that names its column."""

    def __init__(self, column: str, refusal: Refusal) -> None:
        super().__init__(refusal.cause, refusal.next_step, refusal.remedies)
        self.column = column
        self.original = refusal


class BlankCell(CellRefusal):
    def __init__(self, column: str, next_step: str = "This kind of row needs it.") -> None:
        super().__init__(column, Refusal("It is blank.", next_step))


def in_column(column: str, read: Callable[..., Value], *arguments: Any) -> Value:
    """Call `read`, and blame any refusal on the column."""
    try:
        return read(*arguments)
    except Refusal as refusal:
        raise CellRefusal(column, refusal) from None


def needed(cells: Cells, column: str) -> Any:
    if column not in cells:
        raise BlankCell(column)
    return cells[column]


def character_in(table: Table, cells: Cells, column: str = "Character") -> Character:
    return in_column(column, _joined, table, needed(cells, column))


def _joined(table: Table, name: str) -> Character:
    try:
        return find_character(table, name)
    except Refusal as refusal:
        if any(comparable(name) in known for known in table.names):
            raise
        step = f"{refusal.next_step} If they are new, add a join row above this one."
        raise Refusal(refusal.cause, step) from None


def find_each(column: str, cell: str, find: Callable[[str], Value]) -> list[Value]:
    """What a list names. Commas separate too, but only where the text with them names nothing."""
    try:
        return [in_column(column, find, item) for item in values.items(cell)]
    except Refusal:
        if ";" in cell or "," not in cell:
            raise
        return [in_column(column, find, item) for item in values.items(cell, commas=True)]


def find_characters(table: Table, column: str, cell: str) -> list[int]:
    return find_each(column, cell, lambda name: _joined(table, name).number)
