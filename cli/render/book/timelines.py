"""Timelines, arranged as a book: a part for each character, and a section for each life."""

from collections.abc import Iterator, Mapping

from attrs import evolve

from cli.render import timeline_text as say
from cli.render.book.chronicle import MOST_ON_THE_COVER, last_sheet, roll_of_the_dead
from cli.render.book.parts import Block, Book, Part, closing_part
from cli.render.chronicle_text import changed_by, date_span
from cli.render.dice_key import dice_key
from cli.render.footer import Footer
from cli.render.keepsake import Keepsake
from ledger.model.text import dice_count, series
from ledger.play.party.events import NoteWritten
from projections.stories.beats import Beat
from projections.stories.chronicles import Fallen
from projections.stories.lives import Life
from projections.stories.timelines import CampaignNote, Timeline
from projections.wording.story import as_sentence, ordinal


def timelines_book(keepsake: Keepsake, portraits: Mapping[int, bytes]) -> Book:
    everyone, first = keepsake.timelines, keepsake.timelines[0]
    alone = len(everyone) == 1
    parts = [
        _character(each, None if alone else portraits.get(each.sheet.number), keepsake.numbers)
        for each in everyone
    ]
    parts += [
        closing_part("The campaign's notes", [_note(each) for each in keepsake.notes]),
        roll_of_the_dead([fallen for each in everyone for fallen in _dead(each)]),
        closing_part(
            "The last sheet" if alone else "The last sheets",
            [last_sheet(each.sheet) for each in everyone],
        ),
    ]
    lives = [life for each in everyone for life in each.lives]
    names = series((each.name for each in everyone), most=MOST_ON_THE_COVER)
    lived = say.lives_and_deaths(everyone)
    whose = f"{keepsake.player}'s {lived}" if keepsake.player else lived.capitalize()
    return Book(
        label=f"The {lived} of" if alone else f"{whose} in",
        title=first.name if alone else first.campaign,
        subtitle=first.campaign if alone else names,
        epigraph=as_sentence(first.why_death_fails),
        dates=date_span([day for life in lives for day in (life.first_date, life.last_date)]),
        portrait=portraits.get(first.sheet.number) if alone else None,
        parts=[part for part in parts if part.blocks],
        key=dice_key(beat.outcome for life in lives for beat in life.beats),
        view=keepsake.footer.view,
        receipt=keepsake.footer.receipt,
    )


def _character(timeline: Timeline, portrait: bytes | None, numbers: bool) -> Part:
    blocks = [Block("frontispiece", image=portrait)] if portrait else []
    if timeline.sheet.former_names:
        blocks.append(Block("note", text=f"Formerly {series(timeline.sheet.former_names)}."))
    picture = Keepsake([timeline], Footer(receipt=None, view="")).picture(
        background=False, named=False
    )
    blocks.append(Block("picture", say.AT_A_GLANCE, image=picture.encode()))
    # Play may point to the footnote of another life.
    ruled = {
        footnote.mark: say.ruled(footnote, numbers)
        for life in timeline.lives
        for footnote in life.footnotes
    }
    lives = [_life(life, timeline, ruled, numbers) for life in timeline.lives]
    return Part(timeline.name, blocks, subtitle=say.standing(timeline), sections=lives)


def _life(life: Life, timeline: Timeline, ruled: Mapping[int, str], numbers: bool) -> Part:
    loose, headings = say.as_played(life, numbers), say.session_headings(life, numbers)
    firsts = say.first_said(life)

    def annotated(block: Block, beat: Beat) -> Block:
        small = (block.small, loose.get(beat.number), f"@{beat.number}" if numbers else "")
        footnotes = [ruled[mark] for mark in beat.footnotes]
        return evolve(block, small=" · ".join(filter(None, small)), footnotes=footnotes)

    def events(beats: list[Beat]) -> Iterator[Block]:
        for beat in beats:
            if numbers or beat.footnotes or not beat.routine:
                yield from headed(_beat(beat, say.terms_in_brief(beat, firsts, numbers)), beat)

    def headed(block: Block, beat: Beat) -> Iterator[Block]:
        if beat.number in headings:
            yield Block("divider", text=headings[beat.number])
        yield annotated(block, beat)

    blocks = list(events(life.before_death))
    if not numbers and (routine := say.bookkeeping(life)):
        blocks.append(Block("aside", text=routine))
    if life.death:
        reborn = [] if timeline.sheet.retired else [Block("rebirth", text=say.NOT_YET_REBORN)]
        if life.rebirth:
            reborn = [
                annotated(Block("rebirth", text=as_sentence(life.rebirth.told)), life.rebirth)
            ]
        title = f"The {ordinal(life.number)} death of {timeline.name}"
        dice = f"{say.particulars(life.death)} {say.verdict(life)}"
        died = Block("death", title, as_sentence(life.death.told), small=dice)
        if afterwards := list(events(life.after_death)):
            blocks += [*headed(died, life.death), *afterwards, *reborn]
        else:
            blocks += headed(evolve(died, inner=reborn), life.death)
    title, gone = f"Life {life.number}", [ruled[mark] for mark in say.unmarked(life)]
    held = f" · {dice_count(life.dice)}" if timeline.defining_moments else ""
    return Part(
        title,
        blocks or [Block("note", text=say.NO_PLAY)],
        subtitle=say.span(life) + held,
        remark=changed_by(gone),
        footnotes=gone,
        listed_as=f"{title}: {say.headline(life.death)}" if life.death else title,
    )


def _beat(beat: Beat, terms: str) -> Block:
    told = as_sentence(beat.told)
    narration = " ".join(map(as_sentence, say.keepsakes(beat)))
    if not beat.stands:
        return Block("undone", text=told, narration=narration)
    if beat.kept:
        return Block("rebirth", text=told)
    if beat.type == NoteWritten.TAG:
        return Block("note", text=told)
    score = f"{say.outcome_word(beat.outcome)} · {say.score(beat)}" if beat.outcome else ""
    return Block(
        "action", text=told, narration=narration, small=", ".join(filter(None, (score, terms)))
    )


def _note(note: CampaignNote) -> Block:
    return Block("note", text=as_sentence(note.text), small=say.when(note))


def _dead(timeline: Timeline) -> Iterator[Fallen]:
    for life in timeline.lives:
        if death := life.death:
            how = as_sentence(death.told)
            yield Fallen(death.number, timeline.name, life.number, how, death.session)
