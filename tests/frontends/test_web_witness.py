"""Every browser as a witness, in a real one."""

import os
import shutil
from urllib.parse import urlsplit

from playwright.sync_api import expect

from ledger.model.outcomes import OUTCOME_WORDS
from tests.support.browsing import sees
from tests.support.helpers import forging, unguarded
from tests.support.serving import serving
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
from tests.support.words import ALARM, audit_lists, roll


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
    says(page, "bad", "The ledger is not as this device saw it")
    expect(page.locator(".good")).to_have_count(0)

    page.locator("#findings").get_by_role("button", name="Copy").click()
    page.get_by_text("Check receipts").click()
    page.locator("#receipts textarea").press("ControlOrMeta+V")
    page.get_by_role("button", name="Check", exact=True).click()
    sees(f"@4, ending in {old[-4:]}, does not match", page, within="#verdict")

    page.get_by_role("button", name="Dismiss").click()
    page.goto(pat.url + "audit")
    expect(page.locator("#unsettled code")).to_have_text(old)
    assert findings(page) == []
    says(page, "warn", MISSING)
    expect(page.locator("#opening code:visible").first).to_have_text(old)
    sees("The GM may be able", page, within="#standing .step")
    sees("only if your group has agreed", page, within="#held")
    paste(page, old)
    sees("This device saw that receipt itself", page, within="#standing.bad .step")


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
    says(page, "bad", "fails its audit")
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


def test_what_no_audit_covered_is_watched_and_its_receipt_shows_a_rewrite(moth, table, visit):
    page, old = watching(moth, visit, table.gm), receipt_of(moth)
    page.route("**/receipt?*", lambda route: route.abort())
    page.reload()
    moth("note Rain")
    sees("It last saw @4", page, within="#watching")
    unaudited = receipt_of(moth)
    holds(page, old)
    rewrite(moth, "Rain", "Gold")
    page.unroute("**/receipt?*")
    page.reload()
    for text in ("was rewritten", "No audit had yet covered @4", "for @3, still matched"):
        sees(text, page, within="#findings")
    expect(page.locator("#findings code")).to_have_text(unaudited)
    dismiss(page, "was rewritten")
    paste(page, page.locator("#lost code").inner_text())
    says(page, "bad", "A receipt does not match")
    sees("This device saw that receipt itself", page, within="#standing .step")


def test_the_true_files_return_ends_the_alarm_and_the_false_ones_raises_it_again(
    moth, table, visit
):
    moth("note Rain")
    page, true = watching(moth, visit, table.players["Pat"]), receipt_of(moth)
    shutil.copyfile(moth.path, "true.db")
    rewrite(moth, "Rain", "Gold")
    shutil.copyfile(moth.path, "false.db")
    sees("was rewritten", page, within=ALARM)
    shutil.copyfile("true.db", moth.path)
    holds(page, true)
    assert findings(page) == ["What this device saw is back"]
    sees("with any play that only it had", page, within="#findings")
    sees("since put right", page, within="#dismissed")
    shutil.copyfile("false.db", moth.path)
    sees("was rewritten", page, within=ALARM)


def test_a_browser_whose_storage_is_full_still_raises_the_alarm(moth, table, visit):
    moth("note Rain")
    page = watching(moth, visit, table.gm)
    shutil.copyfile(moth.path, "true.db")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('Full'); }; }")
    rewrite(moth, "Rain", "Gold")
    sees("was rewritten", page, within=ALARM)
    says(page, "bad", "The ledger is not as this device saw it")
    dismiss(page, "was rewritten")
    says(page, "warn", MISSING)
    shutil.copyfile("true.db", moth.path)
    expect(page.locator("#lost")).to_be_hidden()


def test_a_watch_whose_question_goes_unanswered_is_not_green(moth, table, visit):
    moth("note Rain")
    page = watching(moth, visit, table.gm)
    began_long_ago(page)
    says(page, "good", "All is as this device saw it")
    page.route("**/witness?*", lambda route: route.abort())
    page.route("**/receipt?*", lambda route: route.abort())
    moth("note Snow")
    sees("5 events", page, within="#integrity")
    says(page, "sound", "Checking against what this device saw")


def test_a_pasted_receipt_is_checked_again_when_the_ledger_changes(moth, table, visit):
    moth("note Rain")
    older = receipt_of(moth)
    moth("note Snow")
    page = watching(moth, visit, table.players["Pat"])
    paste(page, older)
    sees("matches.", page, within="#verdict")
    says(page, "good", "Yes, your receipt matches")
    sees("cannot tell whether play after @4 and up to @5", page, within="#watching")
    rewrite(moth, "Rain", "Gold")
    sees("does not match", page, within="#verdict")


