"""On a phone, the first screen is what to do now."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import PHONE, choose_move, sees, write
from tests.support.words import roll, words_stored

LEAP = {"what": "Leapt", "target": "4"}
OWN_TARGET = "Pat set this target"


def answer_class(page):
    (answer,) = (has for _, has in page.tags if has.get("id") == "answer")
    return answer["class"]


def test_one_move_leads_at_each_turn(moth, table):
    pat, gm = table.players["Pat"], table.gm
    assert (pat.get().open_moves, gm.get().open_moves) == (["roll-2"], ["call-2"])
    assert pat.does("roll-2", **LEAP, dice="6").open_moves == ["narrate-4"]
    assert pat.does("challenge-2", what="A wall", dice="12").open_moves == ["opportunity-2"]
    assert pat.does("opportunity-2", benefit="effect").open_moves == ["challenge-2"]
    assert pat.send("note-2").open_moves == ["note-2"]
    assert gm.does("call-2", what="Hold on", target="5").open_moves == []
    called = pat.get()
    assert called.open_moves == called.called["form"]
    assert pat.post(called.called | {"dice": "1"}).open_moves == []
    assert gm.get().open_moves == ["die-2"]
    gm.does("die-2", what="Fell", ask="on")
    assert pat.get().open_moves == ["throw-2"]
    assert pat.does("throw-2").open_moves == ["rebirth-2"]


def test_play_is_shown_as_play_in_the_colour_of_its_outcome(moth, table):
    pat = table.players["Pat"]
    missed = pat.does("roll-2", **LEAP, dice="2")
    assert "fell-miss" in answer_class(missed)
    assert "Ana: Leapt Miss 2 against 4 · real dice" in missed.text
    assert "noted the moment" not in missed.text
    assert "Ana: Leapt" in pat.get("log?search=against+real").text
    moth("challenge Ana Climbed --skill climbing --no-gear --helper Bo --dice 6,1")
    paid = "6 1 for 2 tokens, with climbing, without gear, helped by Bo"
    assert f"Success with a mishap {paid}" in pat.get().text
    moth("die Ana Fell --gm-dice 6")
    assert "the GM's 6 · the GM's real dice" in pat.get().text


@pytest.mark.parametrize(
    ("ruling", "since"),
    [
        ("undo 4 --yes", "It no longer counts."),
        ("correct 4 --dice 1 --yes", "It has since been corrected."),
    ],
)
def test_a_throw_that_is_sent_again_says_if_it_has_been_overruled(moth, table, ruling, since):
    pat = table.players["Pat"]
    leap = pat.form("roll-2", **LEAP, dice="6")
    pat.post(leap)
    again = pat.post(leap)
    assert (since in again.text, answer_class(again)) == (False, "answer fell-success")
    moth(ruling)
    again = pat.post(leap)
    assert (since in again.text, answer_class(again)) == (True, "answer down")


def test_a_player_hears_of_an_offer_and_their_death_on_any_page(moth, table):
    pat, sam = table.players.values()
    offer, death = "Bo offers a token for Ana's next challenge", "Ana has died"
    sam.does("offer-3", to="2")
    assert (offer in pat.get("log").text, offer in sam.get("log").text) == (True, False)
    page = pat.get()
    assert (page.open_moves, page.forms["challenge-2"]["helper"]) == (["challenge-2"], ["@3"])
    assert "on offer to Ana" in sam.get().text
    pat.does("challenge-2", what="A wall", dice="33")
    assert offer not in pat.get("log").text
    assert "on offer to Ana" not in sam.get().text
    moth("die Ana Fell --story")
    assert (death in pat.get("deaths").text, death in sam.get("deaths").text) == (True, False)


@pytest.mark.parametrize(
    ("ruling", "news"),
    [
        ("uphold 4", 'The GM ruled against your dispute: Bo\'s roll "Swam" stands.'),
        ("uphold 4 --reason Flat", 'Bo\'s roll "Swam" stands. The reason: “Flat”'),
        ("undo 4 --yes", 'You won your dispute: Bo\'s roll "Swam" no longer counts.'),
        ("correct 4 --dice 2 --yes", 'ruled on your dispute: Bo\'s roll "Swam" is now a miss.'),
    ],
)
def test_a_dispute_is_filed_once_and_its_end_says_who_won(moth, table, ruling, news):
    pat, sam = table.players.values()
    moth("roll Bo Swam --target 4 --dice 6")
    first, second = (pat.form("dispute-4", "event?n=4", reason="Cocked") for _ in range(2))
    assert "dispute-4" not in pat.post(first, "event?n=4").forms
    assert "already stored" in pat.post(first, "event?n=4").text
    assert "You have already disputed @4, at @6" in pat.post(second, "event?n=4").text
    assert "dispute-4" in sam.get("event?n=4").forms
    moth("dispute 4 --by Pat --reason Again")  # The shell still may.
    moth(ruling)
    assert (pat.get("log").text.count(news), sam.get("log").text.count(news)) == (1, 0)
    stands = "How it ended: The GM ruled against it. Bo's roll stands."
    assert (stands in sam.get("event?n=4").text) == ruling.startswith("uphold")


def test_joining_takes_only_the_chosen_games_fields(moth, table):
    pat = table.players["Pat"]
    assert "need a first Defining Moment" in pat.send("join", what="Cy", game="both").text
    assert "need an archetype or a skill" in pat.send("join", what="Cy", game="tokens").text
    typed = {"moment": "Woke", "skill": "sailing"}
    assert pat.does("join", what="Cy", game="moments", **typed).open_moves == ["roll-4"]
    assert "challenge-4" not in pat.get("?who=4").forms
    assert pat.does("join", what="Di", game="tokens", **typed).open_moves == ["challenge-5"]
    assert "roll-5" not in pat.get("?who=5").forms


def test_the_odds_say_why_there_can_be_no_success(table):
    odds = "odds?command=roll&who=2&"
    assert "no die beats a 6" in table.gm.get(odds + "using=@2&target=6").text
    assert "always a miss" in table.gm.get(odds + "unaided=on&target=6").text
    helped = table.gm.get("odds?command=challenge&who=2&skill=climbing&helper=@3").text
    assert "Ana pays nothing and Bo pays 1 of their 5 tokens" in helped
    assert "beat" not in table.gm.get(odds + "using=@2&target=5").text


def test_a_roll_answers_only_the_call_that_its_form_showed(moth, table):
    pat, gm = table.players["Pat"], table.gm
    own = pat.form("roll-2", **LEAP)
    gm.does("call-2", what="Duck", target="4")
    first = pat.get().called
    gm.does("call-2", what="Run", target="4")
    for stale in (own, first):
        refused = pat.post(stale | {"dice": "6"})
        assert "The GM now calls for a roll against 4: Run" in refused.text
        assert (refused.called["what"], refused.called["dice"]) == (["Run"], [""])
    assert moth.json("log --type roll") == []


def test_the_gm_sees_a_target_that_a_player_set(moth, table):
    pat, gm = table.players["Pat"], table.gm
    gm.does("call-2", what="Duck", target="4")
    called = pat.get().called | {"dice": "4"}
    pat.post(called)
    pat.post(called)  # A repeat finds no call, and is no new roll.
    gm.does("roll-2", **LEAP, dice="4")
    moth("roll Ana Swam --target 4 --dice 4 --by Pat")
    assert OWN_TARGET not in gm.get().text
    pat.does("roll-2", **LEAP, dice="4")
    assert gm.get().text.count(OWN_TARGET) == 1
    moth("dispute 7 --by Sam --reason Easy")
    for page in ("event?n=7", "log", "settle"):
        assert gm.get(page).text.count(OWN_TARGET) == 1, page
    moth("correct 7 --target 5 --yes")
    assert OWN_TARGET not in gm.get().text


def test_the_button_is_in_reach_and_a_phone_keeps_its_place(moth, table, visit):
    moth("join Cy --player Pat --defining Woke=1 --defining Ran=2 --defining Hid=1 --skill sailing")
    pat = visit(table.players["Pat"], PHONE | {"viewport": {"width": 320, "height": 568}})
    pat.locator("#tab-4").tap()
    button = pat.locator("#roll-4-send").bounding_box()
    assert button["y"] + button["height"] <= pat.locator("header nav").bounding_box()["y"]

    pat.route("**/odds?*", lambda route: route.abort(), times=1)
    pat.get_by_role("checkbox", name="Woke").tap()
    sees("No odds for now", pat, within="#roll-4")
    sees("1 die. Choose a target", pat, within="#roll-4")

    choose_move(pat, "Write a note")
    write(pat, "About Cy", "Half a no")
    table.gm.does("call-4", "?who=4", target="5")
    sees("calls for a roll", pat, within="#moves")
    expect(pat.get_by_label("About Cy")).to_be_focused()
    pat.get_by_role("link", name="asks Cy to roll").tap()
    expect(pat.get_by_role("button", name="Roll", exact=True)).to_be_in_viewport()
    table.gm.does("call-4-off", "?who=4")

    moth("dispute 3 --by Pat --reason Late")
    moth("uphold 3")
    pat.get_by_role("link", name="Log", exact=True).tap()
    pat.wait_for_url("**/log")
    pat.get_by_role("button", name="Dismiss").tap()
    pat.get_by_role("link", name="Table", exact=True).tap()
    sees("Cy", pat, within="#panel-heading")
    expect(pat.get_by_label("About Cy")).to_have_value("Half a no")
    expect(pat.locator("#call .notice")).to_be_hidden()


def test_a_phone_says_that_it_draws_a_word_and_which(moth, table, visit):
    moth("seal")
    pat = visit(table.players["Pat"])
    pat.get_by_label("None of them").check()
    sees("this device adds a random word", pat, within="#roll-2")
    expect(pat.locator("#roll-2 [name=word]")).to_be_enabled()
    pat.get_by_label("Rang the bell").check()
    write(pat, "Real dice", "5")
    sees("Real dice need no seal", pat, within="#roll-2")
    roll(pat)
    sees(f"“{words_stored(moth)[0]}”, which this device drew for you", pat, within="#answer")
    moth("roll Bo Swam --target 4")
    marks = ["Sealed, but with no player's word", "Sealed with a word"]
    expect(pat.locator("#rows .seal summary")).to_have_text(marks)
    expect(pat.locator("#latest")).to_be_visible()
    sees("Bo: Swam", pat, within="#latest")
