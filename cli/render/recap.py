"""A recap as chat messages, in which users' text can neither format nor mention."""

import re
from collections.abc import Iterator

from cli.render.lines import printable
from ledger.text import count
from projections.recap import Recap

LONGEST_MESSAGE = 2_000
LONGEST_ITEM = 300
LONGEST_NOTE = 900
"""Escaping may double it, and it must still fit a message."""

_GAMES = {
    "roll": {"success": "successes", "mixed": "mixed", "miss": "misses"},
    "challenge": {"clean": "clean", "opportunity": "opportunities", "mishap": "mishaps"},
}


def messages(recap: Recap, receipt: str | None) -> list[str]:
    posts = [""]
    foot = f"Receipt: `{receipt}`" if receipt else "No receipt: the ledger fails its audit."
    for line in (*_lines(recap), foot):
        if _length(f"{posts[-1]}\n{line}") > LONGEST_MESSAGE:
            posts.append("")
        posts[-1] = f"{posts[-1]}\n{line}" if posts[-1] else line
    return posts


def inert(text: str, longest: int = LONGEST_ITEM) -> str:
    """A zero-width space breaks @everyone and <@123>. Our own @12 mentions nobody."""
    text = printable(text if len(text) <= longest else f"{text[:longest]}…")
    text = re.sub(r"[\\`*_~|\[\]]|:(?=//)", lambda mark: f"\\{mark[0]}", text)
    return re.sub(r"@(?![0-9]+\b(?!>))|<", lambda mark: f"{mark[0]}\u200b", text)


def _length(text: str) -> int:
    """Counted in UTF-16, the stricter of the ways a chat may count."""
    return len(text.encode("utf-16-le")) // 2


def _lines(recap: Recap) -> Iterator[str]:
    session = f", session {recap.session}" if recap.session else ""
    title = recap.title and f": {inert(recap.title)}"
    yield f"**{inert(recap.campaign)}{session}{title}** ({recap.date})"
    for game, plurals in _GAMES.items():
        tallies = [
            count(recap.outcomes[o], o, many) for o, many in plurals.items() if o in recap.outcomes
        ]
        if total := sum(recap.outcomes.get(outcome, 0) for outcome in plurals):
            yield f"{count(total, game)}: {', '.join(tallies)}."
    for news in recap.news:
        yield f"{'†' if news.type == 'death' else '•'} {inert(news.text)}"
    if not any(news.type == "death" for news in recap.news):
        yield "Nobody died."
    yield from (inert(note.text, LONGEST_NOTE) for note in recap.notes)
    for each in recap.interventions:
        told = f" ({inert('; '.join(each.remarks))})" if each.remarks else ""
        yield f"Ruling @{each.number}, {each.date}: {inert(each.text)}{told}"
