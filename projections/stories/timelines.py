"""A character's life-and-death timeline: one chapter to a life. Every format renders this."""

from collections.abc import Iterable
from itertools import count

from attrs import Factory, frozen

from ledger.model.commands import Name
from ledger.model.events import Entry, Play
from ledger.model.state import Table
from ledger.play.party.events import NoteWritten, cast_of
from ledger.replay.history import History
from ledger.replay.lookup import find_character
from ledger.replay.sessions import day_of
from projections.sheets import Sheet, sheets
from projections.stories.footnotes import Footnotes
from projections.stories.lives import Life, LivesBuilder, Origin


@frozen
class CampaignNote:
    number: int
    text: str
    date: str
    session: int | None
    session_title: str


@frozen
class Timeline:
    name: str
    campaign: str
    why_death_fails: str
    sheet: Sheet
    defining_moments: list[Origin]
    lives: list[Life]
    campaign_notes: list[CampaignNote] = Factory(list)


def timeline(history: History, character: Name, *, undone: bool = False) -> Timeline:
    return timelines(history, [find_character(history.table, character).number], undone)[0]


def timelines(history: History, characters: Iterable[int], undone: bool = False) -> list[Timeline]:
    biographer, table = Biographer(history, characters, undone), Table()
    for entry in history.replay(table):
        biographer.see(table, entry)
    return biographer.finish()


class Biographer:
    """Follows a replay, which may be the audit's."""

    def __init__(self, history: History, characters: Iterable[int], undone: bool = False) -> None:
        self._history = history
        self._undone = undone
        self._builders = {
            each: LivesBuilder(history, Footnotes.of(history, each)) for each in characters
        }
        self._notes: list[CampaignNote] = []
        self._table = Table()
        self._steps = count()

    def see(self, table: Table, entry: Entry) -> None:
        """`table` has just folded the entry in."""
        self._table, step = table, next(self._steps)
        event, stands = entry.event, entry.number not in table.left_out
        if not isinstance(event, Play):
            return
        if isinstance(event, NoteWritten) and event.about is None and stands:
            self._notes.append(_campaign_note(table, entry, event))
        cast = cast_of(entry)
        for number in self._builders.keys() & {*cast, *_former_cast(self._history, entry.number)}:
            builder = self._builders[number]
            builder.footnotes.see(entry, len(builder.lives), len(table.sessions))
            if (stands or self._undone) and number in cast and number in table.characters:
                builder.add(table, table.characters[number], step, entry)

    def finish(self) -> list[Timeline]:
        characters = (self._table.characters[number] for number in self._builders)
        return [self._timeline(sheet) for sheet in sheets(self._table, characters)]

    def _timeline(self, sheet: Sheet) -> Timeline:
        table, builder = self._table, self._builders[sheet.number]
        return Timeline(
            name=sheet.name,
            campaign=table.title,
            why_death_fails=table.why_death_fails,
            sheet=sheet,
            defining_moments=[builder.origin(held) for held in sheet.defining_moments],
            lives=builder.finish(table),
            campaign_notes=self._notes,
        )


def _former_cast(history: History, number: int) -> list[int]:
    """Those whose play it was before a correction."""
    if number not in history.table.corrections:
        return []
    return [
        each for version in history.versions(history.entry(number)) for each in cast_of(version)
    ]


def _campaign_note(table: Table, entry: Entry, note: NoteWritten) -> CampaignNote:
    session = table.sessions[-1] if table.sessions else None
    return CampaignNote(
        number=entry.number,
        text=note.text,
        date=day_of(entry, session),
        session=len(table.sessions) or None,
        session_title=session.title if session else "",
    )
