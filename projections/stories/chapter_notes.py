"""A chronicle's footnotes: those of each character's timeline, put in the chapters' order."""

from collections import defaultdict

from attrs import frozen

from ledger.model.events import Entry
from ledger.play.moments.events import CharacterDied
from ledger.play.party.events import cast_of
from ledger.replay.history import History
from ledger.replay.lookup import character_name, current_event
from projections.stories.footnotes import Footnote, Footnotes


@frozen
class ChapterNote:
    mark: int
    """Counted from 1 in each chronicle."""
    ruling: int
    who: str
    """Whose play it changed."""
    what: str
    """Follows "a ruling"."""
    reason: str
    at: int | None
    """The passage that it is about, or None if that is gone."""


class ChapterNotes:
    def __init__(self, history: History) -> None:
        self._history = history
        table = history.table
        gone = (current_event(history, number) for number in table.left_out)
        fatal_rolls = (each.miss for each in gone if isinstance(each, CharacterDied))
        self._ruled_on = {*table.left_out, *table.kept, *table.corrections, *fatal_rolls}
        self._moves = bool(history.moves)
        self._by_character: dict[int, Footnotes] = {}
        """Those whose joining was undone are among them."""

    def see(self, entry: Entry, session: int) -> None:
        """Any play, in story order. A move is judged by the play around it, so then all counts."""
        if self._moves or entry.number in self._ruled_on:
            for character in cast_of(entry)[:1]:
                # A chapter takes the place of a life, and its footnotes need not name it.
                self._footnotes_of(character).see(entry, life=session, session=0)

    def by_session(self, wanted: int | None, first: int) -> dict[int, list[ChapterNote]]:
        """`first` is the first chapter's session. It also takes the footnotes from before it."""
        found: dict[int, list[tuple[int, Footnote]]] = defaultdict(list)
        for character, footnotes in self._by_character.items():
            for session, own in footnotes.finish()[0].items():
                found[max(session, first)] += ((character, footnote) for footnote in own)
        notes: dict[int, list[ChapterNote]] = defaultdict(list)
        mark = 0
        for session in sorted(found) if wanted is None else [wanted]:
            for character, each in sorted(found[session], key=self._reading_order):
                mark += 1
                who = character_name(self._history, character)
                note = ChapterNote(mark, each.ruling, who, each.what, each.reason, each.at)
                notes[session].append(note)
        return notes

    def _footnotes_of(self, character: int) -> Footnotes:
        if character not in self._by_character:
            self._by_character[character] = Footnotes.of(self._history, character, in_parts=True)
        return self._by_character[character]

    def _reading_order(self, found: tuple[int, Footnote]) -> tuple[tuple[int, ...], int]:
        """Those on the chapter's heading come first."""
        footnote = found[1]
        return self._history.place(footnote.at) if footnote.at else (), footnote.ruling
