"""The chronicle in the terminal, and the phrases that its other formats share."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from cli.render import dice_key
from cli.render.lines import Line
from ledger.model.outcomes import OUTCOME_WORDS
from ledger.model.text import count, dice_count, series
from projections.sheets import Sheet
from projections.stories.cast import CastMember
from projections.stories.chapter_notes import ChapterNote
from projections.stories.chronicles import Chapter, Chronicle, Fallen
from projections.stories.footnotes import Footnote
from projections.stories.passages import Passage, PassageKind
from projections.wording.story import as_sentence, capitalised, ordinal
from projections.wording.throws import against_the_gm

_STYLES = {PassageKind.REBIRTH: "good", PassageKind.ASIDE: "dim"}


def chapter_label(chapter: Chapter, story: Chronicle) -> str:
    if chapter.session:
        return f"Session {chapter.session}"
    return "Prologue" if story.session_steps else "The story"


def chapter_title(chapter: Chapter, story: Chronicle) -> str:
    return capitalised(chapter.title) or chapter_label(chapter, story)


def chapter_heading(chapter: Chapter, story: Chronicle) -> str:
    label = chapter_label(chapter, story)
    return f"{label}: {capitalised(chapter.title)}" if chapter.title else label


def long_date(day: str) -> str:
    played = date.fromisoformat(day)
    return f"{played.day} {played:%B %Y}"


def date_span(days: list[str]) -> str:
    ends = sorted({min(days), max(days)}) if days else []
    return " to ".join(map(long_date, ends))


def billing(member: CastMember) -> str:
    """What follows a name in the cast."""
    played = f"played by {member.player}" if member.player else ""
    return ", ".join(filter(None, (member.archetype, played)))


def faces(dice: Sequence[int]) -> str:
    return series(map(str, dice), most=len(dice)) or "no dice"


def score(passage: Passage) -> str:
    """An action's outcome and dice."""
    against = f" against {passage.target}" if passage.target else ""
    return f"{OUTCOME_WORDS[str(passage.outcome)].in_full} · {faces(passage.dice)}{against}"


def helped(passage: Passage) -> str:
    return f"With the help of {series(passage.helpers)}." if passage.helpers else ""


def lead(passage: Passage) -> str:
    """The name that opens it. A note is the narrator's, and may name its subject itself."""
    if passage.kind is not PassageKind.NOTE or not passage.who:
        return passage.who
    # By its case, since "the tower will fall" does not name Will.
    names_them = re.search(rf"(?<!\w){re.escape(passage.who)}(?!\w)", capitalised(passage.text))
    return "" if names_them else f"About {passage.who}"


def small_print(passage: Passage) -> str:
    return score(passage) if passage.outcome else ""


def death_title(passage: Passage) -> str:
    """To go before the name."""
    return f"The {ordinal(passage.death or 1)} death of"


def death_score(passage: Passage) -> str:
    return f"{faces(passage.dice)} {against_the_gm(passage.gm_dice)} {faces(passage.gm_dice)}"


def ruled(note: ChapterNote | Footnote, by: str = "") -> str:
    reason = f" “{as_sentence(note.reason)}”" if note.reason else ""
    ruling = f"A ruling by {by}" if by else "A ruling"
    return f"{ruling} {note.what}.{reason}"


def heading_marks(chapter: Chapter) -> list[int]:
    """The footnotes on play that is gone."""
    return [note.mark for note in chapter.footnotes if note.at is None]


def changed_by(marks: Sequence[object]) -> str:
    """Words to carry a heading's marks. On its date or number, they would read as a power."""
    if not marks:
        return ""
    return "Changed by a ruling" if len(marks) == 1 else "Changed by rulings"


def when_fallen(fallen: Fallen) -> str:
    return f"{ordinal(fallen.death)} death" + (
        f", session {fallen.session}" if fallen.session else ""
    )


def status(sheet: Sheet) -> str:
    if sheet.alive:
        return "retired" if sheet.retired else "alive"
    return "dead for good" if sheet.retired else "dead, awaiting rebirth"


def last_state(sheet: Sheet) -> str:
    parts = [status(sheet)]
    if sheet.deaths:
        parts.append(count(sheet.deaths, "death"))
    if sheet.defining_moments:
        parts.append(dice_count(sheet.dice))
    if sheet.tokens is not None:
        parts.append(count(sheet.tokens, "token"))
    if sheet.skills:
        parts.append(f"skilled in {series(sheet.skills)}")
    return ", ".join(parts)


def chronicle_lines(story: Chronicle) -> Iterator[Line | str]:
    yield Line(story.title, "title")
    if story.why_death_fails:
        yield Line(f"Why death fails: {as_sentence(story.why_death_fails)}", "dim", 2)
    if story.cast:
        yield from ("", Line("The cast", "title"))
    for member in story.cast:
        yield Line(f"  {', '.join(filter(None, (member.name, billing(member))))}", hang=4)
    if not story.chapters:
        yield from ("", "Nothing has happened yet.")
    for chapter in story.chapters:
        yield ""
        yield from _chapter_lines(chapter, story)
    if story.dead:
        yield from ("", Line("The roll of the dead", "title"))
    for fallen in story.dead:
        yield Line(f"  † {fallen.name} ({when_fallen(fallen)}): {fallen.how}", hang=4)
    if story.sheets:
        yield from ("", Line("The last sheets", "title"))
    for sheet in story.sheets:
        yield Line(f"  {sheet.name}: {last_state(sheet)}", hang=4)
        for held in sheet.defining_moments:
            yield Line(f"    {capitalised(held.text)} ({dice_count(held.dice)})", "dim", 6)
    if key := dice_key.chronicles_key(story):
        yield from ("", Line(dice_key.HEADING, "title"))
        yield from (Line(f"  {words}", "dim", 4) for words in key)


def _chapter_lines(chapter: Chapter, story: Chronicle) -> Iterator[Line | str]:
    yield Line(chapter_heading(chapter, story) + bracketed(heading_marks(chapter)), "title")
    yield Line(long_date(chapter.date), "dim")
    for passage in chapter.passages:
        yield from _passage_lines(passage)
    for note in chapter.footnotes:
        yield Line(f"  [{note.mark}] {note.who}: {ruled(note)}", "dim", 6)


def _passage_lines(passage: Passage) -> Iterator[Line | str]:
    marks = bracketed(passage.footnotes)
    if passage.kind is PassageKind.DEATH:
        died = f"{death_title(passage)} {passage.who}: {passage.text}"
        yield Line(f"  † {died} ({death_score(passage)}){marks}", "bad", 4)
        return
    who = f"{lead(passage)}: " if lead(passage) else ""
    told = " ".join(filter(None, (passage.text, helped(passage), passage.narration)))
    small = f" ({small_print(passage)})" if small_print(passage) else ""
    yield Line(f"  {who}{told}{small}{marks}", _STYLES.get(passage.kind, ""), 4)


def bracketed(marks: Iterable[int]) -> str:
    return "".join(f" [{mark}]" for mark in marks)
