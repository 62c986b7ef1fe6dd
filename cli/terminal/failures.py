"""Turning whatever goes wrong into a cause, a next step and an exit code."""

import os
from collections.abc import Callable

import typer

from cli.render.lines import refusal_lines
from cli.terminal.invocation import Invocation
from cli.terminal.misuse import misuse
from ledger.model.errors import Damage, NoLedger, Refusal

DONE, REFUSED, WRONG_USAGE, DAMAGED, INTERRUPTED = 0, 1, 2, 3, 130
REBUILD = "`moth rebuild` verifies the events, and mends this."
RECOVER = (
    "Mend it from a backup or any copy with `moth repair`. "
    "With none, `moth salvage --keep-later` copies what is sound."
)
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
        return fail(REFUSED, Refusal(refusal.cause, _ELSEWHERE))
    except Refusal as refusal:
        return fail(REFUSED, refusal)
    except Damage as damage:
        step = REBUILD if damage.derived else f"`moth audit` lists every problem. {RECOVER}"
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
