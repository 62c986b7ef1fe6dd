"""A journal's lines as commands."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from itertools import chain, groupby, pairwise
from typing import Any, NamedTuple, get_type_hints

import typer

from cli.journal.passes import Passes
from cli.listing import COMMANDS
from cli.parsing.words import JournalLine
from cli.shell import registry
from cli.terminal.batch import PlayFile
from cli.terminal.executing import with_shared_fields
from cli.terminal.invocation import Invocation
from cli.terminal.misuse import misuse
from cli.terminal.repeats import Gist, Repeat, changed, gists
from ledger.facade import Draft, fixed_place
from ledger.model.commands import Command
from ledger.model.errors import Refusal
from ledger.model.events import Entry

_ALLOWED = [name for name, listing in COMMANDS.items() if listing.in_journals]


class LineCommand(NamedTuple):
    line: int
    command: Command
    confirmed: bool


class _LateRun(NamedTuple):
    """What consecutive late lines must share, to be entered and judged together."""

    place: tuple[object, object]
    confirmed: bool


def journal_file(name: str, lines: list[JournalLine]) -> PlayFile:
    if not lines:
        raise Refusal(f"{name} holds no commands.", "Write one to a line, as you would type them.")

    _step(name, lines[0])  # Before the ledger is looked for, since a slip may hide an `init`.
    passes = Passes(name)

    def run(draft: Draft, repeat: Repeat | None, only_new: bool) -> int:
        if repeat:
            repeat.check(name, "command", only_new)
        skipped = repeat.taken if repeat else 0
        with passes.one(lines[skipped:], draft) as new_lines:
            _play_all(draft, name, (_step(name, line) for line in new_lines))
        if only_new and not skipped and _replays(draft):
            raise changed(name, "command")
        return len(lines) - skipped

    return PlayFile(
        name,
        unit="command",
        contents=lambda: (line.words for line in lines),
        run=run,
        creates=lines[0].words[0] == "init",
    )


def _step(name: str, line: JournalLine) -> LineCommand:
    try:
        return LineCommand(line.number, *read_line(line.words))
    except Refusal as refusal:
        raise refusal.at(f"{name}, line {line.number}") from None


def _play_all(draft: Draft, name: str, steps: Iterable[LineCommand]) -> None:
    for late_run, together in groupby(steps, _late_run_of):
        if late_run:
            _play_late_run(draft, name, together)
        else:
            for step in together:
                _play(draft, name, step)


def _play(draft: Draft, name: str, step: LineCommand) -> list[Entry]:
    draft.throws.begin(f"line {step.line}")
    try:
        entries = draft.execute(step.command, confirmed=step.confirmed)
        _must_be_confirmed(draft)
    except Refusal as refusal:
        raise refusal.at(f"{name}, line {step.line}") from None
    return entries


def _late_run_of(step: LineCommand) -> _LateRun | None:
    """None for a line that stands alone."""
    place = fixed_place(step.command)
    return _LateRun(place, step.confirmed) if place else None


def _play_late_run(draft: Draft, name: str, steps: Iterator[LineCommand]) -> None:
    """The story after their place is replayed once for them all, and not once for each."""
    first = last = next(steps)
    try:
        draft.begin_late_run(first.command)
    except Refusal as refusal:
        raise refusal.at(f"{name}, line {first.line}") from None
    line_of: dict[int, int] = {}
    for step in chain([first], steps):
        line_of |= {entry.number: step.line for entry in _play(draft, name, step)}
        last = step
    lines = f"line {first.line}" if first is last else f"lines {first.line} to {last.line}"

    def where(event: int | None) -> str:
        return f"{name}, line {line_of[event]}" if event in line_of else f"{name}, {lines}"

    try:
        draft.end_late_run(first.confirmed)
        if first is last:
            _must_be_confirmed(draft)
    except Refusal as refusal:
        raise refusal.at(where(_unanswered_death(draft))) from None
    if draft.unconfirmed:
        if draft.rolled_into_past in line_of:
            cause = "This rolls dice into the past, and so needs confirming."
        else:
            cause = "Together these change other events, and so need confirming."
        next_step = f"Add --yes to `moth play`, or to each of {lines}."
        raise Refusal(cause, next_step).at(where(draft.rolled_into_past))


def _unanswered_death(draft: Draft) -> int | None:
    """The death that leaves someone acting while dead, if that is what is wrong."""
    return next((each.concerning for each in draft.table.impossible.values()), None)


def _must_be_confirmed(draft: Draft) -> None:
    if draft.unconfirmed:
        raise Refusal(
            "This changes other events, or rolls dice into the past, and so needs confirming.",
            "Add --yes to the line, or to `moth play`.",
        )


def _replays(draft: Draft) -> bool:
    """Does it repeat stored play? A journal whose first lines were edited has a new fingerprint."""

    def pairs(entries: Iterable[Entry]) -> set[tuple[Gist, Gist]]:
        # Dice that the product rolls differ each time.
        return set(pairwise(gist._replace(faces=()) for _, gist in gists(entries) if gist.telling))

    stored = draft.pending.entries(0, draft.before.head)
    return not pairs(draft.pending.added).isdisjoint(pairs(stored))


def read_line(words: list[str]) -> tuple[Command, bool]:
    """The command, and whether the line confirms it."""
    name, *arguments = words
    if name not in _ALLOWED or "--help" in arguments:
        raise _not_for_journals(name)
    try:
        given = _parser(name)(arguments)
        shared = {key: given.pop(key) for key in COMMANDS[name].shared if key in given}
        if any(map(shared.get, ("ledger", "dry_run", "request"))):
            raise typer.BadParameter("--ledger, --dry-run and --request belong on `moth play`.")
        command = registry.function(name)(**given)
    except typer.TyperException as error:
        raise misuse(error, f"moth {name}") from None
    if not isinstance(command, Command):
        raise Refusal("In a journal, `rule` sets a house rule.", "Give its name and its value.")
    call = Invocation(**shared)
    return with_shared_fields(command, call), call.yes


@cache
def _parser(name: str) -> Callable[[list[str]], dict[str, Any]]:
    """Typer's own parser, without the context that would be two thirds of a journal's time."""
    command = registry.command(name)
    context = typer.Context(command, info_name=f"moth {name}")
    parser = command.make_parser(context)
    required = {each.name for each in command.params if each.required}
    hints = get_type_hints(registry.function(name))
    counts = {key for key, hint in hints.items() if hint in (int, int | None)}

    def parse(arguments: list[str]) -> dict[str, Any]:
        parsed, extra, _ = parser.parse_args(list(arguments))
        given = {key: value for key, value in parsed.items() if value not in (None, ())}
        with suppress(ValueError):
            if not extra and required <= given.keys():
                return given | {key: int(given[key]) for key in counts & given.keys()}
        # The line is wrong, and a context raises the same error as in the shell.
        return dict(command.make_context(f"moth {name}", arguments).params)

    return parse


def _not_for_journals(name: str) -> Refusal:
    if name in COMMANDS:
        return Refusal("A journal holds only play and rulings.", "Run this line from the shell.")
    near = get_close_matches(name[:40], _ALLOWED, n=1)
    step = f"Did you mean `{near[0]}`?" if near else "To make the line a comment, start it with #."
    return Refusal(f'There is no command "{name[:40]}".', step)
