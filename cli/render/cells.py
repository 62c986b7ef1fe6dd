"""Cells that a spreadsheet will neither run as formulas nor mangle."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

ERRORS = {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!"}
_RISKY = re.compile(f"'*(?:[=+\\-@＝＋－＠]|(?:{'|'.join(map(re.escape, sorted(ERRORS)))})$)")
_UNSEEN_EDGE = re.compile("'*[\u200b\ufeff].*|.*[\u200b\ufeff]'*")


def guarded(text: str) -> str:
    """A leading apostrophe is how spreadsheets mark text."""
    return f"'{text}" if _RISKY.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _RISKY.match(text) else text


def fenced(text: str) -> str:
    """An import trims zero-width spaces off a cell, so those that are meant go inside quotes."""
    return f"'{text}'" if not text.isascii() and _UNSEEN_EDGE.fullmatch(text) else text


def unfenced(text: str) -> str:
    return text[1:-1] if text[:1] == "'" and fenced(text[1:-1]) == text else text


def dice_cell(faces: Sequence[int]) -> str:
    """Without the brackets, 3,5 would become a decimal and 3-5 a date."""
    return f"[{', '.join(map(str, faces))}]" if faces else ""


def as_csv(header: Sequence[str], rows: Iterable[Sequence[object]], delimiter: str = ",") -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter)
    writer.writerow(header)
    writer.writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return guarded(value) if isinstance(value, str) else value
