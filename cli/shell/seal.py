"""`moth seal`."""

from cli.render.lines import Line
from cli.render.results import Answer, answer_to
from cli.terminal.executing import announce, carry_out
from cli.terminal.invocation import Invocation
from ledger.proof.verification import checked_receipt
from ledger.sealing.commands import Seal

WORDS = Line(
    "From now on, ask the player for any new word just before each throw. With a word of theirs, "
    "not even you can foresee the dice.",
    hang=1,
)


def seal(call: Invocation) -> None:
    """Seal the product's dice, so that the table can check them.

    Each throw then follows from a secret that stays on this machine, and from a word that the
    player gives. The audit checks them all. Post the receipt that this prints.
    """
    path = call.campaign.path
    checked_receipt(path, call.campaign.store.head())  # Without one, a seal binds nobody.
    json, lines = carry_out(call, Seal(), answer_to)
    if not call.dry_run:  # A repeated request gets it too, since the first may have been lost.
        receipt = str(checked_receipt(path, call.campaign.store.head()))
        posting = Line("A seal binds once others have seen it. Post this receipt to your group:")
        json, lines = json | {"receipt": receipt}, [*lines, WORDS, posting, receipt]
    announce(call, Answer(json, lines))
