"""The chronicle and the timelines as PDF, read back as text and positions."""

import re
import sys
from contextlib import closing
from functools import partial

import pypdfium2
import pytest
import typst

from cli.main import run
from cli.render.book import extra
from cli.render.book.chronicle import chronicle_book
from cli.render.book.parts import MOST_IN_A_LEAFLET
from cli.render.book.typesetting import compiled
from cli.render.footer import Footer
from ledger import Campaign
from projections import chronicle
from tests.support.books import EXAMPLE, SPREAD, draw_spread, page_with, pages_of

MM = 72 / 25.4
UNDO = "undo 31 --keep-rebirth --reason 'Nobody said the bridge could kill' --yes"


@pytest.fixture(autouse=True)
def _only_the_fonts_that_come_with_typst(monkeypatch):
    monkeypatch.setattr(typst, "Fonts", partial(typst.Fonts, include_system_fonts=False))


@pytest.fixture
def salt(moth):
    moth("play", EXAMPLE)
    moth(UNDO)
    return moth


def book(moth, line="chronicle"):
    moth(f"{line} --output book.pdf")
    return pages_of(moth.folder / "book.pdf")


def whole(pages):
    return " ".join(page.text for page in pages)


def test_a_chronicle_is_a_book_from_cover_to_receipt(salt):
    pages = book(salt)
    assert {(round(page.width / MM), round(page.height / MM)) for page in pages} == {(148, 210)}
    assert len(pages) % 4 == 0
    assert pages[0].text.startswith("The chronicle of The Salt Road Maren Voss, Brother Ilo")
    assert "Salt keeps what it takes" in pages[1].text
    assert "still living" in page_with(pages, "played by Ada").text  # The picture's key.
    assert "Carried up, and dropped." in page_with(pages[3:], "The roll of the dead").text
    assert "Outstared the queen’s hawk no dice" in page_with(pages[3:], "The last sheets").text
    assert salt.json("chronicle")["receipt"] in pages[-1].text

    listed = re.findall(r"(?:Session \d: )?([A-Z][\w ]+?)[ .]{9,}(\d+)", pages[2].text)
    assert len(listed) == 7
    for title, number in listed:
        assert title.removeprefix("The Salt Road Contents ") in pages[int(number) - 1].text


def test_pages_mirror_each_other_under_their_running_heads(salt):
    pages = book(salt)
    left, right = page_with(pages, "jackals"), page_with(pages, "sandals")
    assert (left.number, right.number) == (6, 5)
    assert right.left - left.left == pytest.approx(5 * MM, abs=1)
    assert left.text.endswith(" 6")
    assert right.text.endswith(" 5")
    assert left.text.startswith("The Salt Road Session 2")
    assert page_with(pages, "no pulse").text.startswith("What the Queen Wanted")


@pytest.mark.parametrize("line", ["chronicle", "timeline Maren"])
def test_a_ruling_is_at_the_foot_of_the_page_that_it_is_about(salt, line):
    page = page_with(book(salt, line), "Nobody said the bridge could kill")
    assert page.place_of("Came to a turning point")[1] < 170 * MM < page.place_of("Nobody")[1]


@pytest.mark.parametrize("line", ["chronicle", "timeline Ana"])
def test_no_death_or_heading_is_stranded_wherever_the_page_ends(ana, line):
    play = []
    for life in range(1, 19):
        play += [f"roll Ana 'Walked {life}' --target 4 --dice 5"] * life
        play.append(f"die Ana 'Fell {life}' --story --dice 1 --gm-dice {'1' * life}")
        if life % 3 == 0:
            play.append(f"note 'Mourned {life}'")
        play.append("rebirth Ana --pass")
    ana.play("\n".join(play))
    pages = book(ana, line)
    story = [page for page in pages if re.search("Walked|Reborn|death of Ana", page.text)]
    assert len(story) > 8
    assert whole(story).count("death of Ana") == 18
    for page in story:
        last_death = page.text.rpartition("death of Ana")
        assert not last_death[1] or re.search("Fell.*(Reborn|Mourned)", last_death[2]), page.text
        last_life = re.split(r"Life \d+", page.text)[-1]
        assert re.search("Walked|Reborn|Mourned|The record ends", last_life), page.text


