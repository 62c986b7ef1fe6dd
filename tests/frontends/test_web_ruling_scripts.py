"""The GM's rulings in a browser, where the script keeps and restores what was typed."""

import re

from playwright.sync_api import expect

from tests.support.browsing import press, sees, write
from tests.support.helpers import EXAMPLES
from tests.support.serving import serving

PAGES = ("?who=2", "?who=3", "gm", "links", "log", "audit", "event?n=4", "late?after=4", "?at=4")
SHADOWED = """() => [...document.forms].flatMap((form) => [...form.querySelectorAll("[name], [id]")])
    .filter((each) => "form" in each)
    .flatMap((each) => [each.name, each.id])
    .filter((name) => name in HTMLFormElement.prototype || name in HTMLFormControlsCollection.prototype)
"""  # noqa: E501


def open_tile(page, title):
    page.get_by_text(title, exact=True).click()


def test_no_field_hides_a_member_of_its_form_that_a_script_uses(moth, table, visit):
    moth("roll Ana Leapt --target 4 --dice 1")
    moth("session")
    gm, hidden = visit(table.gm), set()
    for page in PAGES:
        gm.goto(table.gm.url + page)
        hidden.update(gm.evaluate(SHADOWED))
    assert hidden == {"target"}
    script = table.gm.http.get("table.js").text
    not_forms = {"event", "elements", "typing", "attempt", "stored"}
    assert set(re.findall(r"(\w+)\??\.target\b", script)) <= not_forms


def test_a_refused_move_shows_why_and_outlasts_a_live_update(moth, table, visit):
    moth("roll Ana Leapt --target 4 --dice 1")
    moth("session Wells")
    gm = visit(table.gm)
    gm.goto(table.gm.url + "event?n=4")
    open_tile(gm, "Move it")
    write(gm, "Or after another event", "99")
    gm.get_by_role("combobox").select_option(label="The end of session 1")
    press(gm, "Preview the move")
    expect(gm.locator("#move-4 + #answer.refused")).to_be_visible()

    moth("dispute 4 --reason Unfair")
    sees("Uphold it", gm, within="#rulings")
    expect(gm.locator("#move-4 + #answer.refused")).to_be_visible()
    expect(gm.get_by_role("textbox", name="Or after another event")).to_have_value("99")
    expect(gm.get_by_role("combobox")).to_have_value("session=1")


def test_an_abandoned_correction_does_not_revert_a_later_one(moth, table, visit):
    moth("roll Ana Leapt --target 4 --dice 5")
    gm = visit(table.gm)
    gm.goto(table.gm.url + "event?n=4")
    open_tile(gm, "Correct it")
    write(gm, "Narration", "Landed")
    press(gm, "Preview the correction")
    moth("correct 4 --text Jumped --target 5")

    gm.goto(table.gm.url + "event?n=4")
    expect(gm.get_by_role("textbox", name="Narration")).to_have_value("Landed")
    moth("correct 4 --dice 6")
    expect(gm.get_by_role("textbox", name="Dice", exact=True)).to_have_value("6")
    press(gm, "Preview the correction")
    press(gm, "Store it")
    facts = moth.json("show 4")["facts"]
    assert (facts["action"], facts["target"], facts["result"]) == ("Jumped", 5, "Landed")


def test_a_gm_on_a_phone_is_led_from_a_new_dispute_to_its_rulings(moth, table, visit):
    moth("roll Ana Leapt --target 4 --dice 1")
    gm = visit(table.gm)
    moth("dispute 4 --reason Cocked")
    expect(gm.locator("#to-settle")).to_be_in_viewport()
    gm.locator("#to-settle").click()
    gm.locator("#question").get_by_role("link", name="Leapt").click()
    for tile in gm.locator(".tiles > details > summary").all():
        expect(tile).to_be_in_viewport(ratio=1)
    open_tile(gm, "Roll again")
    write(gm, "Real dice", "5")
    press(gm, "Preview rolling again")
    press(gm, "Store it")
    sees("How it ended", gm, within="#event")


def test_a_refusal_below_a_long_form_is_in_view_and_has_the_focus(moth, visit):
    moth("play", EXAMPLES / "salt-road.moth")
    with serving() as road:
        gm = visit(road.gm)
        gm.goto(road.gm.url + "event?n=24")
        open_tile(gm, "Give it away")
        open_tile(gm, "To Brother Ilo")
        for send in (
            lambda: press(gm, "Preview giving it away"),
            lambda: gm.get_by_role("textbox", name="Why?").press("Enter"),
        ):
            earlier = gm.locator("main").element_handle()
            send()
            earlier.wait_for_element_state("hidden")
            expect(gm.locator("#answer")).to_be_focused()
            expect(gm.get_by_text("Which apply?")).to_be_in_viewport(ratio=1)
            answer, tabs = (gm.locator(each).bounding_box() for each in ("#answer", "header nav"))
            assert answer["y"] + answer["height"] <= tabs["y"]


def test_back_from_a_preview_returns_to_the_question(moth, table, visit):
    moth("roll Ana Leapt --target 4 --dice 1")
    moth("dispute 4 --reason Cocked")
    gm = visit(table.gm)
    gm.goto(table.gm.url + "event?n=4")
    open_tile(gm, "Undo it")
    write(gm, "Why?", "A slip")
    press(gm, "Preview the undo")
    expect(gm.locator("#preview")).to_be_visible()
    gm.evaluate("history.back()")
    expect(gm.get_by_role("textbox", name="Why?")).to_have_value("A slip")
    assert gm.url == table.gm.url + "event?n=4"
