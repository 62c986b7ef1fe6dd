from typing import Annotated

import typer

from cli.render.audit import audit_lines
from cli.render.command_lines import quoted
from cli.render.lines import Line, offered
from cli.terminal import options
from cli.terminal.failures import DAMAGED, REBUILD, RECOVER
from cli.terminal.invocation import Invocation
from cli.terminal.options import flag, valued
from ledger.errors import Refusal
from ledger.text import count
from ledger.verification import checked_receipt
from projections import audits

_WRONG_RECEIPT = "Check that this is the right ledger and receipt. If so, find an earlier copy."


def audit(
    call: Invocation,
    name: options.AnyName = None,
    session: options.Session = None,
    receipt: Annotated[
        str | None, valued("--receipt", "R", "Check the ledger against a receipt from the chat.")
    ] = None,
    strict: Annotated[bool, flag("--strict", "Exit 1 on open disputes or loose ends.")] = False,
) -> None:
    """Check the chain, replay every event against the rules, and list all rulings.

    The checks always cover the whole ledger. NAME and --session narrow the rest of the report.
    """
    found = audits.audit(call.path, receipt=receipt, character=name, session=session)
    settling = f"moth settle {quoted(found.character)}" if found.character else "moth settle"
    call.show(found, audit_lines(found, call.console.to_paste(settling)))
    if not found.intact:
        cause = f"The audit failed with {count(len(found.problems), 'problem')}."
        kinds = {problem.kind for problem in found.problems}
        step = (
            REBUILD if kinds == {"derived"} else _WRONG_RECEIPT if kinds == {"receipt"} else RECOVER
        )
        lines = [Line(f"{cause} {found.problems[0].message}", "bad"), Line(step)]
        if remedies := [remedy for problem in found.problems for remedy in problem.remedies]:
            lines[1:] = [
                Line("The table can undo the play that breaks a rule."),
                *offered(remedies),
            ]
        call.console.say(lines, error=True)
        raise typer.Exit(DAMAGED)
    if strict and (found.disputes or found.loose_ends):
        raise Refusal(
            f"Still open: {count(len(found.disputes), 'dispute')} and "
            f"{count(len(found.loose_ends), 'loose end')}.",
            "Settle them with `moth uphold`, `moth correct` or `moth undo`.",
        )


def receipt(call: Invocation) -> None:
    """Print the line to post to the group's chat. It is given only for a ledger that passes."""
    given = checked_receipt(call.path, call.campaign.store.head())
    call.show({"receipt": str(given), "number": given.number}, [str(given)])
