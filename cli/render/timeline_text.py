"""The timeline in the terminal, and the phrases that its other formats share."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from cli.render.lines import Line
from cli.render.play import OUTCOME_STYLES
from ledger.model.dice import DiceSource
from ledger.model.outcomes import DEATH_WORDS, OUTCOME_WORDS
from ledger.model.text import count, dice_count, series
from ledger.play.moments.events import CharacterDied, FateTempted
from ledger.play.party.events import SheetEdited
from ledger.play.tokens.events import ChallengeFaced, PartyRested, TokensRecovered
from projections.stories.beats import Beat
from projections.stories.footnotes import Footnote
from projections.stories.timelines import CampaignNote, Life, Timeline

_ROUTINE = {
    PartyRested.TAG: ("rest", "rests"),
    TokensRecovered.TAG: ("recovery of tokens", "recoveries of tokens"),
    SheetEdited.TAG: ("hand adjustment", "hand adjustments"),
}
_PAPER = ("line from a paper sheet", "lines from a paper sheet")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_STYLES = OUTCOME_STYLES | {"mishap": ""}


def standing(timeline: Timeline) -> str:
    """Who the character is today, in one line."""
    sheet = timeline.sheet
    parts = [sheet.archetype] if sheet.archetype else []
    if sheet.player:
        parts.append(f"played by {sheet.player}")
    if sheet.retired:
        parts.append("retired")
    if not sheet.alive:
        parts.append("dead, awaiting rebirth")
    if sheet.defining_moments:
        parts.append(count(sheet.deaths, "death") if sheet.deaths else "no death yet")
        parts.append(dice_count(sheet.dice))
    if sheet.tokens is not None:
        parts.append(count(sheet.tokens, "token"))
        if sheet.skills:
            parts.append(f"skilled in {series(sheet.skills)}")
    line = " · ".join(parts)
    return line[:1].upper() + line[1:]


def span(life: Life) -> str:
    """When a life was lived, and with how many dice."""
    first, last = life.first_date, life.last_date
    parts = [first if first == last else f"{first} to {last}"]
    if len(life.sessions) > 3:
        parts.append(f"sessions {life.sessions[0].number} to {life.sessions[-1].number}")
    else:
        parts += [_titled(f"session {s.number}", s.title) for s in life.sessions]
    return " · ".join(parts)


def throw(faces: tuple[int, ...], source: str | None, thrown: int | None) -> str:
    if source == DiceSource.HIGHEST:
        return f"highest {faces[0]} of {thrown}"
    return " ".join(map(str, faces)) or "no dice"


def when(note: CampaignNote) -> str:
    session = f" · session {note.session}" if note.session else ""
    return _titled(note.date + session, note.session_title)


def outcome_word(outcome: str) -> str:
    return OUTCOME_WORDS[outcome].in_full


def score(beat: Beat) -> str:
    dice = throw(beat.dice, beat.dice_source, beat.dice_count)
    return dice if beat.target is None else f"{dice} against {beat.target}"


def drawn_on(beat: Beat) -> str:
    drawn = series((f"“{text}”" for text in beat.using), most=4)
    return f"drawing on {drawn}" if drawn else "unaided"


def first_said(life: Life) -> set[int]:
    """The rolls that are the first of their life to draw on just those Defining Moments."""
    rolls = [beat for beat in life.events if beat.type == FateTempted.TAG and beat.stands]
    firsts = {beat.using: beat.number for beat in reversed(rolls)}
    return {*firsts.values(), *(beat.number for beat in rolls if not beat.using)}


def as_played(life: Life) -> dict[int, str]:
    """By event. The same reason is given only once in a life."""
    beats = [beat for beat in (*life.events, life.death, life.rebirth) if beat and beat.as_played]
    firsts = {beat.as_played: beat.number for beat in reversed(beats)}
    brief = {beat.number: "Stands as played." for beat in beats}
    return brief | {number: words for words, number in firsts.items()}


def bookkeeping(life: Life) -> str:
    kinds = Counter(_ROUTINE.get(b.type, _PAPER) for b in life.events if b.routine)
    return series(count(many, *kind) for kind, many in kinds.items())


def unmarked(life: Life) -> list[int]:
    """The footnotes on play that is gone, whose marks go on the life's heading."""
    return [footnote.mark for footnote in life.footnotes if footnote.at is None]


