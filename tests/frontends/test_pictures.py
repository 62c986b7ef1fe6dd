"""Our pictures, as drawn by resvg inside typst: no browser, and none of the machine's fonts."""

import io
from collections import Counter
from xml.etree import ElementTree

import attrs
import pytest
import typst
from PIL import Image, ImageColor

from cli.render.book import extra, png
from cli.render.drawing import COLOURS
from cli.render.footer import Footer
from cli.render.lives_picture import lives_picture
from cli.render.templating import lives_svg, render
from ledger import Campaign
from projections import chronicle
from tests.frontends.test_timeline import HOSTILE
from tests.support.reading import read


def drawn(svg, folder):
    (folder / "picture.svg").write_text(svg, encoding="utf-8")
    page = folder / "page.typ"
    page.write_text('#set page(width: auto, height: auto, margin: 0pt)\n#image("picture.svg")')
    return typst.compile(str(page), format="png", ppi=192, ignore_system_fonts=True)


def shares(picture):
    """How much of it each of our colours covers."""
    image = Image.open(io.BytesIO(picture)).convert("RGB")
    pixels = image.width * image.height
    found = Counter({colour: many for many, colour in image.getcolors(pixels)})
    named = COLOURS | {"black": "#000000"}
    return {name: found[ImageColor.getrgb(colour)] / pixels for name, colour in named.items()}


