"""An audit from end to end, for the terminal and the web table alike."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from ledger.commands.turn import find_character
from ledger.errors import Damage
from ledger.history import History
from ledger.storage.inspection import Inspection
from ledger.storage.receipt import Receipt, contradiction, receipt_for
from projections.audit import Audit, Problem, examine, report, unreadable
from projections.watching import find_session


class Audited(NamedTuple):
    audit: Audit
    scope: str = ""
    receipt: str | None = None
    """For the ledger as it is now, if it is intact."""
    uncovered: int | None = None
    """How many events came after the receipt that was given, if it matched."""
    only_the_receipt_fails: bool = False


def audit_ledger(
    path: Path, receipt: Receipt | None = None, name: str | None = None, session: str | None = None
) -> Audited:
    try:
        inspection = Inspection(path)
    except Damage as damage:
        return Audited(unreadable(Problem(None, str(damage))))
    with closing(inspection):
        history = History(inspection, inspection.head())
        inspection.check_file()
        findings = examine(
            history, inspection.snapshot_in_force(history), inspection.check_snapshot
        )
        table = history.table
        if not table.identity:
            inspection.report(Damage(1, "is missing: the ledger has no start."))
        mismatch = receipt and contradiction(receipt, inspection, table.identity, history.head)
        character = None if name is None else find_character(table, name)
        sitting = None if session is None else find_session(table, session)
        faults = [*inspection.faults.values(), *([mismatch] if mismatch else [])]
        audit = report(findings, faults, character.number if character else None, sitting)
        scope = [character.name if character else "", f"session {sitting}" if sitting else ""]
        return Audited(
            audit,
            ", ".join(filter(None, scope)),
            str(receipt_for(inspection, table.identity, history.head)) if audit.intact else None,
            history.head - receipt.number if receipt and not mismatch else None,
            bool(mismatch) and len(audit.problems) == 1,
        )
