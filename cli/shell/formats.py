"""Which format a document is wanted in."""

from collections.abc import Sequence
from pathlib import Path

from cli import files
from ledger.model.errors import Refusal
from ledger.model.text import series

_SPELLINGS = {"txt": "text", "markdown": "md", "htm": "html"}


def chosen_format(
    given: str | None, path: Path | None, formats: Sequence[str], without_extension: str = "text"
) -> str:
    if given is None and path is None:
        return "text"
    if given is None and path is not None:
        if path.is_file():
            files.check_destination(path)
        given = path.suffix.lstrip(".") or without_extension
    kind = _SPELLINGS.get(str(given).lower(), str(given).lower())
    if kind not in formats:
        step = f"Give --format {series(formats, 'or')}, or a path with that extension."
        raise Refusal(f'There is no format "{given}".', step)
    return kind