def words(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


@pytest.fixture
def story(ferry):
    with Campaign.open(ferry.path) as campaign:
        return chronicle(campaign.history())


@pytest.mark.parametrize("who", ["ines", "--all"])
def test_a_career_has_its_colours_and_its_words(ferry, who):
    share = shares(drawn(ferry(f"timeline {who} --format svg"), ferry.folder))
    assert share["paper"] > 0.5
    assert share["black"] < 0.001
    assert min(share["f0"], share["f1"], share["card"]) > 0.002
    assert min(share["death"], share["ink"], share["soft"]) > 0.0001


def test_the_moth_and_the_cast_have_their_colours(story, tmp_path):
    moth, cast = (
        shares(drawn(svg, tmp_path))
        for svg in (render("moth.svg"), lives_svg(story, Footer(None, "")))
    )
    assert min(moth["f0"], moth["soft"], moth["ink"]) > 0.02
    assert (cast["paper"] > 0.3, cast["f0"] > 0.05, cast["death"] > 0.001) == (True, True, True)


def test_a_pages_theme_can_tell_every_colour_from_the_others():
    assert len(set(COLOURS.values())) == len(COLOURS)


def test_a_career_says_how_each_life_ended_and_explains_just_its_own_marks(ana):
    ana.play("""
        roll Ana Leapt --target 4 --dice 1
        die Ana "fell short" --dice 1 --gm-dice 2 --promote last
        edit Ana --retire
    """)
    said = words(ana("timeline Ana --format svg"))
    told = said[said.index("Fell short") - 1 : -1]
    assert told == [
        *("Life 1", "Fell short", "Life 2", "Retired"),
        *("death, gaining a die", "retired", "miss"),
    ]


def test_the_cast_says_how_each_life_ended_and_is_in_the_chronicle(ferry, story):
    said = words(lives_svg(story, Footer(None, "")))
    assert {each.how for each in story.dead} | {each.name for each in story.cast} <= set(said)
    assert {"a life", "a death", "still living"} <= set(said)
    page = ferry("chronicle --format html")
    assert page.index("The cast") < page.index('class="all-lives"') < page.index('class="chapter"')


@pytest.mark.parametrize("characters", [0, 1, 11, 12, 50, 51, 100])
def test_any_cast_fits_an_a5_page_with_every_name(story, characters):
    cast = [attrs.evolve(story.cast[n % 3], name=f"Name {n}") for n in range(characters)]
    svg = lives_svg(attrs.evolve(story, cast=cast))
    picture = ElementTree.fromstring(svg)
    assert int(picture.get("height")) / int(picture.get("width")) < 1.42
    assert {each.name for each in cast} <= set(words(svg))


def test_a_name_stays_text_in_the_cast(story):
    cast = [attrs.evolve(story.cast[0], name=HOSTILE[:30])]
    assert HOSTILE[:30] in words(lives_svg(attrs.evolve(story, cast=cast)))


@pytest.mark.parametrize("line", ["timeline Riya", "pool Riya --purse"])
def test_a_png_is_the_same_picture(party, line):
    assert party.json(f"{line} --output riya.PNG")["format"] == "png"
    picture = (party.folder / "riya.PNG").read_bytes()
    assert Image.open(io.BytesIO(picture)).width == 1280
    assert shares(picture)["f0"] > 0.05


@pytest.mark.parametrize("line", ["timeline Ana", "pool Ana"])
def test_without_the_extra_a_png_says_how_to_get_it(ana, monkeypatch, line):
    monkeypatch.setattr(extra, "find_spec", lambda module: None)
    assert '".[book]"' in ana.refused(f"{line} --output ana.png")
    assert not (ana.folder / "ana.png").exists()


def test_a_png_of_a_crowd_is_refused(party, monkeypatch):
    monkeypatch.setattr(png, "MOST_CHARACTERS", 2)
    assert "too tall" in party.refused("timeline --all --output all.png")


def test_the_casts_picture_is_written_under_the_campaigns_title(ferry, story):
    ferry("chronicle --output lives.png")
    assert shares((ferry.folder / "lives.png").read_bytes())["f0"] > 0.05
    said = words(ferry("chronicle --format svg"))
    assert (said[0], said[-1]) == (story.title, f"Receipt {ferry('receipt').strip()}")
    assert "A view of the past" in ferry("chronicle --format svg --at 12")


def test_a_cast_of_nobody_has_no_picture(moth):
    moth("init Unbegun")
    assert "Nobody has joined" in moth.refused("chronicle --output lives.svg")


def test_a_career_says_what_its_axis_is_and_puts_no_date_on_it(ferry):
    said = words(ferry("timeline ines --format svg"))
    assert "Events in the order of play, evenly spaced" in said
    assert [text for text in said if "2026" in text] == [said[1]]


@pytest.mark.parametrize(("between", "touch"), [("note Mourned", True), ("session Wake", False)])
def test_a_life_is_not_drawn_in_a_session_before_its_rebirth(ana, between, touch):
    ana.play(f"session\ndie Ana Fell --story --dice 6\n{between}\nrebirth Ana --lose-from @2")
    with Campaign.open(ana.path) as campaign:
        first, second = lives_picture(chronicle(campaign.history())).lanes[0].bars
    assert (second.x == pytest.approx(first.x + first.width)) == touch


@pytest.mark.parametrize(
    ("then", "told"),
    [
        ("note Mourned", "death, with no rebirth"),
        ("edit Ana --retire", "death, with no rebirth"),
        ("rebirth Ana --lose-from @2", "death, losing a die"),
        ("rule keep-last-die yes\nrebirth Ana --pass", "death, keeping the same dice"),
    ],
)
def test_a_deaths_mark_tells_what_became_of_the_dice(ana, then, told):
    ana.play(f"die Ana Fell --story --dice 6\n{then}")
    said = words(ana("timeline Ana --format svg"))
    assert [text for text in said if text.startswith("death")] == [told]


@pytest.mark.parametrize("line", ["timeline Ana", "chronicle"])
def test_a_life_is_called_a_life_or_its_bare_number_is_in_the_key(ana, line):
    walk = "roll Ana Walked --target 4 --dice 4\n"
    ana.play(f"{walk * 2}die Ana Fell --story --dice 6 --lose-from @2\nnote Woke --about Ana")
    said = words(ana(f"{line} --format svg"))
    assert ("Life 2" in said, "a life, by its number" in said) == (True, False)
    ana.play("note Waited --about Ana\n" * 40)
    assert "a life, by its number" in words(ana(f"{line} --format svg"))


def test_every_chart_has_a_heading(ferry, story):
    assert words(lives_svg(story))[0] == "Their lives, session by session"
    assert "At a glance" in ferry("timeline ines --format html")
    assert "At a glance" in read(ferry, "timeline ines", "pdf")
