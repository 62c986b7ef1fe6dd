"""The only code that writes to the terminal."""

import codecs
import errno
import io
import json
import os
import re
import stat
import sys
import textwrap
from collections.abc import Iterable
from typing import IO, Any, AnyStr, TextIO

import typer

from cli.render.as_json import as_json
from cli.render.direction import MARK
from cli.render.lines import Line, Lines, plain
from ledger.model.errors import Refusal

STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True},
    "dim": {"dim": True},
    "good": {"fg": "green"},
    "warn": {"fg": "yellow"},
    "bad": {"fg": "red"},
    "hint": {"fg": "cyan"},
    "undone": {"dim": True, "strikethrough": True},
}
_ASCII = {
    "→": "->",
    "·": "-",
    "█": "#",
    "●": "o",
    "○": ".",
    "†": "+",
    "…": "...",
    "←": "<-",
    "–": "-",
    "±": "+/-",
    MARK: "",
}


def prepare_streams() -> None:
    """On a terminal that is not UTF-8, show what it can and spell out the rest."""
    codecs.register_error("moth", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="moth")
    if sys.platform == "win32":  # The classic console prints colour codes raw until it is told.
        from colorama import just_fix_windows_console

        just_fix_windows_console()


def say(lines: Lines, error: bool = False) -> None:
    stream = sys.stderr if error else sys.stdout
    if stream is None:
        return
    width = typer.get_terminal_size().columns if stream.isatty() else 0
    colour = bool(width) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    _write(stream, (_styled(line, width, colour) + "\n" for line in lines))


def ask_terminal(question: str, _fits: object = None) -> str:
    _write(sys.stderr, [plain(question)])
    line = sys.stdin.readline()
    if not line:
        raise EOFError
    return line.strip()


def say_json(value: object, indent: bool = True) -> None:
    text = as_json(value, indent)
    if not _is_utf8(sys.stdout):
        text = re.sub("[^\x00-\x7f]+", lambda found: json.dumps(found[0])[1:-1], text)
    _write(sys.stdout, [text, "\n"])


def shows_blocks() -> bool:
    """Can a QR code be drawn?"""
    return sys.stdout is not None and _is_utf8(sys.stdout)


def say_document(text: str) -> None:
    """An export. Piped, it is the same UTF-8 that --output would write."""
    if sys.stdout.isatty():
        say(Line(line, verbatim=True) for line in text.splitlines())
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    _write(sys.stdout, [text])


def say_bytes(content: bytes) -> None:
    """A file that is not text, for a pipe."""
    _write(sys.stdout.buffer, [content])


def _styled(line: Line | str, width: int, colour: bool) -> str:
    text = plain(line)
    if isinstance(line, str):
        return text
    if line.style == "undone" and not colour:
        text = f"{text[: line.hang]}~~{text[line.hang :]}~~"
    if line.hang and width > line.hang + 20:
        indent = " " * line.hang
        text = textwrap.fill(text, width - 1, subsequent_indent=indent, break_on_hyphens=False)
    if not (colour and line.style):
        return text
    return "\n".join(
        part[: line.hang] + typer.style(part[line.hang :], **STYLES[line.style])
        for part in text.split("\n")
    )


def _write(stream: IO[AnyStr], pieces: Iterable[AnyStr]) -> None:
    try:
        for piece in pieces:  # colorama translates colours for an old console only in `write`.
            stream.write(piece)
        stream.flush()
    except OSError as error:
        unread = _reader_left(stream, error)
        # Otherwise Python would try the flush again at exit, and fail with a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if not unread and stream is not sys.stderr:
            cause = f"The output could not be written: {error.strerror}."
            raise Refusal(cause, "Free some space, or send it elsewhere.") from error


def _reader_left(stream: IO[Any], error: OSError) -> bool:
    if error.errno == errno.EINVAL:  # What Windows says of a closed pipe.
        return stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def _is_utf8(stream: TextIO) -> bool:
    return codecs.lookup(stream.encoding or "utf-8").name == "utf-8"


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    missing = error.object[error.start : error.end]
    return "".join(_ASCII.get(each, ascii(each)[1:-1]) for each in missing), error.end
