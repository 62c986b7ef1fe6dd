import csv
import io
import json
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
import yaml
from markdown_it import MarkdownIt

from cli.files import safe_names
from cli.render.drawing import COLOURS, DEATH_KEY
from cli.render.keepsake import CSV_COLUMNS
from cli.render.picture import MARKED, MARKED_ALIKE
from cli.render.templating import environment
from ledger.model.outcomes import DeathOutcome

HOSTILE = "=<script>x</script> & \"q\" 'p' **b** _i_ [l](http://x.y) ![[n]] `c` a|b"
HOSTILE += " #t: 1; %%h%% @everyone"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def hostile(moth):
    moth("init --why-death-fails", HOSTILE, HOSTILE)
    moth("session", HOSTILE)
    moth("join --moment", HOSTILE, "--player", HOSTILE, HOSTILE)
    moth("roll @3 --target 4 --dice 1 --result", HOSTILE, HOSTILE)
    moth("die @3 --dice 1 --gm-dice 2 --promote last", HOSTILE)
    moth("note --about @3 --", "- 1. <@123> " + HOSTILE)
    return moth


def test_a_timeline_has_one_chapter_to_a_life_and_says_what_became_of_each_moment(ferry):
    first, second, present = ferry.json("timeline ines")["lives"]
    assert (first["death"]["dice"], first["death"]["gm_dice"]) == ([3], [5, 1])
    assert [moment["became"] and moment["became"]["number"] for moment in first["moments"]] == [
        None,
        14,
    ]
    assert (first["first_date"], first["sessions"][0]["title"]) == ("2026-09-03", "Low Water")
    assert (second["dice"], second["rebirth"]["choice"]) == (2, "lose-from")
    assert (present["death"], present["rebirth"], len(present["moments"])) == (None, None, 2)


def test_the_dead_have_no_present_life(ferry):
    last = ferry.json("timeline rourke")["lives"][-1]
    assert (last["number"], last["death"]["outcome"], last["rebirth"]) == (3, "gain", None)


@pytest.mark.parametrize("kind", ["text", "md", "html", "csv", "json"])
def test_undone_play_is_hidden_unless_asked_for(ferry, kind):
    ferry("undo 11 --yes --reason Unfair")
    assert "Crushed" not in ferry(f"timeline ines --format {kind}")
    shown = ferry(f"timeline ines --format {kind} --undone")
    assert "Crushed" in shown
    assert "Unfair" in shown


@pytest.mark.parametrize("kind", ["text", "md", "html", "svg", "json"])
def test_the_foot_has_the_receipt_and_owns_up_to_a_view_of_the_past(ferry, kind):
    now, then = (ferry(f"timeline ines --format {kind} {at}") for at in ("", "--at 14"))
    assert ferry("receipt").strip() in now
    assert ("view of the past" in now, "view of the past" in then) == (False, True)
    assert ferry.json("audit --receipt", then)["not_covered"] == 42


@pytest.mark.parametrize("who", ["@3", "--all"])
def test_html_needs_no_network_or_script_and_users_text_stays_text(hostile, who):
    hostile("join Bo --tokens 2")
    page = Page(hostile(f"timeline {who} --format html"))
    assert not page.tags & {"script", "link", "img"}
    assert all(link.startswith("#life-") for link in page.links)
    assert page.text.count(HOSTILE) >= 8


def test_svg_is_well_formed_and_stacks_dice_by_defining_moment(hostile):
    picture = ElementTree.fromstring(hostile("timeline @3 --format svg"))
    blocks = picture.findall(".//{*}g[@class='block']")
    blocks = [block.find("{*}rect") for block in blocks]
    assert [block.get("fill") for block in blocks] == [COLOURS[f] for f in ("f0", "f0", "f1")]
    assert float(blocks[2].get("y")) + float(blocks[2].get("height")) == pytest.approx(
        float(blocks[1].get("y")), abs=0.02
    )
    assert HOSTILE in "".join(picture.itertext())


def test_pool_writes_the_chart_of_dice_or_purse(party):
    party("challenge Riya Up --dice 3,3")
    party("pool Riya --purse --output purse.svg")
    blocks = ElementTree.parse("purse.svg").findall(".//{*}g[@class='block']/{*}title")
    assert [block.text for block in blocks] == ["4 tokens", "2 tokens"]


