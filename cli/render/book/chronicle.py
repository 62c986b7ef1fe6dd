"""A chronicle, arranged as a book."""

from collections.abc import Iterator, Mapping

from attrs import evolve

from cli.render import chronicle_text as tell
from cli.render.book.parts import Block, Book, Part, closing_part
from cli.render.dice_key import chronicles_key
from cli.render.footer import Footer
from ledger.model.text import dice_count, series
from projections.sheets import Sheet
from projections.stories.chronicles import Chapter, Chronicle, Fallen
from projections.stories.passages import Passage, PassageKind
from projections.wording.story import as_sentence, capitalised

MOST_ON_THE_COVER = 6
MOST_DEAD_AT_LENGTH = 24


def chronicle_book(story: Chronicle, footer: Footer, portraits: Mapping[int, bytes]) -> Book:
    parts = [
        Part("The cast", list(_cast(story, portraits))),
        *(_chapter(chapter, story) for chapter in story.chapters),
        roll_of_the_dead(story.dead),
        closing_part("The last sheets", [last_sheet(sheet) for sheet in story.sheets]),
    ]
    if not story.chapters:
        parts.append(Part("The story", [Block("note", text="Nothing has happened yet.")]))
    return Book(
        label=f"Session {story.session} of" if story.session else "The chronicle of",
        title=story.title,
        subtitle=series((member.name for member in story.cast), most=MOST_ON_THE_COVER),
        epigraph=as_sentence(story.why_death_fails),
        dates=tell.date_span([chapter.date for chapter in story.chapters]),
        parts=[part for part in parts if part.blocks or part.subtitle],
        key=chronicles_key(story),
        view=footer.view,
        receipt=footer.receipt,
    )


def _cast(story: Chronicle, portraits: Mapping[int, bytes]) -> Iterator[Block]:
    for member in story.cast:
        began, portrait = as_sentence(member.first_moment), portraits.get(member.number)
        yield Block("member", member.name, tell.billing(member), began, image=portrait)
    if story.cast:
        from cli.render.templating import lives_svg

        yield Block("picture", image=lives_svg(story).encode())


def _chapter(chapter: Chapter, story: Chronicle) -> Part:
    notes = {note.mark: f"{note.who}: {tell.ruled(note)}" for note in chapter.footnotes}
    blocks: list[Block] = []
    just_died = None
    for passage in chapter.passages:
        block = _passage(passage, [notes[mark] for mark in passage.footnotes])
        if passage.kind is PassageKind.REBIRTH and passage.who == just_died:
            blocks[-1] = evolve(blocks[-1], inner=[block])
        else:
            blocks.append(block)
        just_died = passage.who if passage.kind is PassageKind.DEATH else None
    label, day = tell.chapter_label(chapter, story), tell.long_date(chapter.date)
    gone = [notes[mark] for mark in tell.heading_marks(chapter)]
    return Part(
        tell.chapter_title(chapter, story),
        blocks,
        label=label if chapter.title else "",
        subtitle=day,
        remark=tell.changed_by(gone),
        footnotes=gone,
        listed_as=tell.chapter_heading(chapter, story) if chapter.title else f"{label}, {day}",
    )


def _passage(passage: Passage, footnotes: list[str]) -> Block:
    if passage.kind is PassageKind.DEATH:
        title, score = f"{tell.death_title(passage)} {passage.who}", tell.death_score(passage)
        return Block("death", title, passage.text, small=score, footnotes=footnotes)
    text = f"{passage.text} {tell.helped(passage)}".strip()
    lead, small = tell.lead(passage), tell.small_print(passage)
    return Block(passage.kind.value, lead, text, passage.narration, small, footnotes)


def roll_of_the_dead(dead: list[Fallen]) -> Part:
    kind = "fallen" if len(dead) <= MOST_DEAD_AT_LENGTH else "fallen-in-brief"
    lines = [Block(kind, each.name, each.how, small=tell.when_fallen(each)) for each in dead]
    return closing_part("The roll of the dead", lines)


def last_sheet(sheet: Sheet) -> Block:
    held = [
        Block("held", text=capitalised(each.text), small=dice_count(each.dice))
        for each in sheet.defining_moments
    ]
    return Block("sheet", sheet.name, tell.last_state(sheet), inner=held)
