"""The timeline in the terminal."""

from collections.abc import Iterator, Sequence

from cli.render import timeline_text as say
from cli.render.chronicle_text import bracketed
from cli.render.lines import Line
from cli.render.play import OUTCOME_STYLES
from ledger.model.text import dice_count, series
from projections.stories.beats import Beat
from projections.stories.lives import Life
from projections.stories.timelines import CampaignNote, Timeline
from projections.wording.story import as_sentence

_STYLES = OUTCOME_STYLES | {"mishap": ""}


def timeline_lines(timeline: Timeline, numbers: bool) -> Iterator[Line | str]:
    yield Line(f"{timeline.name}, of {timeline.campaign}", "title")
    yield say.standing(timeline)
    if timeline.sheet.former_names:
        yield f"Formerly {series(timeline.sheet.former_names)}"
    if timeline.why_death_fails:
        yield Line(f"Why death fails: {as_sentence(timeline.why_death_fails)}", "dim", 2)
    for life in timeline.lives:
        yield ""
        marks = bracketed(say.unmarked(life))
        held = f" · {dice_count(life.dice)}" if timeline.defining_moments else ""
        yield Line(f"Life {life.number}{marks}{held} · {say.span(life)}", "title")
        yield from _life_lines(life, timeline.sheet.retired, numbers)


def note_lines(notes: Sequence[CampaignNote], numbers: bool) -> Iterator[Line | str]:
    yield Line("The campaign's notes", "title")
    for note in notes:
        number = f" (@{note.number})" if numbers else ""
        yield Line(f"  · {as_sentence(note.text)}{number}", "", 4)
        yield Line(f"      {say.when(note)}", "dim", 6)


def _life_lines(life: Life, retired: bool, numbers: bool) -> Iterator[Line | str]:
    loose, headings = say.as_played(life, numbers), say.session_headings(life, numbers)

    def lines(sign: str, beat: Beat, style: str, *details: str) -> Iterator[Line]:
        if beat.number in headings:
            yield Line(f"  {headings[beat.number]}", "title", 2)
        number = f" (@{beat.number})" if numbers else ""
        yield Line(f"  {sign} {say.headline(beat)}{number}{bracketed(beat.footnotes)}", style, 4)
        for detail in filter(None, (*details, loose.get(beat.number))):
            yield Line(f"      {detail}", "dim", 6)

    def events(beats: list[Beat]) -> Iterator[Line]:
        for beat in beats:
            if beat.routine and not numbers:
                continue
            sign, style = ("*", "good") if beat.kept else ("·", _STYLES.get(beat.outcome or "", ""))
            style = style if beat.stands else "undone"
            yield from lines(sign, beat, style, say.particulars(beat), *say.keepsakes(beat))

    yield from events(life.before_death)
    if not numbers and (routine := say.bookkeeping(life)):
        yield Line(f"  {routine}", "dim", 4)
    if death := life.death:
        yield from lines("†", death, "bad", f"{say.particulars(death)} {say.verdict(life)}")
        yield from events(life.after_death)
        if life.rebirth:
            yield from lines("→", life.rebirth, "good")
        elif not retired:
            yield Line(f"  {say.NOT_YET_REBORN}", "good", 4)
    elif not life.events:
        yield f"  {say.NO_PLAY}"
    for footnote in life.footnotes:
        yield Line(f"  [{footnote.mark}] {say.ruled(footnote, numbers)}", "dim", 6)
