"""A chronicle's footnotes: those of each character's timeline, put in the chapters' order."""

from collections import defaultdict

from attrs import frozen

from ledger.model.events import Entry
from ledger.play.party.events import cast_of
from ledger.replay.history import History
from ledger.replay.lookup import character_name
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
        self._ruled_on = {*table.left_out, *table.kept, *table.corrections}
        self._moves = bool(history.moves)
        self._by_character = {each: Footnotes.of(history, each) for each in table.characters}

    def see(self, entry: Entry, session: int) -> None:
        """Any play, in story order. A move is judged by the play around it, so then all counts."""
        if self._moves or entry.number in self._ruled_on:
            for character in self._by_character.keys() & set(cast_of(entry)[:1]):
                self._by_character[character].see(entry, session, session=0)

    def by_session(self, wanted: int | None) -> dict[int, list[ChapterNote]]:
        found: dict[int, list[tuple[int, Footnote]]] = defaultdict(list)
        for character, footnotes in self._by_character.items():
            for session, own in footnotes.finish()[0].items():
                found[session] += ((character, footnote) for footnote in own)
        notes: dict[int, list[ChapterNote]] = defaultdict(list)
        mark = 0
        for session in sorted(found) if wanted is None else [wanted]:
            for character, each in sorted(found[session], key=self._reading_order):
                mark += 1
                who = character_name(self._history, character)
                note = ChapterNote(mark, each.ruling, who, each.what, each.reason, each.at)
                notes[session].append(note)
        return notes

    def _reading_order(self, found: tuple[int, Footnote]) -> tuple[tuple[int, ...], int]:
        """Those on the chapter's heading come first."""
        footnote = found[1]
        return self._history.place(footnote.at) if footnote.at else (), footnote.ruling
