"""`moth seal`."""

from cli.render.lines import Line
from cli.render.results import Answer, answer_to
from cli.terminal.executing import announce, carry_out
from cli.terminal.invocation import Invocation
from ledger.proof.verification import checked_receipt
from ledger.sealing.commands import Seal
from ledger.sealing.events import DiceSealed

CHECKING = Line(
    "Tell the players to check that the word shown with their throw is the one that they gave.",
    hang=1,
)
POSTING = Line("A seal binds once others have seen it. Post this receipt to your group:")


def seal(call: Invocation) -> None:
    """Seal the product's dice, so that the table can check them.

    Each throw then follows from a secret that stays on this machine, and from a word that the
    player gives. The audit checks them all. Post the receipt that this prints.
    """
    path = call.campaign.path
    checked_receipt(path, call.campaign.store.head())  # Without one, a seal binds nobody.
    json, lines = carry_out(call, Seal(), answer_to)
    if call.dry_run:
        announce(call, Answer(json, lines))
    elif _stored_a_seal(call):  # A repeated request gets a receipt too: the first may be lost.
        receipt = str(checked_receipt(path, call.campaign.store.head()))
        lines = [*lines, _asking(call), CHECKING, POSTING, receipt]
        announce(call, Answer(json | {"receipt": receipt}, lines))
    else:
        announce(call, Answer(json, [*lines, _not_sealed(call)]))


def _stored_a_seal(call: Invocation) -> bool:
    """A request that was used before is answered with whatever it stored then."""
    number = None if call.request is None else call.campaign.stored_by(call.request)
    if number is None:
        return True
    entry = call.campaign.history().entry(number)
    return isinstance(entry.event, DiceSealed) and not entry.merged


def _asking(call: Invocation) -> Line:
    giving = "" if call.console.with_word else ", and give it with --word"  # The prompt asks.
    return Line(
        f"From now on, ask the player for any new word just before each throw{giving}. "
        "With a word of theirs, not even you can foresee the dice.",
        hang=1,
    )


def _not_sealed(call: Invocation) -> Line:
    earlier = call.campaign.history().table.seal
    so = f"there is no new seal: @{earlier.number} holds" if earlier else "the dice are not sealed"
    return Line(
        f"That request made no seal in this copy, so {so}. To seal, use another --request.",
        "warn",
        hang=1,
    )
