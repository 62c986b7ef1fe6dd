"""`moth audit` and `moth receipt`."""

from typing import Annotated

import typer

from cli.render.audit import audit_lines
from cli.render.conflict_copies import conflict_copy_lines
from cli.render.lines import Line, offered
from cli.render.receipts import TELLING_APART
from cli.terminal import options
from cli.terminal.failures import DAMAGED, REBUILD, RECOVER
from cli.terminal.invocation import Invocation
from cli.terminal.options import flag, valued
from cli.terminal.receipts import read_pasted
from ledger.model.errors import Refusal
from ledger.model.text import count
from ledger.proof.verification import checked_receipt
from projections.auditing import audits
from projections.auditing.report import Audit

_WRONG_RECEIPT = "Check that this is the right ledger and receipt. If so, find an earlier copy."


def audit(
    call: Invocation,
    name: options.AnyName = None,
    session: options.Session = None,
    receipts: Annotated[
        list[str] | None,
        valued(
            "--receipt", "R", "A receipt, or chat with several. Repeatable. - is standard input."
        ),
    ] = None,
    strict: Annotated[
        bool, flag("--strict", "Exit 1 on open disputes, loose ends or a garbled receipt.")
    ] = False,
) -> None:
    """Check the chain, replay every event against the rules, and list all rulings.

    The checks always cover the whole ledger. NAME and --session narrow the rest of the report.
    """
    found = audits.audit(call.path, receipt=read_pasted(receipts), character=name, session=session)
    settling = call.console.to_paste("settle", *filter(None, [found.character]))
    beside = conflict_copy_lines(found.conflict_copies, call.console.to_paste)
    call.show(found, [*audit_lines(found, settling), *beside])
    if not found.intact:
        call.console.say(_failure_lines(found), error=True)
        raise typer.Exit(DAMAGED)
    if strict and (found.disputes or found.loose_ends):
        raise Refusal(
            f"Still open: {count(len(found.disputes), 'dispute')} and "
            f"{count(len(found.loose_ends), 'loose end')}.",
            "Settle them with `moth uphold`, `moth correct` or `moth undo`.",
        )
    if strict and found.garbled:
        raise Refusal(f"That is not a whole receipt: {found.garbled[0]}", "Paste it again.")


def _failure_lines(found: Audit) -> list[Line]:
    cause = f"The audit failed with {count(len(found.problems), 'problem')}."
    failed = Line(f"{cause} {found.problems[0].message}", "bad")
    remedies = [remedy for problem in found.problems for remedy in problem.remedies]
    if remedies:
        return [failed, Line("The table can undo the play that breaks a rule."), *offered(remedies)]
    if found.only_slips:
        step = "Nothing else is wrong with the ledger."
    elif all(problem.kind == "derived" for problem in found.problems):
        step = REBUILD
    elif all(problem.kind == "receipt" for problem in found.problems):
        step = TELLING_APART if found.bracket else _WRONG_RECEIPT
    else:
        step = RECOVER
    return [failed, Line(step, hang=1)]


def receipt(call: Invocation) -> None:
    """Print the line to post to the group's chat. It is given only for a ledger that passes."""
    given = checked_receipt(call.path, call.campaign.store.head())
    call.show({"receipt": str(given), "number": given.number}, [str(given)])
