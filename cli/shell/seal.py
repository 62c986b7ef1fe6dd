"""`moth seal`."""

from cli.render.lines import Line
from cli.render.results import Answer, answer_to
from cli.terminal.executing import announce, carry_out
from cli.terminal.invocation import Invocation
from ledger.proof.verification import checked_receipt
from ledger.sealing.commands import Seal


def seal(call: Invocation) -> None:
    """Seal the product's dice, so that nobody can quietly throw again.

    Each throw then follows from a secret that stays on this machine, and from a word that the
    player gives. The audit checks them all. Post the receipt that this prints.
    """
    path = call.campaign.path
    checked_receipt(path, call.campaign.store.head())  # Without one, a seal binds nobody.
    json, lines = carry_out(call, Seal(), answer_to)
    if not call.dry_run:  # A repeated request gets it too, since the first may have been lost.
        receipt = str(checked_receipt(path, call.campaign.store.head()))
        posting = Line("A seal binds once others have seen it. Post this receipt to your group:")
        json, lines = json | {"receipt": receipt}, [*lines, posting, receipt]
    announce(call, Answer(json, lines))
