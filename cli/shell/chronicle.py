"""`moth chronicle`."""

from pathlib import Path
from typing import Annotated

from cli import files
from cli.render.chronicle import FORMATS, chronicle_of
from cli.render.lines import aside_lines
from cli.shell.formats import chosen_format
from cli.terminal import output
from cli.terminal.invocation import Invocation
from cli.terminal.options import valued
from ledger.replay.sessions import find_session


def chronicle(
    call: Invocation,
    session: Annotated[
        str | None, valued("--session", "S", "Only this one: 2, last or a title.")
    ] = None,
    format_: Annotated[str | None, valued("--format", "|".join(FORMATS), "Default: text.")] = None,
    path: Annotated[
        Path | None, valued("--output", "PATH", "Write a file. Its extension gives the format.")
    ] = None,
) -> None:
    """Tell the whole party's story in order, one chapter to a session."""
    kind = chosen_format(format_, path, FORMATS)
    history = call.history()
    wanted = None if session is None else find_session(history.table, session)
    told = chronicle_of(call.path, history, past=call.at is not None, session=wanted)
    if path is not None:
        aside = files.write_text(path, told.document(kind))
        answer = {"output": str(path), "format": kind, "set_aside": aside and str(aside)}
        call.show(answer, [f"Wrote {path}.", *aside_lines(aside)])
    elif call.json or kind == "text":
        call.show(told.as_json(), told.lines())
    else:
        output.say_document(told.document(kind))
    told.footer.check()
