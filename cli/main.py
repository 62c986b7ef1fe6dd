"""The `moth` command: find the subcommand, run it, and turn what goes wrong into an exit code."""

import gc
import os
import sys
from typing import NoReturn

import typer

from cli.listing import COMMANDS
from cli.parsing.pasting import unescaped
from cli.shell import registry
from cli.terminal import output
from cli.terminal.failures import DONE, guarded
from cli.terminal.invocation import Invocation

# A table is many objects and no cycles. At the default, collecting doubles its loading time.
COLLECT_EVERY = 200_000


def main() -> NoReturn:
    # All that the imports made lives until exit, so the collector need never look at it again.
    gc.freeze()
    gc.set_threshold(COLLECT_EVERY)
    output.prepare_streams()
    sys.exit(run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    call = Invocation()
    try:
        return guarded(call, lambda: _dispatch(call, unescaped(arguments)))
    finally:
        call.console.close()


def _dispatch(call: Invocation, arguments: list[str]) -> None:
    index = 0  # Of the command's name, which --ledger and --json may come before.
    while index < len(arguments) and arguments[index].partition("=")[0] in ("--ledger", "--json"):
        index += 2 if arguments[index] == "--ledger" else 1
    if arguments[index : index + 1] == ["help"]:  # As at the prompt.
        arguments, index = [*arguments[index + 1 : index + 2], "--help"], 0
    name = arguments[index] if index < len(arguments) else ""
    if name in COMMANDS and "_MOTH_COMPLETE" not in os.environ:
        registry.run(call, name, arguments[:index] + arguments[index + 1 :])
    else:
        from cli.shell.root import without_a_command

        raise typer.Exit(without_a_command(arguments) or DONE)
