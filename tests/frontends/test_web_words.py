"""A player's word in a real Chromium, at an honest table."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import DESK, choose_move, press, sees, write
from tests.support.serving import serving
from tests.support.words import ALARM, audit_lists, fill_roll, roll, words_sent_by, words_stored


@pytest.fixture
def sealed(moth, table):
    moth("seal")
    return moth


def test_after_the_gm_seals_a_phone_just_rolls(ana, visit):
    with serving() as table:
        pat, gm = visit(table.players["Pat"]), visit(table.gm, DESK)
        fill_roll(pat)
        gm.goto(table.gm.url + "gm")
        gm.get_by_text("Seal the dice", exact=True).click()
        press(gm, "Seal")
        expect(gm.locator("#answer code")).to_have_text(ana("receipt").strip())
        expect(pat.locator("#roll-2 .word")).to_be_visible()
        press(pat, "Roll")
        pat.locator("#answer .seal summary").click()
        expect(pat.locator("#answer").get_by_text("neither choose nor foresee")).to_be_visible()

        gm.goto(table.gm.url)
        gm.get_by_text("Tempt fate").click()
        roll(gm)
        sees("with no player's word", gm, within="#answer .seal")
        expect(pat.locator("#rows .seal")).to_have_count(2)
        assert [len(word) for word in words_stored(ana)] == [12, 0]
        audit_lists(pat, table.players["Pat"], vouched=1)
        sees("One seal: 2 throws, 1 with a word, none missing.", pat, within="#replayed")


def test_a_call_a_challenge_and_a_death_each_get_a_word_of_their_own(sealed, table, visit):
    sealed("roll Ana Ran --target 4 --dice 6")  # So that the GM has a die, however the next falls.
    page = visit(table.players["Pat"])
    table.gm.does("call-2", "?who=2", target="5")
    sees("calls for a roll against 5", page, within="#moves")
    roll(page)
    page.get_by_text("Face a challenge").click()
    write(page, "What is overcome?", "The wall")
    page.get_by_role("radio", name="climbing").check()
    page.get_by_label("The needed gear is missing").check()
    press(page, "Pay and roll")
    table.gm.does("die-2-story", "?who=2", what="Fell", ask="on")
    page.locator("#throw-2 [name=dice]").fill("3")  # The GM's side is still the product's.
    press(page, "Throw")
    assert [len(word) for word in set(words_stored(sealed))] == [12, 12, 12]
    audit_lists(page, table.players["Pat"], vouched=3)
    expect(page.locator(ALARM)).to_have_count(0)


def test_no_word_is_sent_where_the_page_shows_no_sealed_throw(sealed, table, visit):
    page = visit(table.players["Pat"])
    sent = words_sent_by(page)
    roll(page, word="pike", dice="5")
    choose_move(page, "Tempt fate")
    page.get_by_label("None of them").check()
    roll(page)
    sealed("rule dice entered")
    expect(page.locator(".word")).to_have_count(0)
    roll(page, dice="5")
    expect(page.locator("#answer.refused")).to_have_count(0)
    assert (sent, words_stored(sealed)) == (["", "", ""], [])


def test_a_typed_word_is_vouched_for_only_the_first_time(sealed, table, visit):
    page = visit(table.players["Pat"])
    for _ in range(2):
        roll(page, word="Pike")
    assert words_stored(sealed) == ["pike", "pike"]
    audit_lists(page, table.players["Pat"], vouched=1, doubted=1)
    sees("already knew that word", page, within="#doubted")


def test_a_page_without_scripts_rolls_with_a_typed_word_or_none(sealed, table, visit):
    page = visit(table.players["Pat"], java_script_enabled=False)
    roll(page, word="pike")
    roll(page)
    assert words_stored(sealed) == ["pike", ""]


def test_a_lost_answer_is_asked_for_again_with_the_same_word(sealed, table, visit):
    page = visit(table.players["Pat"])
    sent = words_sent_by(page)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    fill_roll(page)
    page.route(page.url, lose_the_answer, times=1)
    page.get_by_role("button", name="Roll", exact=True).click()
    sees("No answer from the table", page, within="#roll-2")
    page.reload()
    press(page, "Roll")
    sees("already stored", page, within="#answer")
    assert sent == words_stored(sealed) * 2
    audit_lists(page, table.players["Pat"], vouched=1)


def test_a_form_under_an_older_seal_comes_back_and_gets_a_new_word(sealed, table, visit):
    page = visit(table.players["Pat"])
    for deaf_to in ("**/live", "**/news*"):
        page.route(deaf_to, lambda route: route.abort())
    page.reload()
    sent = words_sent_by(page)
    sealed("seal")
    roll(page)
    sees("needs a new word", page, within="#answer")
    press(page, "Roll")
    assert words_stored(sealed) == sent[1:]
    assert sent[0] not in sent[1:]
    page.unroute_all()  # Leaving may cut the check of the throw short, and news starts it again.
    audit_lists(page, table.players["Pat"], vouched=1, unstored=1)
    expect(page.locator(ALARM)).to_have_count(0)