def test_the_longest_texts_are_printed_whole_and_inside_the_margins(ana):
    ana("join", "W" * 200, "--moment", "Began")
    ana("die WWW --story --dice 1", "sank " * 999 + "last")
    pages = book(ana)
    assert whole(pages[4:]).lower().count("sank") >= 2 * 999
    for page in pages[4:]:
        assert not page.text or 15 * MM < page.left < page.right < 133 * MM


def test_a_timeline_is_a_book_of_one_character_or_of_all(salt):
    alone = book(salt, "timeline Ilo")
    assert alone[0].text.startswith("The lives and deaths of Brother Ilo The Salt Road")
    assert "Maren" not in whole(alone)
    salt("note 'And so it ended'")
    pages = book(salt, "timeline --all")
    assert "Life 1: Drowned on dry land" in pages[2].text
    everyone = whole(pages[3:])
    for words in ("death of Maren Voss", "death of Teodóra Kis", "And so it ended."):
        assert words in everyone


def test_a_players_book_has_all_their_characters(salt):
    salt("join Pell --player Kofi --moment 'Came late'")
    cover = book(salt, "timeline --player kofi")[0]
    assert cover.text.startswith("Kofi’s lives and deaths in The Salt Road Brother Ilo and Pell")


def test_a_short_life_has_a_true_cover(ana):
    assert book(ana, "timeline Ana")[0].text.startswith("The life of Ana")


@pytest.mark.parametrize("line", ["timeline Ilo", "timeline Maren", "chronicle --session 2"])
def test_a_short_story_is_a_leaflet_with_no_empty_page(salt, line):
    pages = book(salt, line)[1:]
    assert min(len(page.text) for page in pages) > 400
    assert "Contents" not in whole(pages)
    assert "Salt keeps what it takes" in pages[0].text
    assert "a fingerprint of the table’s record" in pages[-1].text


def test_a_long_story_is_filled_up_for_binding_and_says_so(salt):
    assert "may end in blank pages" in salt("timeline --all --output book.pdf")
    assert len(pages_of(salt.folder / "book.pdf")) % 4 == 0


@pytest.mark.parametrize("rolls", [40, 44, 48])
def test_one_last_sheet_is_not_alone_on_a_page_however_full_the_one_before(ana, rolls):
    ana.play("roll Ana Walked --target 4 --dice 5\n" * rolls)
    assert "Walked" in page_with(book(ana, "timeline Ana")[3:], "The last sheet").text


def test_a_heart_is_red_where_there_is_a_font_of_emoji(ana, monkeypatch):
    monkeypatch.setattr(typst, "Fonts", typst.Fonts.func)
    if "Noto Color Emoji" not in typst.Fonts().families():
        pytest.skip("Noto Color Emoji is not installed.")
    ana("note 'Farewell ❤️'")
    number = page_with(book(ana), "Farewell").number
    with closing(pypdfium2.PdfDocument(ana.folder / "book.pdf")) as pdf:
        drawn = pdf[number - 1].render().to_pil().convert("RGB")
    assert any(red > 200 and green < 100 for _, (red, green, _) in drawn.getcolors(10**6))


def test_a_timeline_shows_numbers_and_undone_play_only_if_asked(salt):
    plain = whole(book(salt, "timeline Maren"))
    full = whole(book(salt, "timeline Maren --numbers --undone"))
    for words in ("@7", "A ruling by gm", "Crossed the glass bridge"):
        assert words in full
        assert words not in plain


def test_a_book_of_the_past_or_of_one_session_says_so(salt):
    assert "A view of the past" in book(salt, "chronicle --at 12")[-1].text
    pages = book(salt, "chronicle --session 2")
    assert pages[0].text.startswith("Session 2 of The Salt Road")
    assert "sandals" not in whole(pages)


def test_a_campaign_with_no_play_is_a_book_too(moth):
    moth("init Unbegun")
    assert "Nothing has happened yet." in whole(book(moth))


