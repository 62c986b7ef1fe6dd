"""Turning whatever goes wrong into a cause, a next step and an exit code."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import typer

from cli.parsing.pasting import pasteable
from cli.render.lines import refusal_lines
from cli.terminal.invocation import Invocation, at_home
from cli.terminal.misuse import misuse
from ledger.model.errors import Damage, NoLedger, Refusal
from ledger.storage.file_kinds import is_empty, starts_as_backup

DONE, REFUSED, WRONG_USAGE, DAMAGED, INTERRUPTED = 0, 1, 2, 3, 130
REBUILD = "`moth rebuild` verifies the events, and mends this."
RECOVER = (
    "Mend it from a backup or any copy with `moth repair`. "
    "With none, `moth salvage --keep-later` copies what is sound."
)
RESTORED = Path("restored.db")
RESTORE = f"`moth restore BACKUP --ledger {RESTORED}` makes a new ledger from a backup."
_ELSEWHERE = "Name a ledger with --ledger or $MOTH_LEDGER, or start one with `moth init`."


def guarded(call: Invocation, action: Callable[[], None]) -> int:
    def fail(code: int, refusal: Refusal) -> int:
        call.console.say(refusal_lines(refusal), error=True)
        return code

    call.console.stored = range(0)
    try:
        action()
    except typer.Exit as done:
        return done.exit_code
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        return fail(WRONG_USAGE, misuse(error, context.command_path if context else "moth"))
    except NoLedger as refusal:
        path = at_home(call.console.ledger or call.path)
        return fail(REFUSED, Refusal(refusal.cause, _way_to_a_ledger(path)))
    except Refusal as refusal:
        return fail(REFUSED, refusal)
    except Damage as damage:
        recover = f"`moth audit` lists every problem. {RECOVER} {RESTORE}"
        step = REBUILD if damage.derived else recover
        return fail(
            DAMAGED, Refusal(f"The ledger is damaged: {damage}", f"Nothing was stored. {step}")
        )
    except (KeyboardInterrupt, EOFError, typer.Abort):
        kept = "What is shown above is stored." if call.console.stored else "Nothing was stored."
        return fail(INTERRUPTED, Refusal("Stopped.", kept))
    except OSError as error:
        cause = f"{error.filename or 'A file'} cannot be used: {error.strerror or error}."
        step = "Check the path, its permissions and the space on the disk."
        return fail(REFUSED, Refusal(cause, step))
    except Exception as error:
        if os.environ.get("MOTH_DEBUG"):
            raise
        step = "Run `moth audit`. If it passes, this is a bug: MOTH_DEBUG=1 shows where."
        return fail(
            DONE if call.console.stored else REFUSED, Refusal(f"Unexpected {error!r}.", step)
        )
    return DONE


def restoring(backup: Path) -> str:
    """The command that makes a new ledger from it, on a line of its own."""
    return "\n  " + pasteable("restore", backup, ledger=RESTORED)


def _way_to_a_ledger(path: Path) -> str:
    with suppress(OSError):
        if is_empty(path):
            return "Delete it. Then put a copy there, or run `moth restore BACKUP` or `moth init`."
        if starts_as_backup(path):
            return f"Make a ledger from it:{restoring(path)}"
    return _ELSEWHERE
