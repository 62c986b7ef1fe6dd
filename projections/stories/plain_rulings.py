"""A session's rulings for those who play. They name no author, and quote only what stands."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from attrs import frozen

from ledger.model.events import Entry, Part, Play, Ruling
from ledger.model.text import series
from ledger.play.party.events import NoteWritten
from ledger.replay.history import History
from ledger.replay.lookup import felled_by
from ledger.replay.sessions import local_time
from ledger.rulings.events import PlayCorrected, PlayDisputed, PlayUndone, PlayUpheld
from projections.auditing.interventions import Intervention
from projections.stories.chapter_notes import ChapterNote
from projections.stories.tracing import corrections_of, only_rewords
from projections.wording.names import what_it_was
from projections.wording.nouns import noun_of


@frozen
class PlainRuling:
    number: int
    date: str
    """The day on which it was recorded."""
    text: str
    reason: str = ""


@frozen
class PlainRulings:
    told: list[PlainRuling]
    rewordings: int
    undone_notes: int
    others: int
    """Those that left the story as it was, such as an undo that was taken back."""


def plain_rulings(
    history: History,
    interventions: Sequence[Intervention],
    footnotes: Mapping[int, list[ChapterNote]],
    session: int,
) -> PlainRulings:
    """`footnotes` are the whole chronicle's, since a ruling may reach back to another session."""
    footnoted = defaultdict(list)
    for chapter, notes in footnotes.items():
        for note in notes:
            elsewhere = chapter if chapter != session else 0
            footnoted[note.ruling].append(_footnote(history, note, elsewhere))
    told = {each.number: each for each in _disputes(history, interventions)}
    closing = {ruling for _, ruling in history.table.closed.values()}
    rewordings = undone_notes = others = 0
    for each in interventions:
        entry = history.entry(each.number)
        event = entry.event
        texts = [text for number in each.events for text in footnoted[number]]
        if text := " ".join(texts) or _without_a_footnote(history, entry, each.events):
            reason = event.reason if isinstance(event, Ruling) else ""
            told[each.number] = PlainRuling(each.number, each.date, text, reason)
        elif undone := _undone_by(history, entry):
            undone_notes += len(undone)
        elif only_rewords(history, entry):
            rewordings += 1
        elif isinstance(event, PlayUpheld):
            others += each.number not in closing
        elif not isinstance(event, PlayDisputed):
            others += 1
    return PlainRulings([told[n] for n in sorted(told)], rewordings, undone_notes, others)


def _footnote(history: History, note: ChapterNote, session: int) -> str:
    about = _named(history, note.at) if note.at else note.who
    where = f", in session {session}" if session else ""
    return f"{about}{where}: a ruling {note.what}."


def _without_a_footnote(history: History, entry: Entry, events: list[int]) -> str:
    """Empty unless it changed play that the story does not show."""
    event, left_out = entry.event, history.table.left_out
    if isinstance(event, Play):
        return _entered_late(history, [history.entry(number) for number in events])
    if undone := [each for each in _undone_by(history, entry) if not _is_a_note(each)]:
        return f"A ruling undid {series((_named(history, e.number) for e in undone), most=4)}."
    if isinstance(event, PlayCorrected) and event.target not in left_out:
        changing = [ruling for ruling, _, _ in corrections_of(history, event.target)]
        if entry.number in changing:
            return f"A ruling corrected {_named(history, event.target)}."
    return ""


def _entered_late(history: History, entries: list[Entry]) -> str:
    wholes = [each for each in entries if not isinstance(each.event, Part)]
    if len(wholes) == 1:
        what = _named(history, wholes[0].number)
    else:
        nouns = Counter(noun_of(each.event) for each in wholes)
        what = series(noun.counted(many) for noun, many in nouns.items())
    return f"Not recorded at the time, and added to the story afterwards: {what}."


def _undone_by(history: History, entry: Entry) -> list[Entry]:
    """What this undo still keeps out of the story."""
    if not isinstance(entry.event, PlayUndone):
        return []
    gone = [number for number in entry.event.targets if number in history.table.left_out]
    undone = [_today(history, n) for n in gone if felled_by(history, n) == entry.number]
    return [each for each in undone if not isinstance(each.event, Part)] or undone


def _disputes(history: History, interventions: Sequence[Intervention]) -> Iterator[PlainRuling]:
    """Those that were raised among these, or closed by one of them."""
    table = history.table
    here = {number for each in interventions for number in each.events}
    for target, disputes in table.disputes.items():
        is_gone = target in table.left_out
        for dispute in disputes:
            if dispute in here or (is_gone and felled_by(history, target) in here):
                yield _dispute(history, dispute, target, "undone" if is_gone else "")
    for dispute, (target, ruling) in table.closed.items():
        if dispute in here or ruling in here:
            upheld = isinstance(history.entry(ruling).event, PlayUpheld)
            yield _dispute(history, dispute, target, "upheld" if upheld else "corrected")


def _dispute(history: History, number: int, target: int, then: str) -> PlainRuling:
    entry = history.entry(number)
    standing = f"and then {then}" if then else "and that is still open"
    text = f"{_named(history, target)} was disputed, {standing}."
    # The complaint about a note may well repeat what was taken out of it.
    may_spoil = _is_a_note(history.entry(target)) and (then or target in history.table.left_out)
    reason = entry.event.reason if isinstance(entry.event, Ruling) and not may_spoil else ""
    return PlainRuling(number, local_time(entry.recorded)[:10], text[0].upper() + text[1:], reason)


def _named(history: History, number: int) -> str:
    entry = _today(history, number)
    if not isinstance(entry.event, Play):
        return "a ruling"
    return what_it_was(history, entry, quoting=number not in history.table.left_out)


def _today(history: History, number: int) -> Entry:
    return history.current(history.entry(number))


def _is_a_note(entry: Entry) -> bool:
    return isinstance(entry.event, NoteWritten)