def test_another_campaign_at_the_same_address_gets_a_notice(ana, visit):
    ana("init Other --ledger other.db")
    with serving() as table:
        page, old = watching(ana, visit, table.gm), receipt_of(ana)
        shutil.copyfile("other.db", ana.path)
        sees("Another campaign's ledger has taken the place", page, within="#connection")
        says(page, "sound", "cannot check just now")
    with serving(port=urlsplit(table.gm.url).port) as table:
        page = page.context.new_page()
        page.goto(table.gm.url)
        for text in ("This is another campaign", "watched “Test” up to @2", old):
            sees(text, page, within="#findings")


def test_a_new_watch_is_plain_to_see_and_only_an_older_one_is_green(moth, table, visit):
    moth("note Rain --by Pat")
    with forging(moth.path) as events:
        events[-1]["recorded"] = "2020-01-01T12:00:00Z"
    page = watching(moth, visit, table.players["Pat"])
    assert findings(page) == ["This device has started afresh"]
    page.get_by_role("button", name="Dismiss").click()
    says(page, "sound", "only just begun to watch")
    began_long_ago(page)
    says(page, "good", "All is as this device saw it")
    moth("note Snow")
    sees("5 events", page, within="#integrity")
    says(page, "good", "All is as this device saw it")
    shown = page.locator("main").inner_text().lower()
    assert [word for word in ("chain", "hash", "product", "fallen") if word in shown] == []


def test_a_throw_that_was_replaced_is_not_vouched_for_until_it_is_back(moth, table, visit):
    pat, home = table.players["Pat"], os.environ["MOTH_HOME"]
    moth("seal")
    shutil.copyfile(moth.path, "before.db")
    shutil.copytree(home, "home")
    page = visit(pat)
    roll(page, word="yew")
    audit_lists(page, pat, vouched=1)
    holds(page, receipt_of(moth))
    was = moth.json("log")[4]["outcome"]
    shutil.copyfile(moth.path, "true.db")

    shutil.copyfile("before.db", moth.path)
    shutil.copytree("home", home, dirs_exist_ok=True)
    sees("Nothing has taken its place", page, within="#gone")
    face, now = (6, "success") if was == "miss" else (1, "miss")
    moth(f"roll Ana Leapt --target 4 --dice {face}")
    sees(f"In its place, @5 is a {now} ({face})", page, within="#gone")
    assert findings(page) == [
        f"Your throw was replaced: {OUTCOME_WORDS[was].one} became a {now}",
        "The ledger was cut short",
    ]
    sees("no longer vouches for that throw", page, within="#findings")
    audit_lists(page, pat, vouched=0)

    shutil.copyfile("true.db", moth.path)
    expect(page.locator("#vouched li")).to_have_count(1)
    expect(page.locator(f"{ALARM} h2")).to_have_text(
        ["The missing play is back, but other play is gone"]
    )


def test_a_throw_that_the_group_gave_up_raises_no_second_alarm(moth, table, visit):
    pat = table.players["Pat"]
    moth("seal")
    shutil.copyfile(moth.path, "before.db")
    page = visit(pat)
    roll(page, word="yew")
    audit_lists(page, pat, vouched=1)
    holds(page, receipt_of(moth))
    shutil.copyfile("before.db", moth.path)
    for title in ("was cut short", "no longer in the ledger"):
        dismiss(page, title)
        agree(page, title)
    moth("roll Ana Leapt --target 4 --dice 6")
    sees("In its place, @5", page, within="#gone")
    expect(page.locator(ALARM)).to_have_count(0)


def test_a_throw_that_a_merge_gave_a_new_number_is_still_vouched_for(moth, table, visit):
    pat = table.players["Pat"]
    moth("seal")
    shutil.copyfile(moth.path, "side.db")
    page = visit(pat)
    roll(page, word="yew")
    audit_lists(page, pat, vouched=1)
    holds(page, receipt_of(moth))
    moth("note Snow --ledger side.db")
    moth("merge campaign.db --ledger side.db --yes")
    shutil.copyfile("side.db", moth.path)
    sees("@7", page, within="#vouched")
    expect(page.locator(ALARM)).to_have_count(0)


def test_a_missing_throw_and_a_new_seal_are_told_on_any_page(moth, table, visit):
    moth("seal")
    page = watching(moth, visit, table.players["Pat"])
    page.goto(table.players["Pat"].url + "log")
    shutil.copyfile(moth.path, "copy.db")
    moth("roll Bo Swam --target 4 --ledger copy.db")
    moth("roll Bo Swam --target 4")
    sees("1 sealed throw went missing", page, within="#findings")
    moth("seal")
    sees("The dice were sealed again", page, within="#findings")
    page.goto(table.players["Pat"].url + "audit")
    holds(page, receipt_of(moth))
    says(page, "warn", "1 sealed throw is missing")
    assert len(findings(page)) == 2
