"""What the audit comes to, for a player. Their browser adds what it has seen as a witness."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from cli.render.lines import Line, event_line
from cli.render.receipts import MOST_INSERTED, garbled_lines
from cli.web.findings import SealCounts
from ledger.model.text import count, numbers
from ledger.proof.seals import Irregularity
from projections.auditing.receipt_checks import ReceiptCheck
from projections.auditing.report import Audit
from projections.auditing.seals import seal_remarks

POST_IT = "Post this receipt to your group's chat. With it, anyone can later show a change."
ASK = "Ask the GM what happened, and post this receipt to your group's chat."
KEEP_RECEIPTS = (
    "Tell your group, and keep your receipts: they will show whether it is mended honestly."
)
TELLING_APART = (
    "That is not yet proof of cheating. Paste it again. If it still fails, tell your group, and "
    "ask whoever posted it for their copy."
)
COPY_AGAIN = (
    "Copy it again from the chat, without typing it. If the chat has just the same, it proves "
    "nothing: tell your group, and post this receipt."
)
PASTE_ALL = 'Copy all of it from the chat again. It is one long line that starts with "moth:".'
_FAULTS = {
    "damage": "The file is damaged, or was edited by hand",
    "derived": "A part of the file that guards or sums up the play was changed",
    "rule": "There is play that the rules or the sealed dice could not have given",
}
_MISMATCHES = {
    "differs": "does not match. It is mistyped or from another copy, or play up to there changed",
    "beyond": "is for an event that this ledger does not have",
    "foreign": "is for another campaign",
    "unproven": "cannot be verified, since the ledger has been damaged",
}


class AuditVerdict(NamedTuple):
    level: Literal["sound", "warn", "bad"]
    title: str
    step: str
    concerns: list[str]
    unmatched: tuple[str, ...] = ()
    """The pasted receipts that the verdict is about. A browser may know one as its own."""
    matched: tuple[int, ...] | None = None
    """If receipts were pasted and nothing is amiss, the events of this ledger that they are for."""


def audit_verdict(audit: Audit, unreadable: bool = False) -> AuditVerdict:
    """`unreadable` says that something was pasted, with no whole receipt in it."""
    faults = list(_faults(audit))
    concerns = [*faults, *seal_remarks(audit.seals)]
    if audit.gaps:
        concerns.append(f"Lost to damage, and left out: {numbers(audit.gaps, most=6)}.")
    if faults:
        return AuditVerdict("bad", "The ledger fails its audit", KEEP_RECEIPTS, concerns)
    if audit.only_slips:
        return AuditVerdict("warn", "A receipt looks mistyped", COPY_AGAIN, concerns)
    if audit.problems:
        unmatched = tuple(each.receipt for each in audit.receipts if each.verdict in _MISMATCHES)
        return AuditVerdict("bad", "A receipt does not match", TELLING_APART, concerns, unmatched)
    if unreadable or audit.garbled:
        return AuditVerdict("warn", "A receipt could not be checked", PASTE_ALL, concerns)
    if doubt := _doubt(audit):
        return AuditVerdict("warn", doubt, ASK, concerns)
    if audit.receipts:
        own = tuple(each.number for each in audit.receipts if not each.merge)
        return AuditVerdict("sound", "Yes, your receipt matches", POST_IT, concerns, matched=own)
    return AuditVerdict("sound", "The ledger passes its audit", POST_IT, concerns)


def pasted_lines(audit: Audit) -> Iterator[Line]:
    """What the receipts that were pasted say."""
    checks = audit.receipts
    if not checks:
        yield Line("The ledger cannot be read, so no receipt was checked.", "bad")
        return
    yield Line(f"What you pasted, checked against {count(audit.events, 'event')}", "title")
    for check in checks:
        yield from _checked(check, audit.only_slips)
    if audit.not_covered:
        yield Line(f"No receipt here covers {count(audit.not_covered, 'other event')}.")
    if audit.bracket and audit.bracket.last_match:
        last, first = audit.bracket.last_match, audit.bracket.first_mismatch
        yield Line(f"If play was changed, that began after @{last}, and no later than @{first}.")
    yield from garbled_lines(audit.garbled)


def _checked(check: ReceiptCheck, only_slips: bool) -> Iterator[Line]:
    name = f"The receipt for @{check.number}, ending in {check.receipt[-4:]},"
    if check.verdict in _MISMATCHES and only_slips:
        yield Line(f"{name} does not match, but all save one or two of its characters do.", "warn")
    elif check.verdict in _MISMATCHES:
        yield Line(f"{name} {_MISMATCHES[check.verdict]}.", "bad")
    elif check.merge:
        yield Line(f"{name} matches a copy that was merged in at @{check.merge}.", "warn")
    else:
        yield Line(f"{name} matches.")
    if check.inserted:
        yield Line(
            f"The merge put {count(len(check.inserted), 'event')} before its play. That is usual "
            "after a side session, but is also how play could be backdated. Did these happen?"
        )
    for each in check.inserted[:MOST_INSERTED]:
        yield event_line(each.number, f"{each.text} [entered by {each.by}]", indent="  ")
    if len(check.inserted) > MOST_INSERTED:
        yield Line(f"  and {len(check.inserted) - MOST_INSERTED:,} more")


def _faults(audit: Audit) -> Iterator[str]:
    for kind, fault in _FAULTS.items():
        problems = [each for each in audit.problems if each.kind == kind]
        places = sorted({each.number for each in problems if each.number})
        if problems:
            yield f"{fault}, at {numbers(places, most=6)}." if places else f"{fault}."


def _doubt(audit: Audit) -> str | None:
    """The gravest of what passes the audit, and that a player should still ask about."""
    if missing := SealCounts.of(audit.seals).missing:
        return f"{count(missing, 'sealed throw')} {'is' if missing == 1 else 'are'} missing"
    whys = {each.why for seal in audit.seals for each in seal.irregular}
    if whys - {Irregularity.MERGED}:
        return "Some dice were not thrown as the seal asks"
    if audit.gaps:
        return "Some play was lost to damage"
    if any(check.inserted for check in audit.receipts):
        return "A merge put play before that of a receipt"
    return None
