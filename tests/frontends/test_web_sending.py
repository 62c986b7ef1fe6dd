"""In Chromium: no outage, restart, call or slip of the thumb loses a roll or doubles one."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browsing import choose_move, next_page, only_in_chromium, press, sees, write
from tests.support.serving import serving


def tap(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).tap()


def lose_the_next_answer(page):
    only_in_chromium(page.context.browser, "read what a page posts")

    def deliver(route):
        if route.request.method != "POST":
            route.fallback()
            return
        route.fetch(max_redirects=0)
        route.abort()
        page.unroute("**/*")

    page.route("**/*", deliver)


def test_an_outage_a_lost_answer_and_a_restart_store_each_roll_once(moth, table, visit):
    pat, port = visit(table.players["Pat"]), urlsplit(table.gm.url).port
    write(pat, "What is attempted?", "Leapt")
    tap(pat, "4", "radio")
    lose_the_next_answer(pat)
    tap(pat, "Roll")
    sees("No answer from the table", pat, within="#roll-2")
    table.close()
    sees("Out of touch", pat, within="#connection")
    tap(pat, "Roll")
    expect(pat.locator("#roll-2 .sending")).to_be_in_viewport()
    moth("note Rain")
    with serving(port=port):
        sees("Rain", pat)
        expect(pat.locator("#connection")).to_be_hidden()
        pat.reload()
        press(pat, "Roll")
        sees("already stored as @4", pat, within="#answer")
        expect(pat.locator("#answer .die")).to_have_count(1)
        choose_move(pat, "Tempt fate")
        expect(pat.get_by_label("What is attempted?")).to_have_value("")

        write(pat, "What is attempted?", "Swam")
        tap(pat, "5", "radio")
        pat.route("**/?*", lambda route: route.fulfill(status=502, body="Bad Gateway"), times=1)
        tap(pat, "Roll")
        sees("No answer from the table", pat, within="#roll-2")
        lose_the_next_answer(pat)
        tap(pat, "Roll")
        sees("Swam", pat)
        write(pat, "What is attempted?", "Dived")
        press(pat, "Roll")
        sees("Ana: Swam (target 5", pat, within="#roll-2 + #answer")
        sees("Nothing was stored this time", pat, within="#answer")
        press(pat, "Roll")
        sees("Ana: Dived", pat, within="#answer .throw")
    assert len(moth.json("log --type roll")) == 3


def test_each_roll_that_is_sent_with_enter_is_stored(moth, table, visit):
    pat = visit(table.players["Pat"])
    for face in "55661":  # A roll may be just like the last.
        choose_move(pat, "Tempt fate")
        expect(pat.get_by_label("What is attempted?")).to_have_value("")
        write(pat, "What is attempted?", "Leapt")
        tap(pat, "4", "radio")
        pat.locator("#roll-2").get_by_label("Real dice").press_sequentially(face)
        with next_page(pat):
            pat.keyboard.press("Enter")
        sees(f"{face} against 4", pat, within="#answer")
    assert len(moth.json("log --type roll")) == 5


def test_a_called_roll_whose_answer_was_lost_is_known_again(moth, table, visit):
    table.gm.does("call-2", what="Hold the door", target="5")
    pat = visit(table.players["Pat"])
    lose_the_next_answer(pat)
    tap(pat, "Roll")
    sees("No answer from the table", pat, within="#panel")
    expect(pat.locator("#roll-2")).to_be_attached()  # The page has heard that the call is over.
    press(pat, "Roll")
    sees("That was already stored as @4", pat, within="#answer:not(.refused)")
    assert len(moth.json("log --type roll")) == 1


def test_typing_outlasts_other_pages_and_a_call_and_is_the_links_own(moth, table, visit):
    pat = visit(table.players["Pat"])
    write(pat, "What is attempted?", "Leapt")
    tap(pat, "4", "radio")
    tap(pat, "Log", "link")
    pat.wait_for_url("**/log")
    pat.go_back()
    expect(pat.get_by_label("What is attempted?")).to_have_value("Leapt")
    other = pat.context.new_page()
    other.goto(table.players["Pat"].url)
    write(other, "What is attempted?", "Hid")
    other.goto(table.gm.url)
    expect(other.get_by_label("What is attempted?")).to_have_value("")
    other.close()

    table.gm.does("call-2", what="Hold the door", target="5")
    sees("The roll that you were typing is kept", pat, within="#moves")
    expect(pat.locator("[data-displaces]")).to_be_visible()
    write(pat, "Real dice", "7")
    press(pat, "Roll")
    expect(pat.locator("form + #answer")).to_be_in_viewport()
    write(pat, "Real dice", "6")
    press(pat, "Roll")
    sees("Hold the door Success 6 against 5", pat, within="#answer")

    write(pat, "Hold the door", "It holds")
    choose_move(pat, "Tempt fate")
    expect(pat.get_by_label("What is attempted?")).to_have_value("Leapt")
    write(pat, "Real dice", "1")
    press(pat, "Roll")
    sees("Leapt Miss 1 against 4", pat, within="#answer")
    choose_move(pat, "Finish what you were saying")
    press(pat, "Say it")
    assert "It holds" in moth("show 4")

    table.gm.does("call-2", what="Duck", target="4")
    sees("Duck", pat, within="#moves")
    write(pat, "Real dice", "3")
    table.gm.does("call-2", what="Run", target="4")
    sees("Run", pat, within="#moves")
    expect(pat.locator("form:has([name=called]) [name=dice]")).to_have_value("")
    expect(pat.get_by_role("button", name="Roll", exact=True)).to_be_in_viewport()


def test_enter_spends_no_token_until_the_dice_are_typed(moth, table, visit):
    for script in (False, True):
        pat = visit(table.players["Pat"], java_script_enabled=script)
        pat.get_by_text("Face a challenge").tap()
        tap(pat, "climbing", "radio")
        write(pat, "What is overcome?", "A wall")
        for _ in range(6):
            pat.keyboard.press("Enter")
    pat.locator("#challenge-2").get_by_label("Real dice").fill("3")
    pat.keyboard.press("Enter")
    sees("Tokens: Ana 4", pat, within="#answer")
    assert len(moth.json("log --type challenge")) == 1


def test_a_death_call_leads_from_any_page_to_the_right_character(moth, table, visit):
    moth.play("""
        join Cy --player Pat --moment Woke
        roll Cy Swam --target 4 --dice 1
    """)
    pat, gm = visit(table.players["Pat"]), visit(table.gm)
    expect(pat.locator("#own")).to_be_in_viewport(ratio=1)
    tap(pat, "Deaths", "link")
    gm.locator("#tab-4").tap()
    form = gm.locator("#die-4")
    form.get_by_label("How do they die?").fill("Drowned")
    form.get_by_label("The GM's dice").fill("6")
    press(gm, "Kill, and let Pat throw")
    pat.get_by_role("link", name="The GM has killed Cy").tap()
    sees("1 die against the GM's 1 die", pat, within="#throw-4")
    write(pat, "Real dice", "2")
    press(pat, "Throw")
    expect(pat.locator("#answer .die")).to_have_text(["2", "6"])
    expect(pat.locator("#call")).not_to_contain_text("has killed")
    sees("Live again", pat, gm, within="#panel")


@pytest.mark.parametrize("slip", ["55", "7"])
def test_refused_dice_can_be_typed_again_without_leaving_the_keyboard(moth, table, visit, slip):
    pat = visit(table.players["Pat"])
    write(pat, "What is attempted?", "Leapt")
    tap(pat, "4", "radio")
    dice = pat.locator("#roll-2").get_by_label("Real dice")
    dice.press_sequentially(slip)
    pat.keyboard.press("Enter")
    expect(pat.locator("#answer.refused")).to_be_visible()
    expect(dice).to_be_focused()
    pat.keyboard.press("ControlOrMeta+a")
    pat.keyboard.type("5")
    pat.keyboard.press("Enter")
    sees("5 against 4", pat, within="#answer")
