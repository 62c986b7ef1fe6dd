"""A recap as chat messages."""

from collections.abc import Iterator

from cli.render.chat import LONGEST_LINE, inert, packed_posts, receipt_line
from ledger.model.outcomes import OUTCOME_WORDS, ChallengeOutcome, RollOutcome
from ledger.model.text import count
from ledger.play.moments.events import CharacterDied
from projections.stories.recap import Recap

_TALLIED: dict[str, tuple[str, ...]] = {
    "roll": tuple(RollOutcome),
    "challenge": (ChallengeOutcome.CLEAN, ChallengeOutcome.OPPORTUNITY, ChallengeOutcome.MISHAP),
}


def messages(recap: Recap, receipt: str | None) -> list[str]:
    return packed_posts([*_lines(recap), receipt_line(receipt)])


def _lines(recap: Recap) -> Iterator[str]:
    session = f", session {recap.session}" if recap.session else ""
    title = f": {inert(recap.title)}" if recap.title else ""
    yield f"**{inert(recap.campaign)}{session}{title}** ({recap.date})"
    for noun, outcomes in _TALLIED.items():
        seen = {each: recap.outcomes[each] for each in outcomes if each in recap.outcomes}
        if seen:
            tallies = (count(times, each, OUTCOME_WORDS[each].many) for each, times in seen.items())
            yield f"{count(sum(seen.values()), noun)}: {', '.join(tallies)}."
    for news in recap.news:
        yield f"{'†' if news.type == CharacterDied.TAG else '•'} {inert(news.text)}"
    if not any(news.type == CharacterDied.TAG for news in recap.news):
        yield "Nobody died."
    yield from (inert(note.text, LONGEST_LINE) for note in recap.notes)
    for each in recap.interventions:
        told = f" ({inert('; '.join(each.remarks))})" if each.remarks else ""
        yield f"Ruling @{each.number}, {each.date}: {inert(each.text)}{told}"
