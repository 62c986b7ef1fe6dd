"""The phrases that a timeline's formats share. `numbers` asks for the bookkeeping too."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from cli.render import chronicle_text
from cli.render.chronicle_text import date_span, faces, long_date, status
from ledger.model.dice import DiceSource
from ledger.model.outcomes import DEATH_WORDS, OUTCOME_WORDS
from ledger.model.text import count, dice_count, series
from ledger.play.moments.events import CharacterDied, FateTempted
from ledger.play.party.events import SheetEdited
from ledger.play.tokens.events import ChallengeFaced, PartyRested
from projections.stories.beats import Beat
from projections.stories.footnotes import Footnote
from projections.stories.lives import Life
from projections.stories.timelines import CampaignNote, Timeline
from projections.wording.story import as_sentence, capitalised
from projections.wording.throws import against_the_gm, challenge_terms

AT_A_GLANCE = "At a glance"
NOT_YET_REBORN = "Not yet reborn."
NO_PLAY = "The record ends as this life begins."
"""True of a campaign that goes on, and of one that is over."""

_ROUTINE = {
    PartyRested.TAG: ("rest", "rests"),
    SheetEdited.TAG: ("hand adjustment", "hand adjustments"),
}
_PAPER = ("line from a paper sheet", "lines from a paper sheet")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def standing(timeline: Timeline) -> str:
    """Who the character is today, in one line."""
    sheet = timeline.sheet
    parts = [sheet.archetype] if sheet.archetype else []
    if sheet.player:
        parts.append(f"played by {sheet.player}")
    if sheet.retired or not sheet.alive:
        parts.append(status(sheet))
    if sheet.defining_moments:
        parts.append(count(sheet.deaths, "death") if sheet.deaths else "no death yet")
        parts.append(dice_count(sheet.dice))
    if sheet.tokens is not None:
        parts.append(count(sheet.tokens, "token"))
        if sheet.skills:
            parts.append(f"skilled in {series(sheet.skills)}")
    line = " · ".join(parts)
    return line[:1].upper() + line[1:]


def lives_and_deaths(timelines: Sequence[Timeline]) -> str:
    """For a title, which speaks of no death if there was none."""
    if any(each.sheet.deaths for each in timelines):
        return "lives and deaths"
    return "life" if len(timelines) == 1 else "lives"


def span(life: Life) -> str:
    """When a life was lived."""
    lived = life.lifetime
    days = date_span([lived.first_date, lived.last_date])
    if not lived.sessions:
        return days
    first, last = lived.sessions[0], lived.sessions[-1]
    if first is last:
        return _titled(f"{days} · session {first.number}", first.title)
    return f"{days} · sessions {first.number} to {last.number}"


def session_headings(life: Life, numbers: bool = False) -> dict[int, str]:
    """By the event that each goes before. A life of one session needs none."""
    if len({each.number for each in (*life.lifetime.sessions, *life.sessions)}) < 2:
        return {}
    shown = [b for b in life.beats if b is not life.rebirth and (numbers or not b.routine)]
    firsts = {beat.session: beat.number for beat in reversed(shown)}
    return {
        firsts[each.number]: _titled(f"Session {each.number}", each.title)
        for each in life.sessions
        if each.number in firsts
    }


def headline(beat: Beat) -> str:
    """An action or a death is a heading, and needs a full stop only between a digit and a mark."""
    if beat.outcome and not (beat.footnotes and beat.told[-1:].isdigit()):
        return capitalised(beat.told)
    return as_sentence(beat.told)


def throw(known: tuple[int, ...], source: str | None, thrown: int | None) -> str:
    if source == DiceSource.HIGHEST:
        return f"highest {known[0]} of {thrown}"
    return faces(known)


def when(note: CampaignNote) -> str:
    session = f" · session {note.session}" if note.session else ""
    return _titled(long_date(note.date) + session, note.session_title)


def outcome_word(outcome: str) -> str:
    return OUTCOME_WORDS[outcome].in_full


def score(beat: Beat) -> str:
    dice = throw(beat.dice, beat.dice_source, beat.dice_count)
    return dice if beat.target is None else f"{dice} against {beat.target}"


def drawn_on(beat: Beat) -> str:
    return _drawn_on(beat.using)


@lru_cache(maxsize=256)  # One roll after another draws on the same few.
def _drawn_on(using: tuple[str, ...]) -> str:
    drawn = series((f"“{capitalised(text)}”" for text in using), most=4)
    return f"drawing on {drawn}" if drawn else "unaided"


def first_said(life: Life) -> set[int]:
    """The rolls that are the first of their life to draw on just those Defining Moments."""
    rolls = [beat for beat in life.events if beat.type == FateTempted.TAG and beat.stands]
    firsts = {beat.using: beat.number for beat in reversed(rolls)}
    return {*firsts.values(), *(beat.number for beat in rolls if not beat.using)}


def as_played(life: Life, numbers: bool = False) -> dict[int, str]:
    """By event. The reason is bookkeeping, and the same one is given only once in a life."""
    beats = [beat for beat in life.beats if beat.as_played]
    brief = {beat.number: "Stands as played." for beat in beats}
    if not numbers:
        return brief
    firsts = {beat.as_played: beat.number for beat in reversed(beats)}
    return brief | {number: words for words, number in firsts.items()}


def bookkeeping(life: Life) -> str:
    kinds = Counter(_ROUTINE.get(b.type, _PAPER) for b in life.events if b.routine)
    counted = series(count(many, *kind) for kind, many in kinds.items())
    return f"Along the way: {counted}." if counted else ""


def unmarked(life: Life) -> list[int]:
    """The footnotes on play that is gone, whose marks go on the life's heading."""
    return [footnote.mark for footnote in life.footnotes if footnote.at is None]


