"""One session in brief."""

from collections import Counter

from attrs import frozen

from ledger.events import Entry
from ledger.events.base import PlayBase
from ledger.events.moments import CharacterDied, CharacterReborn
from ledger.events.party import CharacterJoined, HouseRuleSet, SheetEdited
from ledger.replay.history import History
from ledger.replay.revisions import is_earned_moment
from ledger.replay.sessions import Calendar
from ledger.replay.state import Table
from ledger.rules.throws import outcome_of
from projections.days import day_of
from projections.wording import describe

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
    table, calendar = Table(), Calendar(history)
    outcomes: Counter[str] = Counter()
    played: set[int] = set()
    made: list[Entry] = []
    news, rulings, day = [], [], ""
    for entry in history.replay(table):
        event, number = entry.event, entry.number
        during = len(table.sessions) == session
        if not isinstance(event, PlayBase):
            made.append(entry)
            continue
        if not during:
            continue
        played.add(number)
        day = day or day_of(entry, table.sessions[-1] if session else None)
        if number in table.down:
            continue
        if entry.after and number == entry.command and not is_earned_moment(entry):
            rulings.append(News(number, "late", f"Entered late: {describe(history, entry)}"))
        if isinstance(event, _NEWS):
            news.append(News(number, event.TAG, describe(history, entry)))
        elif outcome := outcome_of(event):
            outcomes[outcome] += 1
    for entry in made:
        about = () if isinstance(entry.event, PlayBase) else entry.event.targets
        if calendar.session_of(entry) == session or not played.isdisjoint(about):
            rulings.append(News(entry.number, entry.event.TAG, describe(history, entry)))
    rulings.sort(key=lambda ruling: ruling.number)
    title = table.sessions[session - 1].title if session else ""
    return Recap(table.title, session or None, title, day, dict(outcomes), news, rulings)
