from typing import Annotated

import typer

from cli import output
from cli.auditing import audit_ledger
from cli.commands import options
from cli.commands.options import flag, valued
from cli.desk import Desk
from cli.output import Line, fields_of
from cli.render.audit import audit_lines
from ledger.errors import Damage, Refusal
from ledger.storage.receipt import read_receipt
from ledger.text import count


def audit(
    desk: Desk,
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
    given = None if receipt is None else read_receipt(receipt)
    audited = audit_ledger(desk.path, given, name, session)
    found = audited.audit
    extra = {"receipt": audited.receipt, "not_covered": audited.uncovered}
    desk.show(fields_of(found) | extra, audit_lines(audited))
    if not found.intact:
        cause = f"The audit failed with {count(len(found.problems), 'problem')}."
        step = "Go back to a backup, or copy the sound part into a new ledger with `moth salvage`."
        if audited.only_the_receipt_fails:
            step = "Check that this is the right ledger and receipt. If so, find an earlier copy."
        output.say([Line(f"{cause} {found.problems[0].message}", "bad"), step], error=True)
        raise typer.Exit(3)
    if strict and (found.disputes or found.loose_ends):
        raise Refusal(
            f"Still open: {count(len(found.disputes), 'dispute')} and "
            f"{count(len(found.loose_ends), 'loose end')}.",
            "Settle them with `moth uphold`, `moth correct` or `moth undo`.",
        )


def receipt(desk: Desk) -> None:
    """Print the line to post to the group's chat. It is given only for a ledger that passes."""
    audited = audit_ledger(desk.path)
    for problem in audited.audit.problems:
        raise Damage(None, problem.message)
    desk.show({"receipt": audited.receipt, "number": audited.audit.events}, [str(audited.receipt)])
