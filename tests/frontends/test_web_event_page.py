"""An event's page, and the pages that a ruling leads to."""

import json
import re

import pytest

from projections.rulings.loose_ends import WHAT_A_LOOSE_END_IS
from tests.support.helpers import EXAMPLES, bodies
from tests.support.serving import serving


@pytest.fixture
def road(moth):
    moth("play", EXAMPLES / "salt-road.moth")
    with serving() as table:
        yield table


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


def store(gm, preview, page):
    assert preview.status == 200, preview.text
    stored = gm.post(preview.forms[""], page)
    assert stored.status == 200, stored.text
    return stored


def button(page, **fields):
    """The form of the one remedy whose command has these fields."""
    (form,) = (
        form
        for form in page.forms.values()
        if "remedy" in form and fields.items() <= json.loads(form["remedy"][0])[1][0][1].items()
    )
    return form


def test_it_opens_with_what_happened_then_the_dispute_the_rulings_and_the_facts(moth, road):
    gm, page = road.gm, "event?n=12"
    moth("dispute 12 --by Ada --reason Cocked")
    rulings = ("Uphold it", "Undo it", "Roll again", "Correct it", "Give it away", "Move it")
    opening = ("Maren Voss's roll @12", "Held the rope", "It led to @14", "Open dispute @58")
    assert in_order(gm.get(page).text, *opening, *rulings, "Facts", "The odds it had")
    assert not set(road.players["Ada"].get(page).forms) - {"dispute-12"}
    assert "Rule on @12" in gm.get("event?n=58").text
    assert "Rule on 2 open disputes" in gm.get().text
    assert "Held the rope" in gm.get("settle").text

    gm.does("uphold-12", page, reason="It lay flat")
    ended = gm.get(page).text
    assert in_order(ended, "Closed dispute @58", "Cocked", "How it ended", "@59", "flat", "Undo it")
    assert "Uphold it" not in ended
    assert "Open dispute" in gm.get(f"{page}&at=58").text
    moth("dispute 12 --by Ada --reason Still")
    moth("undo 14 --yes")
    assert in_order(gm.get(page).text, "Closed dispute @58", "Open dispute @60")


def test_a_form_that_comes_back_does_not_revert_a_later_correction(moth, table):
    gm, page = table.gm, "event?n=4"
    moth("roll Ana Leapt --target 4 --dice 5")
    form = gm.form("correct-4", page)
    moth("correct 4 --text Jumped --target 5")
    for slip in ({"dice": "x"}, {"dice": "6", "back": "on"}):
        returned = gm.post(form | slip, page).forms["correct-4"]
        assert [returned[name] for name in ("text", "target")] == [["Jumped"], ["5"]]
        assert returned["dice"] == [slip["dice"]]
    store(gm, gm.post(returned, page), page)
    facts = moth.json("show 4")["facts"]
    assert (facts["action"], facts["target"]) == ("Jumped", 5)


def test_dice_are_shown_apart_and_rolled_again_with_real_dice_or_not(moth, road):
    gm, page = road.gm, "event?n=26"
    assert gm.form("correct-26", page)["dice"] == ["6 1"]
    store(gm, gm.send("correct-26-again", page, dice="52"), page)
    assert gm.form("correct-26", page)["dice"] == ["5 2"]
    store(gm, gm.send("correct-26-again", page), page)
    assert [bool(body["facts"].get("rerolled")) for body in bodies(moth.path)[57:59]] == [
        False,
        True,
    ]
    assert {"dice", "gm-dice"} <= gm.form("correct-14-again", "event?n=14").keys()


def test_a_roll_is_given_away_with_any_number_of_the_new_owners_defining_moments(moth, table):
    gm, page = table.gm, "event?n=7"
    gm.does("join-paper", "gm", what="Cy", defining="Sang = 1\nSwam = 2")
    moth("roll Ana Leapt --target 4 --dice 5")
    offered = [has["value"] for _, has in gm.get(page).tags if "give-4-using" in has.get("id", "")]
    assert offered == ["@5", "@6"]
    assert gm.send("correct-7-give-4", page, using=offered).status == 422
    store(gm, gm.send("correct-7-give-4", page, using=offered, dice="5 2 1"), page)
    facts = moth.json("show 7")["facts"]
    assert (facts["character"], facts["using"]) == (4, [5, 6])
    store(gm, gm.send("correct-7-give-3", page, using=[], unaided="on", dice=""), page)
    assert moth.json("show 7")["facts"]["using"] == []


def test_a_challenge_is_given_to_its_helper(moth, table):
    gm, page = table.gm, "event?n=4"
    moth("challenge Ana Climbed --skill climbing --helper Bo")
    store(gm, gm.send("correct-4-give-3", page, skill="cooking", reroll="on"), page)
    facts = moth.json("show 4")["facts"]
    assert (facts["character"], facts["skill"], facts["helpers"]) == (3, "cooking", [])


def test_a_move_takes_along_what_the_roll_caused_unless_told_not_to(moth, table):
    gm, page = table.gm, "event?n=4"
    moth.play("""
        roll Ana Leapt --target 4 --dice 1
        die Ana Fell --dice 1 --gm-dice 6
        note Rain
    """)
    assert "with-effects" not in gm.form("move-7", "event?n=7")
    store(gm, gm.send("move-4", page, after_event="7"), page)
    assert moth.json("show 6")["moved_by"]


