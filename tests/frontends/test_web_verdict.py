"""The audit page's verdict after a rollback, and on a device that is new."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support.browsing import sees
from tests.support.witness import (
    MISSING,
    agree,
    began_long_ago,
    dismiss,
    findings,
    holds,
    paste,
    receipt_of,
    rewrite,
    says,
    watching,
)
from tests.support.words import ALARM

CUT = "The ledger was cut short"
AGREED = "All is as this device saw it, apart from what your group agreed to"


def rolled_back(moth, visit, guest):
    """It saw true.db reach @5, and now finds @4."""
    moth("note Rain")
    shutil.copyfile(moth.path, "old.db")
    moth("note Snow")
    shutil.copyfile(moth.path, "true.db")
    page, lost = watching(moth, visit, guest), receipt_of(moth)
    began_long_ago(page)
    shutil.copyfile("old.db", moth.path)
    sees(CUT, page, within=ALARM)
    return page, lost


def test_play_that_goes_when_other_play_comes_back_is_a_loss_each_time(moth, table, visit):
    page, first = rolled_back(moth, visit, table.players["Pat"])
    dismiss(page, CUT)
    moth.play("note Hail\nnote Fog\nnote Sun")
    holds(page, later := receipt_of(moth))
    shutil.copyfile(moth.path, "later.db")
    for copy, lost in (("true.db", later), ("later.db", first)):
        shutil.copyfile(copy, moth.path)
        dismiss(page, "but other play is gone")
        says(page, "warn", MISSING)
        expect(page.locator("#lost code")).to_have_text(lost)
    moth("merge true.db --yes")
    dismiss(page, "What this device saw is back")
    says(page, "good", "All is as this device saw it")


def test_a_loss_that_the_group_agreed_to_is_kept_and_no_longer_leads(moth, table, visit):
    page, lost = rolled_back(moth, visit, table.players["Pat"])
    dismiss(page, CUT)
    agree(page, CUT)
    page.reload()
    says(page, "good", AGREED)
    expect(page.locator("#opening code:visible")).to_have_text([receipt_of(moth)])
    expect(page.locator("#agreeing")).to_be_hidden()
    for text in (f"{CUT} (your group agreed)", lost):
        sees(text, page, within="#dismissed")

    paste(page, lost)
    sees("the change that your group agreed to", page, within="#standing.warn .step")
    paste(page, f"{lost} moth:{lost.split(':')[1]}:4:{'0' * 32}")
    says(page, "bad", "A receipt does not match")

    page.goto(table.players["Pat"].url + "audit")
    page.locator("#earlier summary").click()
    page.get_by_role("button", name="We did not agree").click()
    says(page, "warn", MISSING)
    agree(page, CUT)
    moth("note Hail")
    holds(page, receipt_of(moth))
    shutil.copyfile("true.db", moth.path)
    sees("The ledger was rewritten", page, within=ALARM)


def test_a_loss_and_another_verdict_are_both_shown(moth, table, visit):
    page, _ = rolled_back(moth, visit, table.players["Pat"])
    dismiss(page, CUT)
    true = receipt_of(moth)
    paste(page, true[:-1] + ("1" if true.endswith("0") else "0"))
    says(page, "warn", "A receipt looks mistyped")
    sees(MISSING, page, within="#also")

    page.goto(table.players["Pat"].url + "audit")
    moth("seal")
    shutil.copyfile(moth.path, "copy.db")
    moth("roll Bo Swam --target 4 --ledger copy.db")
    moth("roll Bo Swam --target 4")
    sees("1 sealed throw is missing", page, within="#also")
    says(page, "warn", MISSING)


@pytest.mark.parametrize("gm", [True, False])
def test_an_alarm_says_to_stop_playing_and_gives_commands_only_to_the_gm(moth, table, visit, gm):
    guest = table.gm if gm else table.players["Pat"]
    page, _ = rolled_back(moth, visit, guest)
    sees("Keep any older backup", page, within="#standing .step")
    sees("Stop playing for now", page, within=ALARM)
    assert ("moth restore" in page.locator("#opening").inner_text()) == gm
    dismiss(page, CUT)
    says(page, "warn", MISSING)
    assert ("moth restore" in page.locator("#opening").inner_text()) == gm
    expect(page.locator("#unsettled")).not_to_contain_text("Stop playing")


def test_an_alarm_stored_without_its_lost_tip_keeps_its_receipt_and_can_be_agreed_to(
    moth, table, visit
):
    page, lost = rolled_back(moth, visit, table.gm)
    page.evaluate("witness.change((held) => delete held.findings[0].lost)")
    page.reload()
    assert findings(page) == [CUT]
    expect(page.locator("#findings code")).to_have_text(lost)
    dismiss(page, CUT)
    says(page, "sound", "Nothing more has changed")
    agree(page, CUT)
    says(page, "good", AGREED)


def test_a_new_devices_own_receipt_does_not_turn_it_green(moth, table, visit):
    moth("note Rain")
    rewrite(moth, "Rain", "Gold")
    page = watching(moth, visit, table.players["Pat"])
    paste(page, page.locator("#held code").inner_text())
    says(page, "sound", "Your receipt matches, but how old is it?")
    sees("cannot tell whether play up to @4", page, within="#watching")
    began_long_ago(page)
    says(page, "good", "Yes, your receipt matches")


@pytest.mark.parametrize(("vendor", "told"), [("Apple Computer, Inc.", True), ("", False)])
def test_a_new_watch_blames_safari_only_in_safari(table, visit, vendor, told):
    page = visit(table.gm)
    page.add_init_script(f"Object.defineProperty(navigator, 'vendor', {{ value: '{vendor}' }})")
    page.goto(table.gm.url + "audit")
    sees("cannot tell", page, within="#watching")
    assert ("Safari" in page.locator("#watching").inner_text()) == told
