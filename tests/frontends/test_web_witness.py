"""Every browser as a witness, in a real Chromium."""

import shutil
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.browsing import sees
from tests.support.helpers import forging, unguarded
from tests.support.serving import serving


def holds(page, receipt):
    """Waits for it, so that whatever was to be found has been."""
    expect(page.locator("#held code")).to_have_text(receipt)


def receipt_of(moth):
    return moth("receipt").strip()


def watching(moth, visit, guest):
    page = visit(guest)
    page.goto(guest.url + "audit")
    holds(page, receipt_of(moth))
    return page


def findings(page):
    return page.locator("#findings h2").all_text_contents()


def rewrite(moth, old, new):
    with forging(moth.path) as events:
        (note,) = (each["facts"] for each in events if each["facts"].get("text") == old)
        note["text"] = new


def test_a_rewrite_raises_an_alarm_that_lasts_until_it_is_dismissed(moth, table, visit):
    pat = table.players["Pat"]
    moth("note Rain")
    page, old = watching(moth, visit, pat), receipt_of(moth)
    sees("has watched the ledger since", page, within="#watching")
    page.goto(pat.url + "?at=2")
    rewrite(moth, "Rain", "Gold")
    sees("The ledger was rewritten", page, within="#findings [role=alert]")
    moth("note Snow")
    for other in ("", "event?n=2", "nowhere", "audit"):
        page.goto(pat.url + other)
        expect(page.locator("#findings code")).to_have_text(old)
    holds(page, receipt_of(moth))
    assert findings(page) == ["The ledger was rewritten"]

    page.locator("#findings").get_by_role("button", name="Copy").click()
    page.get_by_text("Check receipts").click()
    page.locator("#receipts textarea").press("ControlOrMeta+V")
    page.get_by_role("button", name="Check", exact=True).click()
    sees("@4 does not match the receipt", page, within="#verdict")

    page.get_by_role("button", name="Dismiss").click()
    page.goto(pat.url + "audit")
    expect(page.locator("#dismissed code")).to_have_text(old)
    assert findings(page) == []


def test_a_restart_and_a_new_link_keep_the_watch_and_a_cut_is_found_later(ana, visit):
    shutil.copyfile(ana.path, "old.db")
    with serving() as table:
        old_link, port = watching(ana, visit, table.gm), urlsplit(table.gm.url).port
    ana("note Snow")
    last = receipt_of(ana)
    with serving("--new-links", port=port) as table:
        assert not old_link.url.startswith(table.gm.url)
        page = old_link.context.new_page()
        page.goto(table.gm.url + "audit")
        holds(old_link, last)
        assert findings(page) == []
        page.goto("about:blank")
        shutil.copyfile("old.db", ana.path)
        page.goto(table.gm.url + "log")
        for text in ("The ledger was cut short", last):
            sees(text, page, within="#findings")


def test_damage_and_its_repair_raise_no_alarm_and_lose_nothing(moth, table, visit):
    moth("note Rain")
    moth("backup sound.jsonl")
    page, old = watching(moth, visit, table.gm), receipt_of(moth)
    with unguarded(moth.path) as db:
        db.execute("UPDATE events SET hash = lower(hex(zeroblob(32))) WHERE number = 4")
    sees("cannot be read", page, within="#connection")
    with page.expect_response(lambda each: "/witness?" in each.url):
        page.reload()
    holds(page, old)
    moth("repair sound.jsonl --receipt", old)
    moth("note Snow")
    holds(page, receipt_of(moth))
    assert findings(page) == []


def test_a_merge_raises_no_alarm_but_tells_of_backdating(moth, table, visit):
    shutil.copyfile(moth.path, "side.db")
    moth("note Rain")
    page = watching(moth, visit, table.gm)
    moth("note Snow --ledger side.db")
    moth("merge side.db --yes")
    holds(page, receipt_of(moth))
    assert findings(page) == []

    shutil.copyfile(moth.path, "old.db")
    moth("note Hail")
    holds(page, receipt_of(moth))
    moth("note '<b>Ana pockets the key' --ledger old.db")
    moth("merge campaign.db --ledger old.db --yes")
    shutil.copyfile("old.db", moth.path)
    sees("@7 Note: <b>Ana pockets the key", page, within="#findings [role=status]")
    moth("note Fog")
    holds(page, receipt_of(moth))
    assert findings(page) == ["A merge put 1 event before play that you had seen"]


def test_what_no_audit_covered_is_watched_but_not_called_a_receipt(moth, table, visit):
    page, old = watching(moth, visit, table.gm), receipt_of(moth)
    page.route("**/receipt?*", lambda route: route.abort())
    page.reload()
    moth("note Rain")
    sees("It last saw @4", page, within="#watching")
    holds(page, old)
    rewrite(moth, "Rain", "Gold")
    page.unroute("**/receipt?*")
    page.reload()
    for text in ("was rewritten", "No audit had yet covered @4", "receipt for @3 still matches"):
        sees(text, page, within="#findings")