def test_a_refused_move_offers_to_take_along_what_the_roll_caused(moth, table):
    gm, page = table.gm, "event?n=4"
    moth.play("""
        roll Ana Leapt --target 4 --dice 1
        die Ana Fell --dice 1 --gm-dice 6
        note Rain
    """)
    by_its_former_name = gm.form("move-4", page, after="7", after_event=[], with_effects=[])
    refused = gm.post(by_its_former_name, page)
    assert refused.forms["move-4"]["after-event"] == ["7"]
    preview = gm.post(button(refused, with_effects=True), page)
    moth("note Sun")
    again = gm.post(preview.forms[""], page)
    assert (again.status, len(bodies(moth.path))) == (409, 8)
    assert gm.post(again.forms[""], page).status == 200
    assert moth.json("show 6")["moved_by"]


def test_accepting_a_loose_end_goes_stale_only_with_that_event(moth, table):
    gm, page = table.gm, "event?n=4"
    moth("roll Ana Leapt --target 4 --dice 55 --as-played")
    outdated = button(gm.get("settle"), events=[4])
    moth("correct 4 --dice 555 --as-played")
    assert gm.post(outdated, "settle").status == 409

    accepting = button(gm.get("settle"), events=[4])
    moth("dispute 4 --reason Unfair")
    moth("roll Bo Swam --target 4 --dice 55 --as-played")
    assert button(gm.get(page), events=[4])
    assert gm.post(accepting, "settle").status == 200
    row = moth.json("show 4")
    assert (row["loose_end"], row["disputed"]) == (False, True)


def test_pages_explain_loose_ends_and_use_no_stored_names(moth, road):
    moth("undo 12 --yes")
    for page in ("", "log", "gm", "settle", "event?n=26", "late?after=31", "?at=58"):
        assert WHAT_A_LOOSE_END_IS in road.gm.get(page).text, page
    moth("redo --yes")
    rebirths = [row["number"] for row in moth.json("log") if row["type"] == "rebirth"]
    moth("correct 35 --add-to @15 --yes")
    pages = [f"event?n={number}{at}" for number in (*rebirths, 60) for at in ("", "&at=60")]
    for page in (*pages, "log", "audit", "settle", "late?after=34"):
        assert not re.search("(?i)subject|lose-from|add-to", road.gm.get(page).text), page


def test_forgotten_play_opens_on_the_character_whose_event_it_follows(moth, table):
    moth.play("""
        session Wells
        roll Bo Swam --target 4 --dice 5
        session
        roll Bo Sank --target 4 --dice 1
    """)
    for place in ("after-event=5", "after=5", "after-session=1"):
        page = table.gm.get(f"late?{place}")
        assert "roll-3-late" in page.forms
        assert in_order(page.text, "It follows", "Swam", "1 moment in this life", "A roll")
        assert "Sank" not in page.text
    assert "roll-2-late" in table.gm.get("late?after-event=5&who=2").forms
    assert "roll-2-late" in table.gm.get("late?after-event=4").forms


def test_looking_back_starts_from_a_session(moth, table):
    moth.play("""
        session Wells
        note Rain
        session
        note Sun
    """)
    pat = table.players["Pat"]
    assert "./?at-session=1" in [has.get("href") for _, has in pat.get("log").tags]
    assert "As the table saw it after @5" in pat.get("?at-session=1").text
    moth("note Hail --after-session 1 --yes")
    then = pat.get("?at-session=1").text
    assert ("Hail" in then, "Sun" in then) == (True, False)
    assert "There is no session 3" in pat.get("?at-session=3").text


def test_rolling_again_asks_for_the_dice_that_are_due_at_that_place(moth, road):
    assert "Real dice 2 dice, a digit each" in road.gm.get("event?n=26").text
    moth("undo 12 --yes")
    assert "Real dice 1 die, a digit each" in road.gm.get("event?n=26").text
    store(road.gm, road.gm.send("correct-26-again", "event?n=26", dice="5"), "event?n=26")

    assert "dice" not in road.gm.form("correct-47-again", "event?n=47")
    moth("undo 38 --yes")
    assert "The player's new dice 1 die" in road.gm.get("event?n=47").text


def places(page):
    options = [has for tag, has in page.tags if tag == "option" and has["value"]]
    return [has["value"] for has in options if "disabled" not in has]


def test_a_move_offers_places_by_name_and_the_log_says_where_it_went(moth, road):
    gm, page = road.gm, "event?n=24"
    moth("note Dusk --after 28 --yes")
    moth("move 44 --after 26 --yes")
    offered = gm.get(page)
    assert '@26 (Maren Voss\'s roll "Roped the party across the crust")' in offered.text
    assert in_order(places(offered), "session=1", "event=22", "event=44", "event=58", "session=2")
    assert not {"event=23", "event=24", "event=25"} & set(places(offered))

    both = gm.send("move-24", page, place="event=26", after_event="7")
    assert (both.status, "Keep one or the other" in both.text) == (422, True)
    store(gm, gm.send("move-24", page, place="event=26"), page)
    for each in (page, "log"):
        assert "put just after @26 (Maren Voss's roll" in gm.get(each).text
    store(gm, gm.send("move-24", page, place="session=1"), page)
    assert moth.json("show 24")["session"] == 1


def test_looking_back_by_session_keeps_the_rest_of_the_address(road):
    page = road.gm.get("event?n=12&at-session=1&page=x")
    assert dict(page.url.params) == {"n": "12", "page": "x", "at": "15"}
    assert "Maren Voss's roll @12" in page.text


def test_facts_and_the_tables_choices_are_in_a_gms_words(road):
    ada = road.players["Ada"]
    assert in_order(ada.get("event?n=14").text, "Facts", "The GM's dice", "Killed by @12")
    assert "Drew on" in ada.get("event?n=12").text
    preview = road.gm.send("undo-12", "event?n=12").text
    assert "Let it all fall There was no death, and no rebirth." in preview
    assert preview.count(WHAT_A_LOOSE_END_IS) == 1
