"""Text for a chat, in which users' text can neither format nor mention."""

import re
from collections.abc import Iterable

from cli.render.lines import plain

LONGEST_MESSAGE = 2_000
LONGEST_ITEM = 300
LONGEST_LINE = 900
"""Escaping may double it, and it must still fit a message."""

_MARKS = re.compile(r"[\\`*_~|\[\]]|:(?=//)|^[#>-]")


def inert(text: str, longest: int = LONGEST_ITEM) -> str:
    return _escaped(clipped(plain(text), longest))


def inert_and_whole(text: str, spare: int) -> list[str]:
    """In as many pieces as it takes for each to fit a message, with room to spare."""
    escaped = _escaped(plain(text))
    if _length(escaped) + spare <= LONGEST_MESSAGE:
        return [escaped]
    middle = len(text) // 2
    gaps = (text.find(gap, middle, middle * 3 // 2) for gap in (". ", " "))
    cut = next((at + 1 for at in gaps if at > 0), middle)
    return inert_and_whole(text[:cut].strip(), spare) + inert_and_whole(text[cut:].strip(), spare)


def _escaped(text: str) -> str:
    """A zero-width space breaks @everyone and <@123>. Our own @12 mentions nobody."""
    text = _MARKS.sub(lambda mark: f"\\{mark[0]}", text)
    return re.sub(r"@(?![0-9]+\b(?!>))|<", lambda mark: f"{mark[0]}\u200b", text)


def clipped(text: str, longest: int) -> str:
    if _length(text) <= longest:
        return text
    return text.encode("utf-16-le")[: 2 * longest - 2].decode("utf-16-le", "ignore") + "…"


def packed_posts(lines: Iterable[str], spare: int = 0) -> list[str]:
    posts: list[str] = []
    for line in lines:
        if posts and _length(f"{posts[-1]}\n{line}") + spare <= LONGEST_MESSAGE:
            posts[-1] += f"\n{line}"
        elif line:
            posts.append(line)
    return posts


def receipt_line(receipt: str | None) -> str:
    return f"Receipt: `{receipt}`" if receipt else "No receipt: the ledger fails its audit."


def _length(text: str) -> int:
    """Counted in UTF-16, the stricter of the ways a chat may count."""
    return len(text.encode("utf-16-le")) // 2