def test_markdown_keeps_users_text_as_text_in_front_matter_body_and_diagram(hostile):
    _, front, body = hostile("timeline @3 --format md").split("---\n", 2)
    assert (yaml.safe_load(front)["title"], yaml.safe_load(front)["deaths"]) == (HOSTILE, 1)
    page = Page(MarkdownIt().enable(["table", "strikethrough"]).render(body))
    assert not page.tags & {"script", "a", "img", "ol"}
    assert page.text.count(HOSTILE) >= 8
    (label,) = re.findall(r'death1\["(.*)"\]', body)
    assert not set(re.sub(r"#\d+;", "", label)) & set(':#;"<>`%[]|')


def test_csv_has_every_die_and_no_formula(hostile):
    rows = list(csv.DictReader(io.StringIO(hostile("timeline @3 --format csv"))))
    assert tuple(rows[0]) == CSV_COLUMNS
    assert [(row["type"], row["dice"], row["gm_dice"]) for row in rows[1:3]] == [
        ("roll", "[1]", ""),
        ("death", "[1]", "[2]"),
    ]
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))]


def test_output_infers_the_format_and_never_overwrites_a_ledger(ferry):
    ferry("timeline ines --output ines.JSON")
    assert json.loads((ferry.folder / "ines.JSON").read_bytes()) == ferry.json("timeline ines")
    assert "never overwritten" in ferry.refused("timeline ines --output campaign.db")
    assert "no format" in ferry.refused("timeline ines --output ines.docx")
    assert "no folder" in ferry.refused("timeline ines --output no/ines.md")


@pytest.mark.posix
def test_a_link_to_a_ledger_is_never_overwritten(ferry):
    (ferry.folder / "trap.md").symlink_to(ferry.path)
    assert "never overwritten" in ferry.refused("timeline ines --output trap.md")


def test_the_party_in_markdown_is_a_folder_with_an_index(ferry):
    ferry("timeline --all --format md --output notes")
    notes = ferry.folder / "notes"
    assert len(list(notes.iterdir())) == 4
    assert "[Zoë Lefèvre](Zo%C3%AB%20Lef%C3%A8vre.md)" in (notes / "index.md").read_text(
        encoding="utf-8"
    )
    assert "Keelhauled" in (notes / "Zoë Lefèvre.md").read_text(encoding="utf-8")


def test_file_names_are_safe_on_windows_and_in_obsidian():
    names = ["../a/b", "a:b", "CON", "nul.txt", "Index", "[[#^|]]", "Dot. ", "雪" * 200]
    stems = ["a b", "a b (2)", "_CON", "_nul.txt", "Index (2)", "character", "Dot", "雪" * 40]
    assert safe_names(names, taken=["index"]) == stems


def test_a_recap_tells_one_session_with_later_rulings_on_it(ferry):
    ferry("undo 11 --yes")
    (message,) = ferry.json("recap 1")["messages"]
    for told in (
        "session 1: Low Water",
        "Where everyone stands",
        "a ruling undid a missed roll",
        ferry("receipt").strip(),
    ):
        assert told in message
    assert "Crushed" not in message
    assert "Keelhauled" in ferry("recap")


def test_a_recap_fits_discord_and_mentions_nobody(hostile):
    for _ in range(12):
        hostile("die @3 --story --dice 6,6 --as-played", "<@123> <@&4> @here 🎲" * 12)
        if hostile.run("rebirth @3 --lose-from @3").code:
            hostile("rebirth @3")
    messages = hostile.json("recap")["messages"]
    assert len(messages) > 2
    assert all(len(message.encode("utf-16-le")) <= 4000 for message in messages)
    assert not re.search("@everyone|@here|<@", "".join(messages))
    assert "".join(messages).count("†") == 13


@pytest.mark.kinds
def test_the_legend_explains_every_outcome_by_the_mark_that_it_has():
    draw = environment().get_template("drawing.svg").module
    assert sorted(each for alike in MARKED_ALIKE for each in alike) == sorted(MARKED)
    marks = [{draw.roll_mark(each) for each in alike} for alike in MARKED_ALIKE]
    assert [len(each) for each in marks] == [1] * len(marks)
    assert len(set.union(*marks)) == len(marks)
    assert set(DEATH_KEY) >= set(DeathOutcome)
    assert len({draw.mark(each) for each in DEATH_KEY}) == len(DEATH_KEY)
