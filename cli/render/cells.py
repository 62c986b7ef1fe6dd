"""Cells that a spreadsheet will neither run as formulas nor mangle."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_RISKY = re.compile("'*[=+\\-@＝＋－＠]")


def guarded(text: str) -> str:
    """A leading apostrophe is how spreadsheets mark text."""
    return f"'{text}" if _RISKY.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _RISKY.match(text) else text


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
