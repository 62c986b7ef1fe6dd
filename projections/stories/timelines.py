"""A character's life-and-death timeline: one chapter to a life. Every format renders this."""

from collections.abc import Iterable
from itertools import count

from attrs import Factory, define, evolve, frozen

from ledger.model.commands import Name
from ledger.model.events import Entry, Play
from ledger.model.state import Character, Moment, Table
from ledger.play.moments.events import (
    CharacterDied,
    CharacterReborn,
    DefiningMomentBrought,
    MomentNoted,
)
from ledger.play.party.events import CharacterJoined, NoteWritten, SheetEdited, cast_of
from ledger.replay.history import History
from ledger.replay.lookup import find_character
from ledger.replay.sessions import day_of
from projections.sheets import HeldDice, Sheet, sheets
from projections.stories.beats import Beat, beat_of, days_of
from projections.stories.footnotes import Footnote, Footnotes

_CHANGES_DICE = CharacterJoined | DefiningMomentBrought | SheetEdited | CharacterReborn


@frozen
class LivedMoment:
    number: int
    text: str
    outcome: str
    became: HeldDice | None = None


@frozen
class SessionLived:
    number: int
    title: str
    date: str


@frozen
class TurningPoint:
    """A rebirth that a ruling kept without its death. The life goes on."""

    number: int
    before: list[HeldDice]


@frozen
class CampaignNote:
    number: int
    text: str
    date: str
    session: int | None
    session_title: str


@frozen
class Life:
    number: int
    """Counted from the first life, those on a paper sheet included."""
    first_date: str
    last_date: str
    sessions: list[SessionLived]
    dice: int
    defining_moments: list[HeldDice]
    """Those that held dice at the end of this life."""
    events: list[Beat]
    moments: list[LivedMoment]
    death: Beat | None
    rebirth: Beat | None
    turning_points: list[TurningPoint] = Factory(list)
    footnotes: list[Footnote] = Factory(list)


@frozen
class Origin:
    """Where a Defining Moment came from: a moment of some life, or the past."""

    number: int
    text: str
    dice: int
    life: int | None
    moment: int | None
    moment_text: str | None
    kept: bool = False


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
            each: _TimelineBuilder(history, Footnotes.of(history, each)) for each in characters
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
        table, builders = self._table, self._builders
        finished = sheets(table, (table.characters[number] for number in builders))
        return [builders[sheet.number].finish(table, sheet, self._notes) for sheet in finished]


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


@define
class _TimelineBuilder:
    history: History
    footnotes: Footnotes
    lives: list[Life] = Factory(list)
    origins: dict[int, Origin] = Factory(dict)
    events: list[Beat] = Factory(list)
    turning_points: list[TurningPoint] = Factory(list)
    death: Beat | None = None
    moments: list[LivedMoment] = Factory(list)
    # The sheet as it was before a rebirth, which changes its dice and replaces its moments.
    held: list[HeldDice] = Factory(list)
    gathered: dict[int, Moment] = Factory(dict)
    deaths: int = 0

    def add(self, table: Table, character: Character, step: int, entry: Entry) -> None:
        event = entry.event
        if isinstance(event, MomentNoted):
            if self.events and self.events[-1].number == event.roll:
                self.events[-1] = evolve(self.events[-1], moment=event.text)
            return
        beat = beat_of(self.history, table, character, step, entry)
        if beat.stands and isinstance(event, CharacterDied):
            self.death = beat
        elif beat.stands and isinstance(event, CharacterReborn):
            self._be_reborn(table, character, beat, event.subject)
        else:
            self.events.append(beat)
        if isinstance(event, _CHANGES_DICE):
            self.held = [HeldDice(n, *each) for n, each in character.defining.items() if each.dice]
        self.gathered = character.moments
        self.deaths = character.deaths if character.alive else character.deaths - 1

    def finish(self, table: Table, sheet: Sheet, notes: list[CampaignNote]) -> Timeline:
        self._gather(table)
        self._close(table, None)
        origins = [self._origin(held) for held in sheet.defining_moments]
        lives = self._with_footnotes()
        return Timeline(
            sheet.name, table.title, table.why_death_fails, sheet, origins, lives, notes
        )

    def _origin(self, held: HeldDice) -> Origin:
        if promoted := self.origins.get(held.number):
            return evolve(promoted, text=held.text, dice=held.dice)
        return Origin(held.number, held.text, held.dice, life=None, moment=None, moment_text=None)

    def _be_reborn(
        self, table: Table, character: Character, beat: Beat, subject: int | None
    ) -> None:
        self._gather(table)
        if subject and (made := character.defining.get(beat.number)):
            became = HeldDice(beat.number, *made)
            self.moments = [
                evolve(m, became=became) if m.number == subject else m for m in self.moments
            ]
            self.events = [
                evolve(b, became=made.text) if b.number == subject else b for b in self.events
            ]
            self.origins[beat.number] = Origin(
                number=beat.number,
                text=made.text,
                dice=made.dice,
                life=self.deaths + 1,
                moment=subject,
                moment_text=beat.subject,
                kept=beat.kept,
            )
        if beat.kept:
            self.events.append(beat)
            self.turning_points.append(TurningPoint(beat.number, self.held))
        else:
            self._close(table, beat)

    def _gather(self, table: Table) -> None:
        gathered = self.gathered.items()
        self.moments += [
            LivedMoment(n, *moment) for n, moment in gathered if n not in table.left_out
        ]

    def _with_footnotes(self) -> list[Life]:
        footnotes, marks = self.footnotes.finish()

        def marked(beat: Beat) -> Beat:
            return evolve(beat, footnotes=marks[beat.number]) if beat.number in marks else beat

        return [
            evolve(
                life,
                events=[marked(beat) for beat in life.events],
                death=life.death and marked(life.death),
                rebirth=life.rebirth and marked(life.rebirth),
                footnotes=footnotes.get(index, []),
            )
            for index, life in enumerate(self.lives)
        ]

    def _close(self, table: Table, rebirth: Beat | None) -> None:
        born = self.lives[-1].rebirth if self.lives else None
        beats = [beat for beat in (*self.events, self.death) if beat] or [b for b in (born,) if b]
        latest_first = sorted(beats, key=lambda beat: beat.date, reverse=True)
        dates = {beat.session: beat.date for beat in latest_first if beat.session}
        first_date, last_date = days_of(beats)
        sessions = [SessionLived(n, table.sessions[n - 1].title, dates[n]) for n in sorted(dates)]
        self.lives.append(
            Life(
                number=self.deaths + 1,
                first_date=first_date,
                last_date=last_date,
                sessions=sessions,
                dice=sum(held.dice for held in self.held),
                defining_moments=self.held,
                events=self.events,
                moments=self.moments,
                death=self.death,
                rebirth=rebirth,
                turning_points=self.turning_points,
            )
        )
        self.events, self.moments, self.turning_points, self.death = [], [], [], None
