"""What became of the ledger that a witness saw.

A witness holds the tip that it last saw, which no audit need have covered, and its last receipt.
Both pin the chain at one event, so both are checked as receipts are.
"""

from attrs import Factory, frozen

from ledger.proof.receipts import Receipt
from ledger.proof.verdicts import Verdict, judge_receipt
from ledger.proof.verification import Verification
from projections.auditing.receipt_checks import Coverage, Inserted


@frozen
class Seen:
    tip: Receipt | None = None
    receipt: Receipt | None = None

    @property
    def pins(self) -> list[Receipt]:
        return [each for each in (self.receipt, self.tip) if each]


@frozen
class Breach:
    verdict: Verdict
    number: int
    """The earliest event that the witness can show to be no longer as it was."""
    receipt_holds: bool


@frozen
class Testimony:
    tip: Receipt
    receipt: Receipt | None
    """For the ledger as it is now, if it passes the audit."""
    breach: Breach | None = None
    inserted: list[Inserted] = Factory(list)
    """What a merge has put before play that the witness had seen."""


def testimony(verified: Verification, held: Seen) -> Testimony | None:
    """None while the ledger is damaged, since a repair may yet restore what was seen."""
    if any(not damage.derived for damage in verified.damage):
        return None
    history = verified.history
    tip = verified.receipt(history.head)
    receipt = None if verified.damage or verified.forged else tip
    found = {each: judge_receipt(verified, each) for each in held.pins}
    for pin, judged in found.items():
        if judged.contradiction:
            holds = held.receipt not in (None, pin)
            return Testimony(tip, receipt, Breach(judged.verdict, pin.number, holds))
    if not found:
        return Testimony(tip, receipt)
    latest = held.pins[-1]
    if covered := found[latest].covered:
        return Testimony(tip, receipt, inserted=Coverage(history).inserted(covered.events))
    # A late entry is in plain sight when it is made here, but not among all that a merge takes.
    if merged := {number for number in verified.merges.events if number > latest.number}:
        earlier = Coverage(history).inserted(frozenset(range(1, latest.number + 1)))
        return Testimony(tip, receipt, inserted=[e for e in earlier if e.number in merged])
    return Testimony(tip, receipt)
