"""Giving a command from a terminal: ask for what is missing, show a preview, and report."""

from collections.abc import Callable
from typing import Any, TypeVar

from attrs import evolve

from cli.parsing.numbers import read_number
from cli.render.lines import Line, offered
from cli.render.results import Answer, answer_to
from cli.terminal.invocation import Invocation
from ledger.model.commands import Command, Remedy
from ledger.model.errors import ChoiceNeeded, Damage, Refusal
from ledger.play.moments.events import FateTempted
from ledger.play.party.commands import Start
from ledger.results import AlreadyStored, NeedsConfirmation, Result, Stored
from ledger.rulings.commands import Move, Redo, Undo
from ledger.rulings.events import PlayRedone
from projections.firsts import is_a_first
from projections.next_steps import next_steps

Given = TypeVar("Given", bound=Command)
SWALLOWED = "No event is named, so this takes the latest. PowerShell drops @12: write 12."


def with_shared_fields(command: Given, call: Invocation) -> Given:
    """The command with --by, --on, --after and --after-session, where they were given."""
    given: dict[str, Any] = {}
    if call.by is not None:
        given["by"] = call.by
    if call.on is not None:
        from cli.parsing.dates import read_day

        given["on"] = read_day(call.on)
    if call.after is not None:
        given["after"] = read_number(call.after)
    if call.after_session is not None:
        given["after_session"] = call.after_session
    return evolve(command, **given) if given else command


def execute(call: Invocation, command: Command, always_ask: bool = False) -> None:
    """With `always_ask` it is previewed, even if it changes nothing else."""

    def tell(result: Result) -> Answer:
        answer = answer_to(result)
        if call.console.offer is None and not result.revises:  # The prompt asks instead.
            answer.lines.extend(offered(_worth_offering(result)))
        return answer

    if isinstance(command, Start):
        with call.creating():
            answer = carry_out(call, command, tell)
    else:
        answer = carry_out(call, command, tell, always_ask)
    announce(call, answer)
    if call.unnamed and call.yes and call.console.stored and _under_powershell(call):
        call.console.say(_may_have_been_swallowed(call), error=call.json)


def _worth_offering(result: Result) -> list[Remedy]:
    """Most misses do not kill, so the way to a death is shown only with the first."""
    entry = result.entries[0]
    if isinstance(entry.event, FateTempted) and not is_a_first(result.history, entry):
        return []
    return next_steps(result.history.table, entry)


def _may_have_been_swallowed(call: Invocation) -> list[Line]:
    ruling = call.campaign.history().entry(call.console.stored[0])
    back: Command = Redo(ruling.number)
    if isinstance(ruling.event, PlayRedone):
        targets = ruling.event.targets
        back = Undo(targets[0], since=len(targets) > 1)
    warning = "No event was named, so this took the latest. PowerShell drops a bare @3: write 3."
    return [Line(warning, "warn"), *offered([Remedy("If you meant another, take it back", back)])]


def carry_out(
    call: Invocation, command: Command, tell: Callable[[Result], Answer], always_ask: bool = False
) -> Answer:
    result = _decided(call, with_shared_fields(command, call), always_ask)
    if call.dry_run:
        json, lines = tell(result)
        return Answer(json | {"stored": False}, [*lines, Line("Nothing was stored.", "dim")])
    previewed = isinstance(result, NeedsConfirmation) and not result.hides_dice
    if isinstance(result, NeedsConfirmation):
        from cli.terminal.confirming import agreed_to

        result = agreed_to(call, result, tell(result).lines)
        result = evolve(result, command=_with_word(call, result.command, agreed=True))
    stored = call.campaign.confirm(result)
    if isinstance(stored, AlreadyStored):
        json, lines = answer_to(stored)
        return Answer(json | {"stored": True}, lines)
    call.console.stored = range(stored.number, stored.history.head + 1)
    try:
        json, lines = tell(stored)
    except (Refusal, Damage) as error:
        json, lines = {"number": stored.number}, [f"Stored as @{stored.number}. But: {error}"]
    if previewed:
        from cli.terminal.confirming import once_stored

        lines = once_stored(stored, lines)
    if json.get("loose_ends") or json.get("notes"):
        lines += [
            "To go through what this left:",
            Line(f"  {call.console.to_paste('settle')}", "hint", verbatim=True),
        ]
    return Answer(json | {"stored": bool(stored.entries)}, lines)


def announce(call: Invocation, answer: Answer) -> None:
    """Show the answer. A failure to do so must not look like a failure to store."""
    try:
        call.show(*answer)
    except Refusal:
        if not call.console.stored:
            raise


def _decided(call: Invocation, command: Command, always_ask: bool) -> Stored | NeedsConfirmation:
    while True:
        try:
            if call.dry_run or always_ask:
                return call.campaign.preview(command)
            if loosening := _loosening(call, command):
                return loosening
            if call.unnamed and not call.yes and call.ask and _under_powershell(call):
                call.console.say([Line(SWALLOWED, "warn")])
                return call.campaign.preview(command)
            command = _with_word(call, command, agreed=call.yes)
            return call.campaign.execute(command, confirmed=call.yes, request=call.request)
        except ChoiceNeeded as need:
            if call.ask is None:
                raise
            from cli.terminal.asking import choose

            command = choose(call.ask, need.cause, need.remedies, several=need.fact == "using")


def _loosening(call: Invocation, command: Command) -> NeedsConfirmation | None:
    """A person is asked about any loose end that a move makes, even of the moved play."""
    if call.yes or call.request or not call.ask or not isinstance(command, Move):
        return None
    preview = call.campaign.preview(command)
    return preview if preview.change.loosened or preview.change.looser else None


def _with_word(call: Invocation, command: Command, agreed: bool) -> Command:
    """Only the prompt asks for one."""
    with_word = call.console.with_word
    return with_word(call, command, agreed) if with_word else command


def _under_powershell(call: Invocation) -> bool:
    if call.console.ask is not None:  # Our own prompt drops nothing.
        return False
    from cli.terminal.powershell import powershell

    return powershell() is not None
