"""One session in brief."""

from collections import Counter

from attrs import frozen

from ledger.model.events import Entry, Play
from ledger.model.state import Table
from ledger.play.kinds import outcome_of
from ledger.play.moments.events import CharacterDied, CharacterReborn
from ledger.play.party.events import CharacterJoined, HouseRuleSet, NoteWritten, SheetEdited
from ledger.replay.history import History
from ledger.replay.revisions import is_earned_moment
from ledger.replay.sessions import day_of
from projections.auditing.interventions import Intervention, intervenes, interventions
from projections.log import Log
from projections.stories.chapter_notes import ChapterNotes
from projections.stories.plain_rulings import PlainRulings, plain_rulings
from projections.wording.events import describe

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
    interventions: list[Intervention]
    """The same, one to a command."""
    notes: list[News]
    """The campaign's own notes, and farewells."""
    in_plain_words: PlainRulings
    """The interventions, as the table is told of them."""


def recap(history: History, session: int) -> Recap:
    """Session 0 is the play before the first session, or all of a campaign that has none."""
    table, log, footnotes = Table(), Log(history), ChapterNotes(history)
    outcomes: Counter[str] = Counter()
    played: set[int] = set()
    intervening: list[Entry] = []
    news, notes, day = [], [], ""
    for entry in history.replay(table):
        event, number = entry.event, entry.number
        if intervenes(entry):
            intervening.append(entry)
        if isinstance(event, Play):
            footnotes.see(entry, len(table.sessions))
        if not isinstance(event, Play) or len(table.sessions) != session:
            continue
        played.add(number)
        day = day or day_of(entry, table.sessions[-1] if session else None)
        if number in table.left_out:
            continue
        if isinstance(event, _NEWS):
            news.append(News(number, event.TAG, describe(history, entry)))
        elif isinstance(event, NoteWritten):
            if event.about is None or number != entry.command:
                notes.append(News(number, event.TAG, describe(history, entry)))
        elif outcome := outcome_of(event):
            outcomes[outcome] += 1

    def belongs(entry: Entry) -> bool:
        if isinstance(entry.event, Play):
            return (
                bool(entry.after) and entry.number in played and entry.number not in table.left_out
            )
        return log.calendar.session_of(entry) == session or not played.isdisjoint(
            entry.event.targets
        )

    listed = [
        entry
        for entry in sorted(filter(belongs, intervening), key=lambda entry: not entry.after)
        if not entry.after or (entry.number == entry.command and not is_earned_moment(entry))
    ]
    intervened = interventions(log, intervening, belongs)
    return Recap(
        campaign=table.title,
        session=session or None,
        title=table.sessions[session - 1].title if session else "",
        date=day,
        outcomes=dict(outcomes),
        news=news,
        rulings=[_ruling(history, entry) for entry in listed],
        interventions=intervened,
        notes=notes,
        in_plain_words=plain_rulings(history, intervened, footnotes.by_session(None, 0), session),
    )


def _ruling(history: History, entry: Entry) -> News:
    if entry.after:
        return News(entry.number, "late", f"Entered late: {describe(history, entry)}")
    return News(entry.number, entry.event.TAG, describe(history, entry))
