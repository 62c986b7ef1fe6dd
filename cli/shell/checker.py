"""`moth checker`."""

from pathlib import Path
from typing import Annotated

from cli import files
from cli.render.checker import CHECKER_NAME, checker_bytes
from cli.render.lines import aside_lines
from cli.terminal.invocation import Invocation
from cli.terminal.options import argument

NEXT_STEP = (
    "Open it in a browser, choose a backup, and paste your receipts. Keep this file: a copy saved "
    "before any quarrel is the one to trust."
)


def checker(
    call: Invocation,
    path: Annotated[
        Path | None, argument("[PATH]", f"The file or its folder. Default: {CHECKER_NAME}.")
    ] = None,
) -> None:
    """Write the page with which a player checks a backup against receipts. It needs no ledger."""
    file = path or Path(CHECKER_NAME)
    if file.is_dir():
        file /= CHECKER_NAME
    aside = files.write(file, [checker_bytes()])
    answer = {"output": str(file), "set_aside": str(aside) if aside else None}
    call.show(answer, [f"Wrote the checker to {file}.", *aside_lines(aside), NEXT_STEP])
