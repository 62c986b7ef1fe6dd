"""The party's story in order."""

import json
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from cli.render.as_json import as_json
from ledger import Campaign
from ledger.model.events import Play
from ledger.storage.codec import EVENT_TYPES
from projections import chronicle
from projections.stories.passages import PASSAGES
from projections.wording.story import as_sentence, ordinal
from tests.support.chronicles import BOOKKEEPING
from tests.support.helpers import SAMPLES, unguarded
from tests.support.kinds import must_cover


@pytest.fixture
def bell(moth):
    moth("play", SAMPLES / "hurried.moth")
    return moth


def passages(story):
    return [each for chapter in story["chapters"] for each in chapter["passages"]]


@pytest.mark.kinds
def test_every_kind_of_play_is_told_unless_it_is_bookkeeping():
    left_out = [EVENT_TYPES[tag] for tag in (*BOOKKEEPING, "gap")]
    must_cover(PASSAGES, "PASSAGES in projections/stories/passages.py", Play, but=left_out)


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("dives to the belfry", "Dives to the belfry."),
        ("Cut the ferry rope", "Cut the ferry rope."),
        ("he knew her mother!", "He knew her mother!"),
        ('said "run."', 'Said "run."'),
        ('said "run"', 'Said "run".'),
        ("it breaks. the bell falls, e.g. down", "It breaks. The bell falls, e.g. down."),
        ("iPhone rings", "iPhone rings."),
        ("élan fails…", "Élan fails…"),
        ("鐘を鳴らす", "鐘を鳴らす"),
        ("))", "))"),
        ("miss you ❤️", "Miss you ❤️"),
        ("miss you <3", "Miss you <3"),
        ("we won :D", "We won :D"),
        ("rolled a 3", "Rolled a 3."),
        ("see https://example.com/map", "See https://example.com/map"),
    ],
)
def test_hurried_words_get_a_capital_and_a_stop_and_nothing_else(typed, told):
    assert as_sentence(typed) == told


def test_deaths_are_counted_in_words_and_then_in_figures():
    assert [*map(ordinal, (1, 10, 11, 21, 112, 1003))] == [
        *("first", "tenth", "11th", "21st", "112th", "1,003rd")
    ]


def test_each_session_is_a_chapter_and_those_who_came_first_open_it(bell):
    chapters = bell.json("chronicle")["chapters"]
    assert [each["session"] for each in chapters] == [1, 2, 3, 4, 5]
    assert [each["kind"] for each in chapters[0]["passages"][:6]] == [
        *["turn"] * 4,
        "note",
        "action",
    ]


def test_play_before_the_first_session_is_a_prologue(ana):
    ana("roll Ana Leapt --target 4 --dice 5")
    assert "The story\n" in ana("chronicle")
    ana("session")
    assert "Prologue\n" in ana("chronicle")


def test_it_tells_the_story_that_stands_in_story_order(bell):
    bell("note Forgotten --after 8")
    bell("move 10 --after 12 --yes")
    standing = {row["number"] for row in bell.json("log") if row["stands"]}
    told = [each["number"] for each in passages(bell.json("chronicle"))]
    assert set(told) <= standing
    assert len(told) == len(set(told))
    assert told[5:11] == [8, 67, 11, 12, 10, 13]


def test_shared_play_is_told_once_and_names_are_those_of_the_time(bell):
    text = bell("chronicle")
    assert (text.count("Ties off the bell"), text.count("Rested")) == (1, 1)
    assert "Marisol: Ties off the bell. With the help of Brannoch." in text
    assert "Isolde: Took the name Isolde Bellwether." in text
    assert "The second death of Isolde Bellwether" in text


def test_rulings_are_footnotes_that_name_no_login(bell):
    bell("undo 8 --reason cocked --by root --yes")
    text = bell("chronicle")
    assert "Session 1: Low Water [1]" in text
    assert "[1] Isolde Bellwether: A ruling undid a roll. “Cocked.”" in text
    assert "“Kept the lamp lit”. [2]" in text
    assert "root" not in text
    assert "Dives to the belfry" not in text


def test_lives_lie_on_one_axis(bell):
    story = bell.json("chronicle")
    lives = {each["name"]: each["lives"] for each in story["cast"]}
    assert [each["how"] for each in lives["Tobias Venn"]] == ["Eels.", "The wave.", ""]
    assert [each["ending"] for each in lives["Brannoch"]] == ["retirement"]
    told = passages(story)
    assert story["steps"] == len(told)
    assert told[lives["Tobias Venn"][0]["end"]]["text"] == "Eels."


def test_one_session_ends_with_the_sheets_of_that_night(bell):
    story = bell.json("chronicle --session 2")
    assert [each["session"] for each in story["chapters"]] == [2]
    assert [each["name"] for each in story["dead"]] == ["Isolde", "Tobias Venn"]
    assert [each["deaths"] for each in story["sheets"]] == [1, 1, 1, 0]
    assert "1 to 5" in bell.refused("chronicle --session 9")


def test_a_view_of_the_past_tells_what_was_later_undone(bell):
    story = bell.json("chronicle --at 41")
    assert story["dead"][-1]["how"] == "Falls."
    assert "A view of the past" in story["view"]


