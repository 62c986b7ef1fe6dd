"""`moth chronicle`."""

from pathlib import Path
from typing import Annotated

from cli import files
from cli.render.book.pdf import chronicle_pdf
from cli.render.book.png import chronicle_png
from cli.render.chronicle import FORMATS, chronicle_of
from cli.render.lines import aside_lines
from cli.shell.books import READING, TYPESETTING, PortraitsFolder, check_book, portraits_in, wrote
from cli.shell.formats import chosen_format
from cli.terminal import output
from cli.terminal.invocation import Invocation
from cli.terminal.options import valued
from cli.terminal.progress import counting, while_waiting
from ledger.replay.lookup import nobody_joined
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
    folder: PortraitsFolder = None,
) -> None:
    """Tell the whole party's story: as text, a book in PDF, or a picture.

    It has one chapter to a session. PNG and SVG give the picture of everyone's lives.
    """
    kind = chosen_format(format_, path, FORMATS)
    check_book(kind, path, folder)
    history = call.history()
    wanted = None if session is None else find_session(history.table, session)
    portraits = portraits_in(call, folder, history.table)
    with counting(history.head, READING) as advance:
        told = chronicle_of(call.path, history, call.at is not None, wanted, advance)
    if kind in ("svg", "png") and not told.story.cast:
        raise nobody_joined("Nobody has joined, so there is no life to draw.")

    def content() -> bytes:
        if kind == "pdf":
            return while_waiting(lambda: chronicle_pdf(told, portraits), TYPESETTING)
        if kind == "png":
            return chronicle_png(told)
        return told.document(kind, portraits).encode()

    if path is not None:
        aside = files.write(path, [content()])
        answer = {"output": str(path), "format": kind, "set_aside": aside and str(aside)}
        call.show(answer, [*wrote(path, kind), *aside_lines(aside)])
    elif call.json or kind == "text":
        call.show(told.as_json(), told.lines())
    elif kind in ("pdf", "png"):
        output.say_bytes(content())
    else:
        output.say_document(told.document(kind, portraits))
    told.footer.check()
