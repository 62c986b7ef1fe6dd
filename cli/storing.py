"""Running a command that stores: ask for what is missing, preview, confirm, store, report."""

from collections.abc import Callable
from typing import Any

from cli import output
from cli.desk import Desk, Report
from cli.output import Line, Lines
from cli.render.play import play_report
from cli.render.preview import change_report
from ledger.change import Change
from ledger.draft import Draft
from ledger.errors import ChoiceNeeded, Refusal

Act = Callable[[Draft], Report]

UNSEEN_DICE = Line(
    "The product will roll dice into the past. They are stored as they fall, and shown only then.",
    "warn",
)


class Unconfirmed(Exception):
    """Ends a remote command at its preview. `head` is the last event that the preview saw."""

    def __init__(self, preview: Lines, head: int) -> None:
        self.preview = list(preview)
        self.head = head


def record(desk: Desk, command: Callable[..., None], **arguments: Any) -> None:
    """Run a play command, now or as a late entry."""
    if draft := desk.console.draft:
        _stamp(desk, draft)
        if desk.after is None:
            draft.play(command, **arguments)
            return
    while True:
        try:
            store(desk, lambda draft: _play(desk, draft, command, arguments))
            return
        except ChoiceNeeded as need:
            if desk.ask is None:
                raise
            from cli.asking import choose

            arguments[need.argument] = choose(desk.ask, need)


def rule(desk: Desk, ruling: Callable[[Draft], Change], seen: int | None = None) -> None:
    store(desk, lambda draft: change_report(ruling(draft)), seen)


def store(desk: Desk, act: Act, seen: int | None = None) -> None:
    if desk.console.draft:
        _in_journal(desk, desk.console.draft, act)
    else:
        desk.announce(transact(desk, act, seen))


def transact(desk: Desk, act: Act, seen: int | None = None) -> Report:
    """No lock is held while a person reads a preview, so an agreed one is decided afresh."""
    agreed, remote = desk.yes, desk.console.remote
    while True:
        with desk.campaign.writing(desk.author, seen) as draft:
            if remote:
                remote.guard(draft)
            report, blind = _attempt(desk, draft, act)
            doubtful = bool(report.spreads or blind or (remote and remote.wary)) and not agreed
            if desk.dry_run or doubtful:
                draft.discard()
        if desk.dry_run:
            if blind:
                report = Report({"number": draft.began + 1}, [UNSEEN_DICE])
            lines = [*(report.preview or report.lines), Line("Nothing was stored.", "dim")]
            return Report(report.json | {"stored": False}, lines)
        if not doubtful:
            desk.console.stored = range(draft.began + 1, draft.head + 1)
            # Whoever has just read the preview needs only its first line again.
            lines = report.lines[:1] if agreed != desk.yes and not blind else report.lines
            return Report(report.json | {"stored": True}, lines)
        confirm(desk, [UNSEEN_DICE] if blind else report.preview or [], draft.began)
        agreed, seen = True, draft.began


def confirm(desk: Desk, preview: Lines, head: int) -> None:
    from cli.asking import agrees

    if desk.console.remote:
        raise Unconfirmed(preview, head)
    output.say(preview, error=desk.json)
    if desk.ask is None:
        raise Refusal("Nothing was stored: this needs confirming.", "Run it again with --yes.")
    if not agrees(desk.ask, "Store this?"):
        raise Refusal("Nothing was stored.", "Run it again if the table changes its mind.")


def begin_late(desk: Desk, draft: Draft) -> None:
    if desk.after is not None:
        draft.place_after(draft.history.number(desk.after, last=draft.head))


def _play(
    desk: Desk, draft: Draft, command: Callable[..., None], arguments: dict[str, Any]
) -> Report:
    begin_late(desk, draft)
    try:
        entries = draft.play(command, **arguments)
    except Refusal as refusal:
        if not draft.late or isinstance(refusal, ChoiceNeeded):
            raise
        step = f"{refusal.next_step} Or give --after another place."
        raise Refusal(f"Just after @{str(desk.after).lstrip('@')}: {refusal.cause}", step) from None
    change = draft.settle()
    return change_report(change) if change else play_report(entries, draft.history)


def _attempt(desk: Desk, draft: Draft, act: Act) -> tuple[Report, bool]:
    """Also says whether the product rolled into the past, where a preview would allow fishing."""
    _stamp(desk, draft)
    roller, thrown = draft.roller, []

    def counting(count: int) -> tuple[int, ...]:
        thrown.append(count)
        return roller(count)

    draft.roller = counting
    try:
        report = act(draft)
    finally:
        draft.roller = roller
    return report, report.preview is not None and any(thrown)


def _stamp(desk: Desk, draft: Draft) -> None:
    draft.on = desk.day
    draft.sign(desk.author)


def _in_journal(desk: Desk, draft: Draft, act: Act) -> None:
    if draft.late:
        raise Refusal(
            "A journal played with --after cannot hold rulings or late entries of its own.",
            "Take this line out, and give it as a command afterwards.",
        )
    report, blind = _attempt(desk, draft, act)
    if (report.spreads or blind) and not desk.yes:
        raise Refusal(
            "This changes other events, or rolls dice into the past, and so needs confirming.",
            "Add --yes to the line, or to `moth play`.",
        )
