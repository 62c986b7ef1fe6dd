"""Timelines, arranged as a book: a part for each character, and a section for each life."""

from collections.abc import Iterator, Mapping

from attrs import evolve

from cli.render import timeline_text as say
from cli.render.book.chronicle import MOST_ON_THE_COVER, date_span, last_sheet, roll_of_the_dead
from cli.render.book.parts import Block, Book, Part
from cli.render.chronicle_text import long_date
from cli.render.footer import Footer
from cli.render.keepsake import Keepsake
from ledger.model.text import dice_count, series
from ledger.play.party.events import NoteWritten
from projections.stories.beats import Beat
from projections.stories.chronicles import Fallen
from projections.stories.timelines import CampaignNote, Life, Timeline
from projections.wording.story import as_sentence, ordinal


def timelines_book(keepsake: Keepsake, portraits: Mapping[int, bytes]) -> Book:
    everyone, first = keepsake.timelines, keepsake.timelines[0]
    alone = len(everyone) == 1
    parts = [
        _character(each, None if alone else portraits.get(each.sheet.number)) for each in everyone
    ]
    parts += [
        Part("The campaign's notes", [_note(each) for each in keepsake.notes]),
        roll_of_the_dead([fallen for each in everyone for fallen in _dead(each)]),
        Part(
            "The last sheet" if alone else "The last sheets",
            [last_sheet(each.sheet) for each in everyone],
        ),
    ]
    lives = [life for each in everyone for life in each.lives]
    names = series((each.name for each in everyone), most=MOST_ON_THE_COVER)
    return Book(
        label="The lives and deaths of" if alone else "Lives and deaths in",
        title=first.name if alone else first.campaign,
        subtitle=first.campaign if alone else names,
        epigraph=as_sentence(first.why_death_fails),
        dates=date_span([day for life in lives for day in (life.first_date, life.last_date)]),
        portrait=portraits.get(first.sheet.number) if alone else None,
        parts=[part for part in parts if part.blocks],
        view=keepsake.footer.view,
        receipt=keepsake.footer.receipt,
    )


def _character(timeline: Timeline, portrait: bytes | None) -> Part:
    blocks = [Block("frontispiece", image=portrait)] if portrait else []
    if timeline.sheet.former_names:
        blocks.append(Block("note", text=f"Formerly {series(timeline.sheet.former_names)}."))
    picture = Keepsake([timeline], Footer(receipt=None, view="")).picture(
        background=False, named=False
    )
    blocks.append(Block("picture", image=picture.encode()))
    lives = [_life(life, timeline) for life in timeline.lives]
    return Part(timeline.name, blocks, subtitle=say.standing(timeline), sections=lives)


def _life(life: Life, timeline: Timeline) -> Part:
    ruled = {footnote.mark: say.ruled(footnote) for footnote in life.footnotes}

    def footnotes(beat: Beat) -> list[str]:
        return [ruled[mark] for mark in beat.footnotes]

    blocks = []
    sessions = {each.number: each for each in life.sessions}
    for beat in life.events:
        if beat.routine and not beat.footnotes:
            continue
        if session := sessions.pop(beat.session or 0, None):
            title = f": {session.title}" if session.title else ""
            blocks.append(Block("divider", text=f"Session {session.number}{title}"))
        blocks.append(evolve(_beat(beat), footnotes=footnotes(beat)))
    if life.death:
        reborn = Block("rebirth", text="Not yet reborn.")
        if life.rebirth:
            told = as_sentence(life.rebirth.told)
            reborn = Block("rebirth", text=told, footnotes=footnotes(life.rebirth))
        title = f"The {ordinal(life.number)} death of {timeline.name}"
        how, dice = as_sentence(life.death.told), say.particulars(life.death)
        died = Block("death", title, how, small=f"{dice} {say.verdict(life.death)}", inner=[reborn])
        blocks.append(evolve(died, footnotes=footnotes(life.death)))
    title, days = f"Life {life.number}", date_span([life.first_date, life.last_date])
    return Part(
        title,
        blocks or [Block("note", text="Nothing has happened in this life yet.")],
        subtitle=f"{days} · {dice_count(life.dice)}" if timeline.defining_moments else days,
        footnotes=[ruled[mark] for mark in say.unmarked(life)],
        listed_as=f"{title}: {as_sentence(life.death.told)}" if life.death else title,
    )


def _beat(beat: Beat) -> Block:
    told = as_sentence(beat.told)
    narration = " ".join(map(as_sentence, say.keepsakes(beat)))
    if not beat.stands:
        return Block("undone", text=told, narration=narration)
    if beat.kept:
        return Block("rebirth", text=told)
    if beat.type == NoteWritten.TAG:
        return Block("note", text=told)
    score = f"{say.outcome_word(beat.outcome)} · {say.score(beat)}" if beat.outcome else ""
    return Block("action", text=told, narration=narration, small=score)


def _note(note: CampaignNote) -> Block:
    session = f", session {note.session}" if note.session else ""
    return Block("note", text=as_sentence(note.text), small=long_date(note.date) + session)


def _dead(timeline: Timeline) -> Iterator[Fallen]:
    for life in timeline.lives:
        if death := life.death:
            how = as_sentence(death.told)
            yield Fallen(death.number, timeline.name, life.number, how, death.session)
