"""On a phone, no field is taken away, covered, or offered in vain."""

from playwright.sync_api import expect

from tests.support.browsing import PHONE, choose_move, press, sees, write


def test_a_half_typed_roll_stays_until_it_is_left_and_outlasts_a_death(moth, table, visit):
    pat = visit(table.players["Pat"], PHONE)
    write(pat, "What is attempted?", "Leapt")
    table.gm.does("call-2", what="Duck", target="4")
    sees("calls for a roll", pat, within="#moves")
    pat.keyboard.type(" the")
    table.gm.does("call-2", what="Run", target="5")
    sees("against 5", pat, within="#moves")
    pat.keyboard.type(" gap")
    pat.get_by_role("link", name="asks Ana to roll").tap()
    expect(pat.locator("#roll-2")).to_have_count(0)
    kept = pat.get_by_text("The roll that you were typing is kept")
    expect(kept).to_be_visible()

    write(pat, "Real dice", "1")
    press(pat, "Roll")
    table.gm.does("die-2", what="Fell", gm_dice="6", ask="on")
    sees("The GM has killed you", pat, within="#moves")
    expect(kept).to_be_visible()
    write(pat, "Real dice", "1")
    press(pat, "Throw")
    pat.reload()
    expect(kept).to_be_visible()

    pat.locator("[name=choice][value^=promote]").first.check()
    write(pat, "New wording", "Ran for it")
    pat.locator("[name=choice][value^=add-to]").check()
    expect(pat.get_by_label("New wording")).to_be_hidden()
    sees("Your new wording will not be used", pat, within="#rebirth-2 .foot")
    press(pat, "Be reborn")
    choose_move(pat, "Tempt fate")
    expect(pat.get_by_label("What is attempted?")).to_have_value("Leapt the gap")
    pat.get_by_role("radio", name="4").check()
    write(pat, "Real dice", "66")
    press(pat, "Roll")
    sees("Leapt the gap Success", pat, within="#answer")


def test_a_half_typed_opportunity_makes_way_for_a_death_and_returns(moth, table, visit):
    moth("challenge Ana Climbed --skill climbing --dice 1")
    pat = visit(table.players["Pat"], PHONE)
    write(pat, "What is achieved or learnt?", "The guard is my brother")
    table.gm.does("die-2-story", what="Fell", ask="on")
    sees("The GM has killed you", pat, within="#moves")
    pat.locator("#opportunity-2 [name=what]").blur()
    expect(pat.get_by_text("The opportunity that you were typing is kept")).to_be_visible()
    press(pat, "Throw")
    pat.locator("[name=choice]").first.check()
    press(pat, "Be reborn")
    expect(pat.locator("#opportunity-2 [name=what]")).to_have_value("The guard is my brother")


def test_a_call_that_takes_typed_dice_with_it_says_so(table, visit):
    pat = visit(table.players["Pat"], PHONE)
    gone = pat.locator("#call-gone")
    table.gm.does("call-2", what="Duck", target="4")
    sees("Duck", pat, within="#moves")
    write(pat, "Real dice", "3")
    expect(gone).to_be_hidden()
    table.gm.does("call-2", what="Run", target="4")
    sees("The GM changed the call", pat, within="#call-gone:visible")
    write(pat, "Real dice", "3")
    table.gm.does("call-2-off")
    sees("The call is over", pat, within="#call-gone:visible")
    table.gm.does("call-2", what="Hide", target="4")
    sees("Hide", pat, within="#moves")
    write(pat, "Real dice", "3")
    press(pat, "Roll")
    expect(gone).to_be_hidden()


def test_a_tap_does_not_land_on_a_form_that_has_just_come(table, visit):
    pat = visit(table.players["Pat"], PHONE)
    pat.clock.install(time=0)
    pat.clock.pause_at(1)

    def is_ticked_by_a_tap(after_ms):
        pat.clock.run_for(after_ms)
        none = pat.get_by_role("checkbox", name="None of them")
        none.evaluate("box => box.scrollIntoView({block: 'center'})")
        box = none.bounding_box()
        pat.mouse.click(box["x"] + 5, box["y"] + 5)
        return none.is_checked()

    table.gm.does("call-2", what="Duck", target="4")
    sees("Duck", pat, within="#moves")
    assert (is_ticked_by_a_tap(400), is_ticked_by_a_tap(400)) == (False, True)
    press(pat, "Roll")
    pat.locator("#roll-2-drawer").evaluate("drawer => drawer.open = true")
    assert (is_ticked_by_a_tap(400), is_ticked_by_a_tap(400)) == (False, True)


def test_a_certain_miss_is_told_beside_the_button(table, visit):
    pat = visit(table.players["Pat"], PHONE | {"viewport": {"width": 320, "height": 480}})
    pat.get_by_label("None of them").check()
    pat.get_by_role("radio", name="4").check()
    warning = pat.get_by_text("it is always a miss")
    pat.evaluate("scrollTo(0, 0)")
    expect(warning).to_be_in_viewport(ratio=1)
    pat.get_by_label("Rang the bell").check()
    expect(warning).to_have_count(0)


def test_the_join_button_comes_after_the_skills(table, visit):
    pat = visit(table.players["Pat"], PHONE)
    choose_move(pat, "Add a character")
    sees("Which game will your character play?", pat, within="#join")
    pat.get_by_label("Both").check()
    skill = pat.get_by_label("Skill 2 optional").bounding_box()
    assert pat.locator("#join-send").bounding_box()["y"] >= skill["y"] + skill["height"]
