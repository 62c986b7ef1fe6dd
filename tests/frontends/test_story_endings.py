"""How a life ends and begins, in every format."""

import pytest

from tests.support.reading import FORMATS, in_order, read

DIES = "die Ana Fell --story --dice 6"


@pytest.mark.parametrize("kind", FORMATS)
def test_what_came_after_a_death_is_told_after_it_and_before_the_rebirth(ana, kind):
    ana.play(f"session\nnote Feared --about Ana\n{DIES}\nsession Wake\nnote Buried --about Ana")
    told = ("Feared", "Threw 6", "Session 2: Wake", "Buried")
    assert in_order(read(ana, "timeline Ana", kind), *told, "Not yet reborn")
    ana("rebirth Ana --lose-from @2")
    assert in_order(read(ana, "timeline Ana", kind), *told, "Reborn, with")


def test_rows_are_in_story_order_and_a_lifes_events_keep_what_followed_its_death(ana):
    ana.play(f"{DIES}\nnote Buried --about Ana")
    assert in_order(read(ana, "timeline Ana", "csv"), "Fell", "Buried")
    assert ana.json("timeline Ana")["lives"][0]["events"][-1]["text"] == "Buried"


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("line", ["timeline Ana", "chronicle"])
def test_one_who_retires_while_dead_is_dead_for_good(ana, line, kind):
    ana.play(f"{DIES}\nedit Ana --retire --note Farewell")
    story = read(ana, line, kind)
    assert in_order(story, "no dice", "Stayed dead.", "Farewell.")
    assert "dead for good" in story
    assert not [word for word in ("awaiting", "reborn", "retired") if word in story.lower()]


def test_the_sheet_agrees_and_a_return_opens_the_way_to_a_rebirth(ana):
    ana.play(f"{DIES}\nedit Ana --retire")
    assert "· DEAD for good · 1 death" in ana("sheet Ana")
    ana("edit Ana --return")
    assert "dead, awaiting rebirth" in ana("timeline Ana")
    ana("rebirth Ana --lose-from @2")


@pytest.mark.parametrize("kind", FORMATS)
def test_a_life_with_no_play_promises_no_more(ana, kind):
    ana.play(f"{DIES} --lose-from @2")
    assert "The record ends as this life begins." in read(ana, "timeline Ana", kind)
    ana("edit Ana --tokens 2")
    story = read(ana, "timeline Ana", kind)
    assert "The record ends" not in story
    assert "Along the way: 1 hand adjustment." in story


@pytest.mark.parametrize("kind", FORMATS)
def test_a_life_is_dated_from_its_rebirth_to_its_death(ana, kind):
    ana.play(f"""
        session --on 2020-09-01
        {DIES} --lose-from @2
        session Storm --on 2020-09-08
        die Ana Sank --story
        session --on 2020-09-15
        note Buried --about Ana
    """)
    span = "1 September 2020 to 8 September 2020 · sessions 1 to 2"
    assert in_order(read(ana, "timeline Ana", kind), "Life 2", span, "Session 2: Storm")
    life = ana.json("timeline Ana")["lives"][1]
    assert (life["first_date"], life["last_date"]) == ("2020-09-08", "2020-09-15")
    assert [each["number"] for each in life["sessions"]] == [2, 3]


@pytest.mark.parametrize("kind", FORMATS)
def test_no_die_is_said_to_be_lost_without_a_rebirth(ana, kind):
    ana(DIES)
    assert "Higher than the GM. Not yet reborn." in read(ana, "timeline Ana", kind)
    ana("rebirth Ana --lose-from @2")
    assert "Higher than the GM: a die is lost" in read(ana, "timeline Ana", kind)
