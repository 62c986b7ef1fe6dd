"""What an audit reports. The field names are the keys of its JSON."""

from attrs import Factory, field, frozen

from ledger.model.commands import Remedy
from ledger.proof.seals import SealReport
from projections.auditing.interventions import Intervention
from projections.auditing.problems import Problem
from projections.auditing.receipt_checks import Bracket, ReceiptCheck
from projections.auditing.retries import Retry
from projections.json_keys import NOT_IN_JSON
from projections.rulings.loose_ends import LooseGroup


@frozen
class RulingMade:
    number: int
    type: str
    """A ruling's type, `late` for a late entry, or `edit` for a purse set by hand."""
    by: str
    text: str
    own: bool
    """Was it made by the player of a character whom it concerns?"""


@frozen
class OpenDispute:
    number: int
    text: str
    complaints: list[str]


@frozen
class DiceCount:
    rolled: int
    entered: int
    highest_only: int
    rerolled: int
    down: int
    remade: int = 0
    """In throws that were made in place of an undone one."""


@frozen
class Audit:
    campaign: str
    intact: bool
    events: int
    problems: list[Problem]
    disputes: list[int] = Factory(list)
    loose_ends: list[int] = Factory(list)
    open_disputes: list[OpenDispute] = Factory(list)
    loose: list[LooseGroup] = Factory(list)
    rulings: list[RulingMade] = Factory(list)
    dice: DiceCount = DiceCount(0, 0, 0, 0, 0)
    scope: str = ""
    receipt: str | None = None
    """For the ledger as it is now, if it is intact."""
    not_covered: int | None = None
    """How many events no receipt that was given covers, if they all matched."""
    gaps: list[int] = Factory(list)
    """The events that a salvage could not keep."""
    interventions: list[Intervention] = Factory(list)
    """Every ruling, late entry and hand change, one to a command."""
    character: str | None = None
    """The name of the character that the report is narrowed to."""
    remedies: list[Remedy] = Factory(list)
    receipts: list[ReceiptCheck] = Factory(list)
    garbled: list[str] = Factory(list)
    """What looked like part of a receipt, and could not be checked."""
    bracket: Bracket | None = None
    conflict_copies: list[str] = Factory(list)
    """The files that a sync tool seems to have left, with events that the ledger lacks."""
    seals: list[SealReport] = Factory(list)
    """For the whole ledger, however the report is narrowed."""
    only_slips: bool = field(default=False, metadata=NOT_IN_JSON)
    """Nothing is wrong but receipts that look mistyped."""
    retries: list[Retry] = Factory(list)
