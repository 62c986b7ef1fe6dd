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
    press(pat, "Be reborn")
    choose_move(pat, "Tempt fate")
    expect(pat.get_by_label("What is attempted?")).to_have_value("Leapt the gap")
    pat.get_by_role("radio", name="4").check()
    write(pat, "Real dice", "66")
    press(pat, "Roll")
    sees("Leapt the gap Success", pat, within="#answer")


def test_the_join_button_comes_after_the_skills(table, visit):
    pat = visit(table.players["Pat"], PHONE)
    choose_move(pat, "Add a character")
    sees("Which game will your character play?", pat, within="#join")
    pat.get_by_label("Both").check()
    skill = pat.get_by_label("Skill 2 optional").bounding_box()
    assert pat.locator("#join-send").bounding_box()["y"] >= skill["y"] + skill["height"]
