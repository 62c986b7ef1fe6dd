"""What `chronicle` and `timeline` share to make a book: portraits, and a PDF's way out."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from cli import files
from cli.render.book.extra import need_extra, need_typst
from cli.render.lines import Line
from cli.terminal.invocation import Invocation, at_home
from cli.terminal.options import valued
from ledger.model.errors import Refusal
from ledger.model.state import Table

READING = "Reading the ledger"
TYPESETTING = "Typesetting the book"
PortraitsFolder = Annotated[
    Path | None,
    valued("--portraits", "FOLDER", "Pictures named after the characters, for PDF or HTML."),
]


def check_book(kind: str, path: Path | None, portraits: Path | None) -> None:
    """Refuse what is bound to fail, before the long work begins."""
    if portraits and kind not in ("pdf", "html"):
        step = "Give --output a path that ends in .pdf or .html, or leave out --portraits."
        raise Refusal("Only PDF and HTML can hold portraits.", step)
    if kind not in ("pdf", "png"):
        return
    if path:
        files.check_destination(path)
    elif sys.stdout.isatty():
        example = "book.pdf" if kind == "pdf" else "lives.png"
        step = f"Write a file: give --output {example}."
        raise Refusal(f"A terminal cannot show a {kind.upper()}.", step)
    need_typst(f"A {kind.upper()}")


def wrote(path: Path, kind: str) -> list[str]:
    binding = "A long book may end in blank pages, since binding takes pages in fours."
    return [f"Wrote {path}.", binding] if kind == "pdf" else [f"Wrote {path}."]


def portraits_in(call: Invocation, folder: Path | None, table: Table) -> Mapping[int, bytes]:
    """By character. It says which files it leaves out."""
    if folder is None:
        return {}
    need_extra("A portrait", "PIL", "Pillow")
    from cli.render.book.portraits import read_portraits

    portraits, left_out = read_portraits(at_home(folder), table)
    warnings = [Line(f"Left out {name}. {why}", "warn") for name, why in left_out.items()]
    call.console.say(warnings, error=True)
    return portraits
