"""A recap as chat messages."""

from collections.abc import Iterator

from cli.render.chat import LONGEST_LINE, inert, packed_posts, receipt_line
from ledger.model.text import count
from projections.stories.recap import Recap

_GAMES = {
    "roll": {"success": "successes", "mixed": "mixed", "miss": "misses"},
    "challenge": {"clean": "clean", "opportunity": "opportunities", "mishap": "mishaps"},
}


def messages(recap: Recap, receipt: str | None) -> list[str]:
    return packed_posts([*_lines(recap), receipt_line(receipt)])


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
    yield from (inert(note.text, LONGEST_LINE) for note in recap.notes)
    for each in recap.interventions:
        told = f" ({inert('; '.join(each.remarks))})" if each.remarks else ""
        yield f"Ruling @{each.number}, {each.date}: {inert(each.text)}{told}"
