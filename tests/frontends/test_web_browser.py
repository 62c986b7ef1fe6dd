"""The web table in a real Chromium: a GM at a desk, and two players on phones."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import DESK, press, sees, write
from tests.support.helpers import bodies
from tests.support.serving import serving


def test_an_evening_from_joining_to_an_undone_death(moth, visit):
    moth("init Evening")
    with serving("--player", "Pat", "--player", "Sam") as table:
        gm, pat, sam = visit(table.gm, DESK), *map(visit, table.players.values())
        for page, name, moment in ((pat, "Ana", "Rang the bell"), (sam, "李雪", "Left home")):
            page.get_by_role("radio", name="Defining Moments").tap()
            expect(page.get_by_label("Archetype")).to_be_hidden()
            write(page, "Name", name)
            write(page, "First Defining Moment", moment)
            press(page, "Join")
            sees(name, gm, pat, sam, within="#party")

        expect(gm.get_by_role("link", name="李雪").first).to_have_id("tab-3")
        write(gm, "For what?", "Cross the bridge")
        gm.get_by_role("radio", name="5").check()
        press(gm, "Call")
        sees("The GM calls for a roll against 5", pat, within="#panel")
        sees("66.7% miss", pat, within="#moves")
        pat.get_by_role("checkbox", name="None of them").tap()
        sees("100.0% miss", pat, within="#moves")
        pat.get_by_role("checkbox", name="Rang the bell").tap()
        write(pat, "Real dice", "2")
        press(pat, "Roll")
        sees("Cross the bridge Miss 2 against 5", gm, pat, sam)

        sees("Kill on the miss @4", gm, within="#panel")
        write(gm, "How do they die?", "Fell into the gorge")
        write(gm, "The player's dice", "2")
        write(gm, "The GM's dice", "6")
        press(gm, "Kill, and throw both sides")
        sees("Dead, awaiting rebirth", gm, pat, sam, within="#party")

        pat.get_by_role("radio", name="Add a die").tap()
        press(pat, "Be reborn")
        sees("2 dice · 1 death", gm, pat, sam, within="#party")

        sam.locator("#row-4").tap()
        write(sam, "Why?", "Nobody said that it could kill")
        press(sam, "Dispute")
        sam.get_by_role("link", name="Table", exact=True).tap()
        sees("1 dispute", gm, pat, sam, within="#recent")

        gm.locator("#disputed-4").click()
        gm.get_by_text("Undo it", exact=True).click()
        write(gm, "Why?", "Sam is right")
        press(gm, "Preview the undo")
        sees("Fell into the gorge", gm, within="#preview")
        assert moth.down() == []
        press(gm, "Store it")
        sees("1 die · 0 deaths", pat, sam, within="#party")
        for page in (pat, sam):
            expect(page.locator("#rows .down")).to_have_count(3)
            expect(page.get_by_text("Still open")).to_have_count(0)

    authors = [(body["type"], body["by"]) for body in bodies(moth.path)[1:]]
    assert authors == [
        *[("join", "Pat"), ("join", "Sam"), ("roll", "Pat"), ("moment", "Pat"), ("death", "gm")],
        *[("rebirth", "Pat"), ("dispute", "Sam"), ("undo", "gm")],
    ]


def test_an_update_keeps_what_is_being_typed(moth, table, visit):
    pat = visit(table.players["Pat"])
    write(pat, "What is attempted?", "Half a sent")
    moth("roll Ana Swam --target 4 --dice 6")
    moth("edit Ana --rename Anna")
    sees("Anna", pat, within="#panel-heading")
    sees("Anna", pat, within="#news")
    pat.keyboard.type("ence")
    pat.get_by_role("radio", name="4").tap()
    press(pat, "Roll")
    sees("@4 came first: Anna: Swam", pat, within="#answer")
    press(pat, "Roll")
    sees("Half a sentence", pat)


def test_a_begun_form_is_neither_changed_nor_taken_away_unseen(moth, table, visit):
    moth("roll Bo Swam --target 4 --dice 1")
    pat, sam, gm = visit(table.players["Pat"]), table.players["Sam"], visit(table.gm)
    sam.does("offer-3", to="2")
    write(pat, "What is overcome?", "A wall")
    helper = pat.get_by_role("checkbox", name="Bo")
    expect(helper).to_be_checked()
    sees("Ana pays 1 of their 5 tokens and Bo pays 1 of their 5 tokens", pat, within="#challenge-2")
    pat.get_by_role("radio", name="None applies").tap()
    sam.does("offer-3", to="0")
    expect(helper).to_have_count(0)
    press(pat, "Pay and roll")
    sees('You had chosen "Bo"', pat, within="#answer")

    gm.goto(f"{table.gm.url}?who=3")
    write(gm, "How do they die?", "Drowned")
    stamp = gm.locator("#panel").get_attribute("data-stamp")
    moth("roll Bo Floated --target 4 --dice 6")
    expect(gm.locator("#panel")).not_to_have_attribute("data-stamp", stamp)
    press(gm, "Kill, and throw both sides")
    sees("You wrote: Drowned", gm, within="#answer")
    assert moth.json("log --type challenge --type death") == []


def test_a_call_is_announced_to_its_player_on_any_page(table, visit):
    pat, sam = map(visit, table.players.values())
    pat.get_by_role("link", name="Log", exact=True).tap()
    table.gm.does("call-2", target="5")
    expect(pat.get_by_role("status").get_by_text("asks Ana to roll against 5")).to_be_visible()
    sees("Asked to roll against 5", sam, within="#party")
    expect(sam.locator("#call")).to_be_empty()


def test_a_phone_that_slept_catches_up(moth, table, visit):
    pat, sam = map(visit, table.players.values())
    hide = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    pat.evaluate(hide, True)
    moth("roll Bo Swam --target 4 --dice 6")
    sees("Swam", sam)
    assert "Swam" not in pat.content()
    pat.evaluate(hide, False)
    sees("Swam", pat)


@pytest.mark.parametrize("script", [True, False])
def test_a_roll_needs_only_a_keyboard(table, visit, script):
    pat = visit(table.players["Pat"], DESK, java_script_enabled=script)
    pat.locator("#roll-2-title").focus()
    for key in ("Tab", *"Ran", "Tab", "Tab", "Tab", "Space", "ArrowRight", "Tab", "6", "Enter"):
        pat.keyboard.press(key)
    if not script:
        pat.get_by_role("button", name="Roll").press("Enter")
    sees("Ran Success 6 against 5 · real dice", pat, within="#answer")


def test_every_page_fits_a_phone_and_every_control_has_a_name(moth, table, visit):
    long = "W" * 150
    moth.play(f"""
        edit Ana --rename {long}
        roll {long} {long} --target 4 --dice 1
        dispute last --reason {long}
    """)
    gm = visit(table.gm)
    for page in ("", "log", "event?n=5", "deaths", "lives", "lives?who=2", "audit", "gm", "links"):
        gm.goto(table.gm.url + page)
        gm.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        assert gm.evaluate("document.documentElement.scrollWidth") <= 360, page
        expect(gm.get_by_role("heading", level=1)).to_have_count(1)
        nameless = "all => all.filter(c => !(c.labels[0] ?? c).textContent.trim()).length"
        controls = gm.locator("input:not([type=hidden]), select, button")
        assert controls.evaluate_all(nameless) == 0, page


def test_a_keepsake_unfolds_without_script_and_prints_the_party_at_full_width(browser, party):
    party.play("challenge Riya Up --dice 3,3\nrest Riya")
    with browser.new_context(**DESK, java_script_enabled=False) as context:
        page = context.new_page()
        page.set_content(party("timeline --all --format html"))
        rest = page.get_by_text("Riya rested.")
        expect(rest).to_be_hidden()
        page.get_by_label("Show event numbers and bookkeeping").check()
        expect(rest).to_be_visible()
        page.emulate_media(media="print")
        widths = {each.bounding_box()["width"] for each in page.locator("article").all()}
        assert widths == {DESK["viewport"]["width"]}