def raised(marks: Iterable[int]) -> str:
    return " ".join(map(str, marks)).translate(_RAISED)


def ruled(footnote: Footnote) -> str:
    reason = f" “{footnote.reason}”" if footnote.reason else ""
    return f"By a ruling, {footnote.by} {footnote.what}.{reason}"


def terms(beat: Beat) -> str:
    """What a roll or challenge was made with, apart from its dice."""
    if beat.type == FateTempted.TAG:
        return f"against {beat.target}, {drawn_on(beat)}"
    if beat.type != ChallengeFaced.TAG:
        return ""
    parts = [f"for {count(beat.cost or 0, 'token')}"]
    if beat.skill:
        parts.append(f"with {beat.skill}")
    if beat.no_gear:
        parts.append("without gear")
    if beat.helpers:
        parts.append(f"helped by {series(beat.helpers)}")
    return ", ".join(parts)


def particulars(beat: Beat) -> str:
    dice = throw(beat.dice, beat.dice_source, beat.dice_count)
    if beat.type == CharacterDied.TAG:
        gm = throw(beat.gm_dice, beat.gm_dice_source, beat.gm_dice_count)
        threw = f"Threw {dice} against the GM's {gm}."
        return f"A death by story. {threw}" if beat.story else threw
    if not beat.outcome:
        return ""
    return f"{outcome_word(beat.outcome).capitalize()}: {dice} {terms(beat)}."


def verdict(death: Beat) -> str:
    return DEATH_WORDS[str(death.outcome)].in_a_story


def keepsakes(beat: Beat) -> list[str]:
    """What is left of a beat: its narration, its moment, and what that became."""
    notes = [
        beat.result,
        f"Noted as “{beat.moment}”." if beat.moment and beat.moment != beat.text else "",
        f"This became the Defining Moment “{beat.became}”." if beat.became else "",
        beat.down[:1].upper() + beat.down[1:],
    ]
    return list(filter(None, notes))


def timeline_lines(timeline: Timeline) -> Iterator[Line | str]:
    yield Line(f"{timeline.name}, of {timeline.campaign}", "title")
    yield standing(timeline)
    if timeline.sheet.former_names:
        yield f"Formerly {series(timeline.sheet.former_names)}"
    if timeline.why_death_fails:
        yield Line(f"Why death fails: {timeline.why_death_fails}", "dim", 2)
    for life in timeline.lives:
        yield ""
        held = f" · {dice_count(life.dice)}" if timeline.defining_moments else ""
        yield Line(f"Life {life.number}{_marks(unmarked(life))}{held} · {span(life)}", "title")
        yield from _life_lines(life)


def note_lines(notes: Sequence[CampaignNote]) -> Iterator[Line | str]:
    yield Line("The campaign's notes", "title")
    for note in notes:
        yield Line(f"  · {note.text} (@{note.number})", "", 4)
        yield Line(f"      {when(note)}", "dim", 6)


def _life_lines(life: Life) -> Iterator[Line | str]:
    loose = as_played(life)

    def lines(sign: str, beat: Beat, style: str, *details: str) -> Iterator[Line]:
        yield Line(f"  {sign} {beat.told} (@{beat.number}){_marks(beat.footnotes)}", style, 4)
        for detail in filter(None, (*details, loose.get(beat.number))):
            yield Line(f"      {detail}", "dim", 6)

    for beat in life.events:
        sign, style = ("*", "good") if beat.kept else ("·", _STYLES.get(beat.outcome or "", ""))
        style = style if beat.stands else "undone"
        yield from lines(sign, beat, style, particulars(beat), *keepsakes(beat))
    if life.death:
        yield from lines("†", life.death, "bad", f"{particulars(life.death)} {verdict(life.death)}")
        if life.rebirth:
            yield from lines("→", life.rebirth, "good")
        else:
            yield Line("  Not yet reborn.", "good", 4)
    elif not life.events:
        yield "  Nothing has happened in this life yet."
    for footnote in life.footnotes:
        yield Line(f"  [{footnote.mark}] {ruled(footnote)}", "dim", 6)


def _marks(marks: Iterable[int]) -> str:
    return "".join(f" [{mark}]" for mark in marks)


def _titled(session: str, title: str) -> str:
    return f"{session}, {title}" if title else session