@pytest.mark.parametrize("line", ["chronicle", "timeline --all"])
def test_what_looks_like_markup_is_printed_as_it_was_typed(moth, line):
    typed = "#x *a* _b_ $c$ <d> @e // \\"
    moth("init", typed)
    moth("join", typed, "--moment", typed)
    moth("session", typed)
    moth("note", typed)
    moth.play("note Rain\n" * MOST_IN_A_LEAFLET)
    pages = book(moth, line)
    assert typed in pages[0].text
    assert typed in pages[2].text
    assert whole(pages[3:]).count(typed) >= 3


def test_typst_reads_only_the_files_that_it_is_handed(ana):
    files = {"main.typ": b'#read("campaign.db", encoding: none).len()'}
    with pytest.raises(typst.TypstError, match="file not found"):
        compiled("main.typ", files, typst.Fonts())


def test_cyrillic_prints_and_an_arabic_name_keeps_its_place(moth):
    moth("init Дорога")
    moth("join ليلى --moment Began")
    moth("roll ليلى '3 guards ran from عمر 7 times' --target 4 --dice 5")
    pages = book(moth)
    assert "Дорога" in pages[0].text
    page = page_with(pages, "guards")
    # A digit alone could be found in today's date.
    across = [page.place_of(words)[0] for words in ("3 g", "guards", "ع", "7 t", "times")]
    assert across == sorted(across)
    assert across[0] > page.left + 5 * MM  # The name comes first.


def test_a_script_without_a_font_is_named_and_nothing_is_written(ana):
    ana("note 'Иван met さくら, สมชาย and a 🦖'")
    said = ana.refused("chronicle --output book.pdf")
    for words in ("Japanese", "く", "fonts-noto-cjk", "Noto Sans Thai", "fonts-noto-color-emoji"):
        assert words in said
    assert "Cyrillic" not in said
    assert not (ana.folder / "book.pdf").exists()


@pytest.mark.parametrize("line", ["chronicle", "timeline Ana"])
def test_without_the_extra_it_says_how_to_get_it(ana, monkeypatch, line):
    monkeypatch.setattr(extra, "find_spec", lambda module: None)
    assert '".[book]"' in ana.refused(f"{line} --output book.pdf")
    assert '".[book]"' in ana.refused(f"{line} --output book.html --portraits .")


@pytest.mark.parametrize("line", ["chronicle", "timeline Ana"])
def test_a_pdf_goes_down_a_pipe_but_not_to_a_terminal(ana, capsysbinary, monkeypatch, line):
    arguments = [*line.split(), "--format", "pdf"]
    assert run(arguments) == 0
    assert "Ana" in pages_of(capsysbinary.readouterr().out)[0].text
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert run(arguments) == 1
    said = capsysbinary.readouterr()
    assert said.out == b""
    assert b"--output book.pdf" in said.err


def test_the_readmes_spread_can_be_drawn_again_and_is_small(moth):
    draw_spread(moth, moth.folder / "spread.png")
    assert "Buried under" in pages_of(moth.folder / "book.pdf")[4].text
    for path in (SPREAD, moth.folder / "spread.png"):
        assert path.stat().st_size < 150_000


def test_play_may_point_to_the_footnote_of_an_earlier_life(ana):
    ana.play("""
        roll Ana Leapt --target 4 --dice 1
        die Ana Fell --dice 1 --gm-dice 6 --promote last
        die Ana Sank --story --dice 6,6 --lose-from @2
        roll Ana Swam --target 4 --using Leapt --dice 5
        undo 3 --reason Cocked --yes
    """)
    assert whole(book(ana, "timeline Ana")).count("Cocked") == 2


def test_a_death_is_set_only_with_its_own_rebirth(ana):
    ana.play("""
        join Bo --moment Hid
        die Ana Fell --story --dice 1
        die Bo Sank --story --dice 1
        rebirth Ana --lose-from @2
        rebirth Bo --lose-from Hid
    """)
    with Campaign.open(ana.path) as campaign:
        chapter = chronicle_book(chronicle(campaign.history()), Footer(None, ""), {}).parts[1]
    assert [block.kind for block in chapter.blocks[2:]] == ["death", "death", "rebirth", "rebirth"]