def raised(marks: Iterable[int]) -> str:
    return " ".join(map(str, marks)).translate(_RAISED)


def ruled(footnote: Footnote, numbers: bool = False) -> str:
    """Who ruled is often only a login name, so it counts as bookkeeping."""
    return chronicle_text.ruled(footnote, by=footnote.by if numbers else "")


def terms(beat: Beat) -> str:
    """What a roll or challenge was made with, apart from its dice."""
    if beat.type == FateTempted.TAG:
        return f"against {beat.target}, {drawn_on(beat)}"
    if beat.type != ChallengeFaced.TAG:
        return ""
    is_the_only_helper = beat.actor and len(beat.helpers) == 1  # Its headline says so.
    helpers = () if is_the_only_helper else beat.helpers
    return challenge_terms(beat.cost or 0, beat.skill, beat.no_gear, helpers)


def terms_in_brief(beat: Beat, firsts: set[int], numbers: bool) -> str:
    """To follow its score. `firsts` are those of `first_said`."""
    if beat.type == ChallengeFaced.TAG:
        return terms(beat)
    return drawn_on(beat) if beat.number in firsts or (numbers and beat.using) else ""


def particulars(beat: Beat) -> str:
    dice = throw(beat.dice, beat.dice_source, beat.dice_count)
    if beat.type == CharacterDied.TAG:
        gm = throw(beat.gm_dice, beat.gm_dice_source, beat.gm_dice_count)
        threw = f"Threw {dice} {against_the_gm(beat.gm_dice)} {gm}."
        return f"A death by story. {threw}" if beat.story else threw
    if not beat.outcome:
        return ""
    return f"{outcome_word(beat.outcome).capitalize()}: {dice} {terms(beat)}."


def verdict(life: Life) -> str:
    """Of its death. Only a rebirth gains or loses a die."""
    words = DEATH_WORDS[str(life.death and life.death.outcome)]
    return words.in_a_story if life.rebirth else f"{words.against_the_gm}."


def keepsakes(beat: Beat) -> list[str]:
    """What is left of a beat: its narration, its moment, and what that became."""
    kept = [as_sentence(beat.result)] if beat.result else []
    if beat.moment and not same_words(beat.moment, beat.text):
        kept.append(f"Noted as “{capitalised(beat.moment)}”.")
    if beat.became and same_words(beat.became, beat.moment or beat.text):
        kept.append("This became a Defining Moment.")
    elif beat.became:
        kept.append(f"This became the Defining Moment “{capitalised(beat.became)}”.")
    if beat.down:
        kept.append(beat.down[0].upper() + beat.down[1:])
    return kept


def same_words(one: str, other: str) -> bool:
    return as_sentence(one).casefold() == as_sentence(other).casefold()


def _titled(session: str, title: str) -> str:
    return f"{session}: {capitalised(title)}" if title else session
