"""The audits before and after a seal. They read every event, so they take no lock."""

from contextlib import suppress

from attrs import evolve

from cli.render.lines import Line, refusal_lines
from cli.seats import Seat
from cli.web.form_commands import command_of
from cli.web.forms import Fields
from cli.web.site import Site
from cli.web.submissions import Declined, Done
from ledger.model.errors import Damage, Refusal
from ledger.proof.verification import checked_receipt
from ledger.sealing.commands import Seal

NO_RECEIPT = "The ledger fails its audit, so there is no receipt yet, and the seal binds nobody."


def asks_to_seal(seat: Seat, fields: Fields) -> bool:
    with suppress(Refusal):
        return seat.gm and isinstance(command_of(fields), Seal)
    return False


def audit_before_sealing(site: Site, fields: Fields) -> Declined | None:
    """Decline the form if the seal could get no receipt, without which it binds nobody."""
    try:
        with site.turn() as view:
            head = view.history.head
        checked_receipt(site.path, head)
    except (Refusal, Damage, OSError):
        cause = "The ledger fails its audit, so the dice cannot be sealed."
        step = "The audit lists every problem. Repair the ledger or go back to a backup first."
        return Declined(refusal_lines(Refusal(cause, step)), 409, fields)
    return None


def with_receipt(site: Site, done: Done, seal: int) -> Done:
    answered = site.answers.of(done.key)
    try:
        answered = answered._replace(receipt=str(checked_receipt(site.path, seal)))
    except (Refusal, Damage, OSError):
        answered = answered._replace(lines=[*answered.lines, Line(NO_RECEIPT, "bad")])
    return evolve(done, key=site.answers.keep(answered))
