"""The `moth` command: find the subcommand, run it, and turn what goes wrong into an exit code."""

import gc
import os
import signal
import sys
from collections.abc import Callable
from typing import NoReturn

import typer

from cli import output, registry
from cli.desk import Desk
from cli.output import Line
from ledger.errors import Damage, Refusal

DONE, REFUSED, WRONG_USAGE, DAMAGED, INTERRUPTED = 0, 1, 2, 3, 130
# A table is many objects and no cycles. At the default, collecting doubles its loading time.
COLLECT_EVERY = 200_000


def main() -> NoReturn:
    # All that the imports made lives until exit, so the collector need never look at it again.
    gc.freeze()
    gc.set_threshold(COLLECT_EVERY)
    output.prepare_streams()
    sys.exit(run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    desk = Desk()
    try:
        return guarded(desk, lambda: _dispatch(desk, arguments))
    finally:
        desk.console.close()


def guarded(desk: Desk, action: Callable[[], None]) -> int:
    """Run one command. Whatever happens, a person gets a cause and a next step."""
    desk.console.stored = range(0)
    try:
        action()
    except typer.Exit as done:
        return done.exit_code
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        misuse = registry.misuse(error, context.command_path if context else "moth")
        return _fail(WRONG_USAGE, misuse.cause, misuse.next_step)
    except Refusal as refusal:
        return _fail(REFUSED, refusal.cause, refusal.next_step)
    except Damage as damage:
        step = damage.next_step or (
            "Nothing was stored. `moth audit` lists every problem. Go back to a backup, or copy "
            "the sound part into a new ledger with `moth salvage`."
        )
        return _fail(DAMAGED, f"The ledger is damaged: {damage}", step)
    except (KeyboardInterrupt, EOFError, typer.Abort):
        kept = "What is shown above is stored." if desk.console.stored else "Nothing was stored."
        return _fail(INTERRUPTED, "Stopped.", kept)
    except OSError as error:
        cause = f"{error.filename or 'A file'} cannot be used: {error.strerror or error}."
        return _fail(REFUSED, cause, "Check the path, its permissions and the space on the disk.")
    except Exception as error:
        if os.environ.get("MOTH_DEBUG"):
            raise
        step = "Run `moth audit`. If it passes, this is a bug: MOTH_DEBUG=1 shows where."
        return _fail(DONE if desk.console.stored else REFUSED, f"Unexpected {error!r}.", step)
    return DONE


def allow_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)


def _fail(code: int, cause: str, next_step: str) -> int:
    output.say([Line(cause, "bad"), next_step], error=True)
    return code


def _dispatch(desk: Desk, arguments: list[str]) -> None:
    index = 0
    while index < len(arguments) and arguments[index].partition("=")[0] in ("--ledger", "--json"):
        index += 2 if arguments[index] == "--ledger" else 1
    name = arguments[index] if index < len(arguments) else ""
    if name in registry.COMMANDS and "_MOTH_COMPLETE" not in os.environ:
        registry.run(desk, name, arguments[:index] + arguments[index + 1 :])
    else:
        from cli.root import root

        raise typer.Exit(root().main(arguments, "moth", standalone_mode=False) or DONE)
