"""What became of the ledger that a witness saw.

A witness holds the tip that it last saw, which no audit need have covered, and its last receipt.
Both pin the chain at one event, so both are checked as receipts are.
"""

from attrs import Factory, evolve, frozen

from ledger.proof.receipts import Receipt
from ledger.proof.seals import SealReport
from ledger.proof.verdicts import ReceiptVerdict, Verdict, judge_receipt
from ledger.proof.verification import Verification
from projections.auditing.receipt_checks import Coverage, Inserted
from projections.auditing.trail import Mark, Parting, parting, trail_of


@frozen
class Seen:
    tip: Receipt | None = None
    receipt: Receipt | None = None
    trail: tuple[Mark, ...] = ()
    lost: tuple[Receipt, ...] = ()
    """The tips over which it has raised an alarm, and which have not come back."""

    @property
    def pins(self) -> list[Receipt]:
        return [each for each in (self.receipt, self.tip) if each]


@frozen
class Breach:
    verdict: Verdict
    receipt_holds: bool


@frozen
class Testimony:
    tip: Receipt
    trail: tuple[Mark, ...]
    receipt: Receipt | None
    """For the ledger as it is now, if it passes the audit."""
    seals: list[SealReport]
    parting: Parting
    back: list[Receipt]
    """Those of the lost tips that the ledger holds again."""
    breach: Breach | None = None
    inserted: list[Inserted] = Factory(list)
    """What a merge has put before play that the witness had seen."""


def testimony(verified: Verification, held: Seen) -> Testimony | None:
    """None while the ledger is damaged, since a repair may yet restore what was seen."""
    if any(not damage.derived for damage in verified.damage):
        return None
    chain, head = verified.inspection, verified.history.head
    tip = verified.receipt(head)
    judged = {each: judge_receipt(verified, each) for each in (*held.pins, *held.lost)}
    marks = [*held.trail, *(Mark(pin.number, pin.digest) for pin in held.pins)]
    found = Testimony(
        tip=tip,
        trail=trail_of(chain, head),
        receipt=None if verified.damage or verified.forged else tip,
        seals=verified.seals.reports,
        parting=parting(chain, head, marks),
        back=[each for each in held.lost if not judged[each].contradiction],
    )
    broken = next((pin for pin in held.pins if judged[pin].contradiction), None)
    if broken:
        holds = held.receipt not in (None, broken)
        found = evolve(found, breach=Breach(judged[broken].verdict, holds))
    standing = found.back or ([] if broken else held.pins)
    if standing:
        latest = standing[-1]
        found = evolve(found, inserted=_inserted(verified, latest, judged[latest]))
    return found


def _inserted(verified: Verification, pin: Receipt, judged: ReceiptVerdict) -> list[Inserted]:
    if judged.covered:
        return Coverage(verified.history).inserted(judged.covered.events)
    # A late entry is in plain sight when it is made here, but not among all that a merge takes.
    merged = {number for number in verified.merges.events if number > pin.number}
    if not merged:
        return []
    earlier = Coverage(verified.history).inserted(frozenset(range(1, pin.number + 1)))
    return [each for each in earlier if each.number in merged]
