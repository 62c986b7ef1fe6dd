"""Searching the log at the web table, and what its pages say of the time and the campaign."""

import time

import pytest
from playwright.sync_api import expect

from cli.render.times import time_with_zone
from tests.support.helpers import EXAMPLES
from tests.support.serving import serving


def rows(page):
    return sorted(int(has["data-number"]) for _, has in page.tags if "data-number" in has)


def test_a_search_finds_all_its_words_in_whatever_a_row_shows(moth):
    moth("play", EXAMPLES / "salt-road.moth")
    moth("undo 29 --yes --by Zed")
    moth("edit Ilo --rename 'Father Obi'")
    with serving() as table:
        for typed, found in {
            "maren bridge": [31, 33, 34],
            "BRIDGE, Maren": [31, 33, 34],
            "teodora death": [38, 47],
            "undone": [29],
            "ilo mixed against": [9, 40],
            "zed": [29, 58],
            "disputed": [31, 33],
            "26": [26],
            "27": [26],
            "ilo pillar": [51],
            "maren pillar": [],
        }.items():
            assert rows(table.gm.get(f"log?search={typed}")) == found, typed
        assert "Go to @26" in table.gm.get("log?search=26").text
    assert moth.json("log --search 'maren bridge'") == []
    assert [row["number"] for row in moth.json("log --search 'glass bridge'")] == [31, 32, 33]


def test_a_search_that_finds_nothing_says_what_to_try(table):
    assert "shorter words" in table.gm.get("log?search=bells").text
    assert rows(table.gm.get("log?search=bel")) == [2]
    assert "shorter words" not in table.gm.get("log?who=3&until=2").text


def test_going_to_a_number_keeps_what_was_typed_and_chosen(table):
    page = table.gm.get("log?search=@2&who=3")
    assert rows(page) == [1, 2, 3]
    assert page.forms[""]["search"] == ["@2"]
    assert [has["value"] for _, has in page.tags if "selected" in has] == ["3"]


def test_a_ruling_at_the_start_of_a_page_gets_no_heading_of_its_own(moth, table):
    moth.play("""
        session Wells --on 2020-03-01
        note Rain
        dispute 5 --reason Zed
        note Zed
    """)
    page = table.gm.get("log?search=zed")
    assert (rows(page), [tag for tag, _ in page.tags].count("time")) == ([6, 7], 1)


@pytest.mark.posix
def test_a_time_names_its_zone(table, monkeypatch):
    assert " UTC" in table.gm.get("event?n=2").text.split("Recorded")[1][:30]
    try:
        with monkeypatch.context() as elsewhere:
            elsewhere.setenv("TZ", "NST+3:30")
            time.tzset()
            assert time_with_zone("2001-02-03T12:00:00+00:00") == "2001-02-03 08:30 UTC-03:30"
    finally:
        time.tzset()


def test_an_open_page_keeps_up_with_the_title_and_keeps_its_box(moth, table, visit):
    page = visit(table.gm)
    page.goto(table.gm.url + "gm")
    page.get_by_text("Look back", exact=True).click()
    page.locator("#past-at").fill("2")
    moth("correct 1 --text '<b>Salt' --yes")
    moth("session Wells")
    expect(page.locator("header .campaign")).to_have_text("<b>Salt")
    expect(page).to_have_title("GM · <b>Salt")
    expect(page.locator("#past-session")).to_contain_text("Wells")
    expect(page.locator("#past-at")).to_have_value("2")


def test_only_one_heading_sticks_to_the_top_of_the_log(moth, table, visit):
    moth.play(("session\n" + "note Rain\n" * 15) * 3)
    page = visit(table.gm)
    page.goto(table.gm.url + "log")
    page.locator("#row-1").scroll_into_view_if_needed()
    tops = page.locator(".day").evaluate_all("all => all.map(e => e.getBoundingClientRect().top)")
    assert sum(abs(top) < 1 for top in tops) == 1


def test_a_death_says_that_the_gm_had_no_dice(moth, table):
    moth("die Ana Fell --story --dice 6")
    assert "against the GM, who had" in table.gm.get("log").text
