"""One session in brief."""

from collections import Counter

from attrs import frozen

from ledger.events.base import PlayBase
from ledger.events.moments import CharacterDied, CharacterReborn, FateTempted
from ledger.events.party import CharacterJoined, HouseRuleSet, SheetEdited
from ledger.events.tokens import ChallengeFaced
from ledger.history import History
from ledger.state import Table
from ledger.story import hugs_its_roll
from projections.watching import day_of
from projections.wording import describe, outcome_of

_NEWS = (CharacterJoined, CharacterDied, CharacterReborn, HouseRuleSet, SheetEdited)


@frozen
class News:
    number: int
    type: str
    text: str


@frozen
class Recap:
    campaign: str
    session: int | None
    title: str
    date: str
    outcomes: dict[str, int]
    """How many rolls and challenges went each way."""
    news: list[News]
    rulings: list[News]
    """Made during the session, or later about its play. Late entries are among them."""


def recap(history: History, session: int) -> Recap:
    """Session 0 is the play before the first session, or all of a campaign that has none."""
    table = Table()
    outcomes: Counter[str] = Counter()
    played: set[int] = set()
    news, rulings, day = [], [], ""
    for entry in history.replay(table):
        event, number = entry.event, entry.number
        during = len(table.sessions) == session
        if not isinstance(event, PlayBase):
            if during or not played.isdisjoint(event.targets):
                rulings.append(News(number, event.TAG, describe(history, entry)))
            continue
        if not during:
            continue
        played.add(number)
        day = day or day_of(entry, table.sessions[-1] if session else None)
        if number in table.down:
            continue
        if entry.after and number == entry.command and not hugs_its_roll(entry):
            rulings.append(News(number, "late", f"Entered late: {describe(history, entry)}"))
        if isinstance(event, FateTempted | ChallengeFaced):
            outcomes[str(outcome_of(event))] += 1
        elif isinstance(event, _NEWS):
            news.append(News(number, event.TAG, describe(history, entry)))
    title = table.sessions[session - 1].title if session else ""
    return Recap(table.title, session or None, title, day, dict(outcomes), news, rulings)
