"""What the receipts that were pasted say of the ledger."""

from collections.abc import Iterable, Iterator

from cli.render.lines import Line, event_line
from ledger.model.text import count, numbers
from projections.auditing.receipt_checks import Bracket, ReceiptCheck
from projections.auditing.report import Audit

MOST_INSERTED = 100
TELLING_APART = (
    "To tell which: paste the receipt again from where it was posted, and ask who posted it for "
    "their copy. `moth compare` lists what each copy lacks. If it is a side session, `moth merge` "
    "takes it, and its receipts then match. If that copy only merged this one, merging again will "
    "not help: give everyone one of the two files. One event in two versions, or no copy that "
    "matches, points to a rewrite."
)
_VERDICTS = {
    "differs": "does not match",
    "beyond": "is for an event that this ledger does not have",
    "foreign": "is for another campaign",
    "unproven": "cannot be verified",
}


def receipt_lines(audit: Audit) -> Iterator[Line]:
    checks, listed = audit.receipts, set[int]()
    for check in checks:
        name = "The receipt" if len(checks) == 1 else check.receipt
        if check.verdict == "merged":
            yield from _merged(name, check, listed)
        elif check.verdict == "matches":
            later = f"It does not cover the {count(check.not_covered or 0, 'later event')}."
            reach = later if check.not_covered else "It covers every event."
            text = f"{name} matches. {reach}" if len(checks) == 1 else f"{name} matches."
            yield Line(f"  {text}", "good", 4)
        elif len(checks) > 1 or check.verdict == "unproven":
            yield Line(f"  {name} {_VERDICTS[check.verdict]}.", "bad", 4)
    if len(checks) > 1 and all(check.not_covered is not None for check in checks):
        left = (
            f"all but {count(audit.not_covered, 'event')}" if audit.not_covered else "every event"
        )
        yield Line(f"  All {len(checks):,} receipts match. Together they cover {left}.", "good", 4)
    if audit.bracket and len(checks) > 1:
        yield from _bracket(audit.bracket, checks)
    yield from garbled_lines(audit.garbled, "  ")


def garbled_lines(garbled: Iterable[str], indent: str = "") -> Iterator[Line]:
    for each in garbled:
        text = f"NOT CHECKED: {each} is not a whole receipt. Paste it again."
        yield Line(indent + text, "warn", len(indent) + 2)


def _merged(name: str, check: ReceiptCheck, listed: set[int]) -> Iterator[Line]:
    yield Line(
        f"  {name} matches only through the originals that the merge at @{check.merge} kept: it is "
        f"from another copy. It does not cover {count(check.not_covered or 0, 'event')} here.",
        "warn",
        4,
    )
    if not check.inserted:
        yield Line("    None of those stands before play that it covers.", hang=4)
        return
    verb = "stands" if len(check.inserted) == 1 else "stand"
    yield Line(
        f"    Of those, {len(check.inserted):,} now {verb} "
        "before play that it covers. That is usual after a side session, but is also how play "
        "could be backdated:",
        "warn",
        4,
    )
    if above := [each.number for each in check.inserted if each.number in listed]:
        yield Line(f"      {numbers(above)}, as above", hang=8)
    new = [each for each in check.inserted if each.number not in listed]
    for each in new[:MOST_INSERTED]:
        listed.add(each.number)
        yield event_line(each.number, f"{each.text} [entered by {each.by}]", indent="      ")
    if len(new) > MOST_INSERTED:
        more = f"      and {len(new) - MOST_INSERTED:,} more"
        yield Line(f"{more}, which --json lists", on_a_page=more)


def _bracket(bracket: Bracket, checks: list[ReceiptCheck]) -> Iterator[Line]:
    last, first = bracket.last_match, bracket.first_mismatch
    if last is None:
        text = f"The first receipt that does not match is for @{first}, and none before it "
        text += "matches this ledger's own chain."
    else:
        text = (
            f"The last receipt that matches before a mismatch is for @{last}, and the first that "
            f"does not is for @{first}. If the chain was rewritten, it was from an event after "
            f"@{last}, and no later than @{first}."
        )
    yield Line(f"  {text}", "bad", 4)
    if later := [c.number for c in checks if c.verdict == "matches" and c.number >= first]:
        text = f"The receipt for @{later[0]} matches, so any rewrite came before it was given."
        yield Line(f"  {text}", hang=4)
