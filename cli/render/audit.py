"""The audit as a report for a player who doubts the record."""

from collections import Counter
from collections.abc import Iterator

from cli.render.lines import Line, event_line, offered
from cli.render.preview import LOOSE_END_EXPLAINED, loose_lines
from cli.render.receipts import receipt_lines
from ledger.model.text import count, numbers
from projections.auditing.interventions import Intervention
from projections.auditing.report import Audit
from projections.auditing.seals import SHOWS_LATER, missing_throws, seal_remarks, seals_verdict
from projections.wording.seals import not_in_this_ledger

MOST_PROBLEMS = 100
LIMITS = (
    "The chain does not prove who typed an event, or that entered dice were read honestly. "
    "Only a receipt shows that it was not rewritten whole or cut short."
)


def audit_lines(audit: Audit, settling: str = "") -> Iterator[Line | str]:
    """`settling` is the command that leads through the loose ends, where there is one."""
    title = f'Audit of "{audit.campaign}"' if audit.campaign else "Audit"
    yield Line(f"{title}: {count(audit.events, 'event')}", "title")
    if audit.intact and (missing := missing_throws(audit.seals)):  # A failure would come first.
        yield Line(f'  MISSING: {not_in_this_ledger(missing)}. See "Sealed dice".', "warn", 4)
    yield from integrity_lines(audit)
    if audit.seals:
        remarks = list(seal_remarks(audit.seals))
        yield Line("Sealed dice", "title")
        yield Line(
            f"  {seals_verdict(audit.seals)}", "good" if audit.intact and not remarks else "", 4
        )
        yield from (Line(f"  {remark}", "warn", 4) for remark in remarks)
        yield Line(f"  {SHOWS_LATER}", "dim", 4)
    if audit.scope:
        yield f"From here on, only: {audit.scope}."
    yield from record_lines(audit, settling)
    if audit.receipt:
        yield f"Receipt: {audit.receipt}"
    yield Line(LIMITS, "dim", 1)


def record_lines(audit: Audit, settling: str = "") -> Iterator[Line | str]:
    """What was disputed, ruled and thrown."""
    yield Line(f"Open disputes: {len(audit.disputes) or 'none'}", "title")
    for dispute in audit.open_disputes:
        yield event_line(dispute.number, dispute.text, indent="  ")
        yield from (Line(f"    {complaint}", "warn", 6) for complaint in dispute.complaints)
    yield Line(f"Loose ends: {len(audit.loose_ends) or 'none'}", "title")
    if audit.loose:
        yield LOOSE_END_EXPLAINED
    yield from loose_lines(audit.loose)
    yield from offered(audit.remedies)
    if audit.remedies and settling:
        yield "  Or go through them one at a time:"
        yield Line(f"    {settling}", "hint", verbatim=True)
    yield from _interventions(audit.interventions)
    missing = missing_throws(audit.seals)
    unseen = f", not counting {count(missing, 'missing throw')}" if missing else ""
    yield Line(f"Retries: {len(audit.retries) or 'none'}{unseen}", "title")
    yield from (event_line(retry.first, retry.text, indent="  ") for retry in audit.retries)

    dice = audit.dice
    yield Line("Dice", "title")
    yield f"  {dice.rolled:,} rolled by Deathshead, {dice.entered:,} entered by hand"
    if dice.highest_only:
        yield f"  {dice.highest_only:,} more in throws where only the highest die was written down"
    again = dice.rerolled + dice.remade
    yield f"  {again:,} re-rolled or thrown again, {dice.down:,} in play that no longer stands"


def integrity_lines(audit: Audit) -> Iterator[Line | str]:
    problems = audit.problems
    if problems:
        verdict = "NOT CHECKED" if audit.only_slips else "NOT INTACT"
        yield Line(f"{verdict}: {count(len(problems), 'problem')}", "bad")
        for problem in problems[:MOST_PROBLEMS]:
            yield Line(f"  {problem.message}", "bad", 4)
            yield from offered(problem.remedies, "    ")
        if len(problems) > MOST_PROBLEMS:
            more = f"  and {len(problems) - MOST_PROBLEMS:,} more"
            yield Line(f"{more}, which --json lists", on_a_page=more)
    else:
        yield Line(
            "  Intact: every event matches its hash, and the file still refuses edits.", "good"
        )
        yield Line("  Rules: every event was replayed, and none breaks a rule unexplained.", "good")
    if audit.gaps:
        lost = f"{numbers(audit.gaps)} could not be verified, and a salvage left a gap there"
        yield Line(f"  GAP: {lost}. No earlier receipt reaches past it.", "warn", 4)
    yield from receipt_lines(audit)


def _interventions(made: list[Intervention]) -> Iterator[Line | str]:
    yield Line(f"Rulings, late entries and hand changes: {len(made) or 'none'}", "title")
    for each in made:
        marks = ["on their own character", *each.remarks] if each.own else each.remarks
        text = f"{each.date} {each.text}{''.join(f' [{mark}]' for mark in marks)}"
        yield event_line(each.number, text, "warn" if each.own else "", indent="  ")
    on_own = Counter(each.by for each in made if each.own)
    for author, total in Counter(each.by for each in made).most_common():
        yield f"  By {author}: {total:,} ({on_own[author] or 'none'} about their own characters)."
