"""A journal's lines as commands: in the shell's grammar, or else as short lines."""

from collections.abc import Callable
from contextlib import suppress
from difflib import get_close_matches
from functools import cache, partial
from typing import Any, NamedTuple, get_type_hints

import typer

from cli.journal.questions import Answers, is_meant, must_be_meant, must_stand
from cli.journal.slips import check_for_strays, doubtful_name
from cli.listing import COMMANDS
from cli.parsing.words import JournalLine, fits_a_shell
from cli.shell import registry
from cli.short_lines.grammar import TypedCommand, understand, words_of
from cli.short_lines.guessing import meaning_of
from cli.short_lines.phrases import starts_a_name
from cli.terminal.asking import readable
from cli.terminal.executing import with_shared_fields
from cli.terminal.invocation import Invocation
from cli.terminal.misuse import misuse
from ledger.model.commands import Command
from ledger.model.errors import Refusal
from ledger.model.names import Misspelt
from ledger.model.state import Table
from ledger.play.moments.commands import Roll
from ledger.play.tokens.commands import Recover, Rest
from ledger.replay.lookup import find_character

_ALLOWED = [name for name, listing in COMMANDS.items() if listing.in_journals]


class Step(NamedTuple):
    line: JournalLine
    command: Command
    confirmed: bool
    short: TypedCommand | None = None
    """How it was read, if the shell's grammar rejects it."""
    left_out: tuple[str, ...] = ()
    """The command's fields for dice that a short line neither gives nor asks to have rolled."""


def spelled_out(line: JournalLine) -> Step | None:
    """The line in the shell's grammar, unless that rejects it."""
    if not fits_a_shell(line):
        return None
    try:
        command, confirmed = read_line(line.words)
    except Refusal:
        return None
    # `roll wren swam` fits that grammar, and is then refused.
    if isinstance(command, Roll) and command.target is None:
        return None
    return Step(line, command, confirmed)


def names_only_characters(command: Rest | Recover, table: Table) -> bool:
    """`rest all at the inn` fits the shell's grammar too, as four names."""
    is_known = readable(partial(find_character, table))
    return all(is_known(str(name)) for name in command.characters)


def short_step(line: JournalLine, table: Table, answers: Answers) -> Step:
    if line.refusal:
        raise line.refusal
    words = words_of(line.text)
    if line.words[0] == "help" and not starts_a_name(words[0], table):
        raise Refusal("A journal holds only play and rulings.", "Run `moth play --help`.")
    if slip := doubtful_name(words[0], table):
        must_be_meant(answers, slip)
    typed = meaning_of(
        words,
        table,
        partial(is_meant, answers, line),
        partial(must_be_meant, answers),
        partial(must_stand, answers, line),
    )
    if typed.command == "sheet" and line.words[0] != "sheet":
        raise Refusal("This is only a name.", "Say what they do, or start the line with #.")
    command, confirmed = read_line([typed.command, *typed.words()])
    check_for_strays(words, typed)
    left_out: tuple[str, ...] = ()
    if typed.throws and not (typed.asks_to_roll or typed.has("--word")):
        sides = ("dice", "gm_dice") if typed.command == "die" else ("dice",)
        left_out = tuple(side for side in sides if getattr(command, side) is None)
    return Step(line, command, confirmed, typed, left_out)


def respelt(step: Step, slip: Misspelt, table: Table, answers: Answers) -> Step:
    """The step with the name that was meant, if a person has said so."""
    typed = step.short or understand(words_of(step.line.text), table)
    if not typed.respell(slip.typed, slip.meant):
        raise slip
    must_be_meant(answers, slip)
    command, _ = read_line([typed.command, *typed.words()])
    return step._replace(command=command, short=typed)


def read_line(words: list[str]) -> tuple[Command, bool]:
    """The command in the shell's grammar, and whether the line confirms it."""
    name, *arguments = words
    if name not in _ALLOWED:
        raise _not_for_journals(name)
    if "--help" in arguments:
        step = "Did you mean --helper?" if name == "challenge" else "Run this line from the shell."
        raise Refusal("A journal's line cannot have --help.", step)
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
