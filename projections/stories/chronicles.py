"""The party's story: a chapter to a session, with everyone's play in the order that it happened."""

from collections import defaultdict

from attrs import Factory, evolve, frozen

from ledger.model.events import Entry, Play
from ledger.model.state import Table
from ledger.play.party.events import EventLost, SessionBegan, cast_of
from ledger.replay.history import History
from ledger.replay.sessions import day_of, find_session
from projections.sheets import Sheet, sheets
from projections.stories.cast import CastMember, LivesSoFar
from projections.stories.chapter_notes import ChapterNote, ChapterNotes
from projections.stories.passages import PASSAGES, Passage, PassageKind, lost_passage

_CHANGE_A_LIFE = (PassageKind.DEATH, PassageKind.REBIRTH, PassageKind.TURN)


@frozen
class Chapter:
    session: int | None
    """None for the play before the first session."""
    title: str
    date: str
    passages: list[Passage]
    footnotes: list[ChapterNote] = Factory(list)


@frozen
class Fallen:
    """One line in the roll of the dead."""

    number: int
    name: str
    death: int
    how: str
    session: int | None


@frozen
class Chronicle:
    title: str
    why_death_fails: str
    session: int | None
    """The one that it is narrowed to. The cast and the sheets are then as that session ended."""
    cast: list[CastMember]
    steps: int
    """The length of the axis on which the cast's lives lie."""
    session_steps: list[int]
    """Where each session begins on it."""
    chapters: list[Chapter]
    dead: list[Fallen]
    sheets: list[Sheet]


def chronicle(history: History, *, session: int | str | None = None) -> Chronicle:
    wanted = None if session is None else find_session(history.table, str(session))
    chronicler, table = Chronicler(history, wanted), Table()
    for entry in history.replay(table):
        chronicler.see(table, entry)
    return chronicler.finish()


class Chronicler:
    """Follows a replay, which may be the audit's. Session 0 is the play before the first."""

    def __init__(self, history: History, session: int | None = None) -> None:
        self._history = history
        self._wanted = session
        self._notes = ChapterNotes(history)
        self._lives: dict[int, LivesSoFar] = defaultdict(LivesSoFar)
        self._chapters: list[Chapter] = []
        self._session_steps: list[int] = []
        self._step = 0
        self._table = Table()
        """The replay's own, or a copy from when the wanted session ended."""
        self._ended = False

    def see(self, table: Table, entry: Entry) -> None:
        """`table` has just folded the entry in."""
        number, event = entry.number, entry.event
        if self._ended or not isinstance(event, Play):
            return
        self._table = table
        self._notes.see(entry, len(table.sessions))
        if number in table.left_out or number in table.impossible:
            if isinstance(event, EventLost):
                self._tell(entry, lost_passage(number))
        elif isinstance(event, SessionBegan):
            self._begin_session(entry, event)
        elif type(event) in PASSAGES:
            passage = PASSAGES[type(event)](self._history, table, number, event)
            if passage and self._is_a_farewell(entry, passage):
                told = self._chapters[-1].passages
                told[-1] = evolve(told[-1], narration=passage.text)
            elif passage:
                self._tell(entry, passage)

    def finish(self) -> Chronicle:
        first = self._chapters[0].session if self._chapters else None
        table, notes = self._table, self._notes.by_session(self._wanted, first or 0)
        chapters = [
            _with_footnotes(chapter, notes[chapter.session or 0])
            for chapter in self._chapters
            if self._wanted in (None, chapter.session or 0)
        ]
        characters = list(table.characters.values())
        return Chronicle(
            title=table.title,
            why_death_fails=table.why_death_fails,
            session=self._wanted or None,
            cast=[self._lives[each.number].member(each, self._step) for each in characters],
            steps=self._step,
            session_steps=self._session_steps,
            chapters=chapters,
            dead=[
                Fallen(each.number, each.who, each.death or 0, each.text, chapter.session)
                for chapter in chapters
                for each in chapter.passages
                if each.kind is PassageKind.DEATH
            ],
            sheets=sheets(table, characters),
        )

    def _begin_session(self, entry: Entry, began: SessionBegan) -> None:
        session = len(self._table.sessions)
        if self._wanted is not None and session > self._wanted:
            self._table, self._ended = self._table.copy(), True
            return
        self._session_steps.append(self._step)
        day = day_of(entry, self._table.sessions[-1])
        opening = self._arrivals_so_far() if session == 1 else []
        self._chapters.append(Chapter(session, began.title, day, opening))

    def _arrivals_so_far(self) -> list[Passage]:
        """Before the first session, arrivals and notes alone make no prologue. They open it."""
        told = self._chapters[0].passages if self._chapters else []
        if not told or any(each.outcome for each in told):
            return []
        return self._chapters.pop().passages

    def _is_a_farewell(self, entry: Entry, passage: Passage) -> bool:
        """A note that was written with the turn just before it, such as a retirement."""
        if passage.kind is not PassageKind.NOTE or not self._chapters:
            return False
        return any(
            (last.number, last.who) == (entry.command, passage.who)
            for last in self._chapters[-1].passages[-1:]
        )

    def _tell(self, entry: Entry, passage: Passage) -> None:
        if not self._chapters:
            self._chapters.append(Chapter(None, "", day_of(entry, None), []))
        self._chapters[-1].passages.append(passage)
        if passage.kind in _CHANGE_A_LIFE:
            character = self._table.characters[cast_of(entry)[0]]
            lives = self._lives[character.number]
            if passage.kind is PassageKind.DEATH:
                lives.end(character, self._step, passage.text, passage.outcome)
            else:
                lives.follow(character, self._step)
        self._step += 1


def _with_footnotes(chapter: Chapter, footnotes: list[ChapterNote]) -> Chapter:
    if not footnotes:
        return chapter
    told = {passage.number for passage in chapter.passages}
    footnotes = [note if note.at in told else evolve(note, at=None) for note in footnotes]
    marks: dict[int | None, tuple[int, ...]] = defaultdict(tuple)
    for note in footnotes:
        marks[note.at] += (note.mark,)
    passages = [
        evolve(each, footnotes=marks[each.number]) if each.number in marks else each
        for each in chapter.passages
    ]
    return evolve(chapter, passages=passages, footnotes=footnotes)