def test_python_gives_what_the_command_does(bell):
    with Campaign.open(bell.path) as campaign:
        story = json.loads(as_json(chronicle(campaign.history())))
    assert story.items() <= bell.json("chronicle").items()


@pytest.mark.parametrize("kind", ["html", "md"])
def test_users_text_stays_text(moth, kind):
    nasty = "<img src=x> *b* [a](http://x) # h"
    moth("init", nasty, "--why-death-fails", nasty)
    moth("session", nasty)
    moth("join", nasty, "--player", nasty, "--moment", nasty, "--archetype", nasty)
    moth("roll @3", nasty, "--target", 4, "--dice", 1, "--result", nasty)
    moth("die @3", nasty, "--dice", 1, "--gm-dice", 6, "--promote", "last")
    moth("note", nasty)
    page = moth(f"chronicle --format {kind}")
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(MarkdownIt().render(page) if kind == "md" else page)
    assert not [tag for tag, has in tags if tag == "img" or "http" in has.get("href", "")]


def test_a_damaged_ledger_gets_no_receipt(bell):
    with unguarded(bell.path) as db:
        db.execute("UPDATE events SET body = replace(body, 'belfry', 'attic')")
    result = bell.run("chronicle")
    assert (result.code, "Receipt" in result.out) == (3, False)


def footnotes(moth, flags=""):
    chapters = moth.json(f"chronicle {flags}")["chapters"]
    return [
        [(each["who"], each["what"], each["at"]) for each in chapter["footnotes"]]
        for chapter in chapters
    ]


def test_a_ruling_has_a_footnote_in_each_chapter_that_it_reached(ana):
    ana.play("""
        session
        die Ana Fell --story --dice 1
        session
        rebirth Ana --lose-from @2
        undo 4 --keep-rebirth --yes
    """)
    kept = [("Ana", "kept what the rebirth did, without the death", 6)]
    assert footnotes(ana) == [[("Ana", "undid a death", None)], kept]
    assert footnotes(ana, "--session 2") == [kept]


def test_the_first_chapter_has_the_footnotes_of_a_prologue_that_is_gone(ana):
    ana.play("roll Ana Leapt --target 4 --dice 5\nundo 3 --yes\nsession")
    assert footnotes(ana) == footnotes(ana, "--session 1") == [[("Ana", "undid a roll", None)]]


def test_play_that_fell_with_a_joining_has_its_footnote(ana):
    ana.play("join Bo --moment Hid\ndie Bo Fell --story --dice 1\nundo 3 --yes")
    assert footnotes(ana) == [[("Bo", "took away a death", None)]]


def test_a_death_that_stands_in_retirement_is_in_the_picture(ana):
    ana("die Ana Fell --story --dice 1")
    ana("edit Ana --retire --after 2 --yes")
    (member,) = ana.json("chronicle")["cast"]
    assert [life["ending"] for life in member["lives"]] == ["retirement", "death"]


def test_one_from_a_paper_sheet_is_billed_with_their_first_defining_moment(ana):
    ana("join Di --defining 'Swore an oath=2' --deaths 2")
    member = ana.json("chronicle")["cast"][1]
    assert (member["first_moment"], member["lives"][0]["life"]) == ("Swore an oath", 3)


def test_an_undone_death_is_footnoted_on_the_roll_that_stands(ana):
    ana.play("""
        roll Ana Leapt --target 4 --dice 1
        die Ana Fell --dice 1 --gm-dice 6 --promote last
        undo 5 --yes
    """)
    what = "undid a death that followed this roll, and with it a rebirth"
    assert footnotes(ana) == [[("Ana", what, 3)]]
    assert "Leapt [1]" in ana("timeline Ana")


def test_a_roll_of_another_chapter_does_not_take_the_footnote(ana):
    ana.play("roll Ana Leapt --target 4 --dice 1\nsession\ndie Ana Fell --dice 1\nundo 6 --yes")
    assert footnotes(ana) == [[], [("Ana", "undid a death", None)]]


def test_a_note_is_the_narrators_and_a_farewell_joins_its_retirement(ana):
    ana("note 'the wound aches' --about Ana")
    ana("edit Ana --retire --note 'goes home'")
    text = ana("chronicle")
    assert "  About Ana: The wound aches.\n  Ana: Retired. Goes home.\n" in text
    assert "> **About Ana**: The wound aches.\n**Ana**: Retired. Goes home.\n" in ana("recap")


def test_dice_are_told_apart(ana):
    ana("die Ana Fell --story --dice 2 --gm-dice 6,3 --as-played")
    for view in ("chronicle", "timeline Ana"):
        assert "2 against the GM's 6 and 3" in ana(view)


@pytest.mark.parametrize("view", ["chronicle", "chronicle --format html", "recap"])
def test_a_sessions_title_gets_a_capital(ana, view):
    ana("session 'low tide'")
    assert "Low tide" in ana(view)


def test_the_help_says_where_books_and_pictures_come_from(moth):
    assert "moth chronicle --output book.pdf" in moth("--help")
    for command in ("chronicle", "timeline"):
        assert "a book in PDF, or a picture" in " ".join(moth(command, "--help").split())
