"""The players' checker, opened from disk in a real Chromium."""

import json
import re
import shutil
from functools import partial

import pytest
from playwright.sync_api import expect

from ledger import Campaign, Merge, Narrate
from ledger.storage.codec import EVENT_TYPES
from ledger.storage.formats import NEWEST
from tests.support.backups import apart, lines_of, receipt_in, rechained
from tests.support.browsing import PHONE
from tests.support.checker import findings_of, open_checker, verdict_on
from tests.support.checker_policy import CHECKER, HASHED, directive
from tests.support.helpers import ROOT, unguarded
from tests.support.helpers import bodies as bodies_in
from tests.support.kinds import all_facts, must_list

RELEASED = ROOT / "tests" / "released" / "format-1"
OLD = (RELEASED / "backup.jsonl").read_text()
START = """
    init Test
    join Ana --player Pat --moment "Rang the bell" --skill climbing --tokens 3
    join Bo --player Sam --moment "Left home" --tokens 2
    note First
    note Second
"""


@pytest.fixture(scope="module")
def page(browser):
    with open_checker(browser) as opened:
        yield opened


@pytest.fixture
def check(page, tmp_path):
    return partial(verdict_on, page, tmp_path)


@pytest.fixture
def faults(check, page):
    def found(*given):
        assert check(*given).startswith("bad: This backup")
        return findings_of(page)

    return found


def backup_of(moth, name):
    (moth.folder / "out.jsonl").unlink(missing_ok=True)
    moth(f"backup out.jsonl --ledger {name}.db")
    return (moth.folder / "out.jsonl").read_text()


def play(moth, name, *lines):
    for line in lines:
        moth(f"{line} --ledger {name}.db")
    return moth(f"receipt --ledger {name}.db").strip()


def merge(moth, ours, theirs, prefer=None):
    with Campaign.open(moth.folder / f"{ours}.db", by="gm") as campaign:
        campaign.execute(Merge(moth.folder / f"{theirs}.db", prefer), confirmed=True)
    return backup_of(moth, ours)


@pytest.fixture
def copies(moth):
    moth.play(START)
    for name in "abc":
        shutil.copyfile(moth.path, moth.folder / f"{name}.db")
    return moth


@pytest.fixture
def merged(copies):
    """@6 is ours. The merge @7 takes the notes @8 and @9, and the edit @10."""
    play(copies, "a", "edit Ana --tokens 9")
    receipt = play(copies, "b", "note Third", "note Fourth", "edit Bo --tokens 0")
    return merge(copies, "a", "b"), receipt


@pytest.mark.kinds
def test_the_page_may_run_only_its_own_script_and_reach_nothing():
    text = CHECKER.read_text(encoding="utf-8")
    policy = re.search('Content-Security-Policy" content="(.*)"', text)[1].split("; ")
    assert {"default-src 'none'", "base-uri 'none'", "form-action 'none'"} <= set(policy)
    for tag in HASHED:
        due = directive(text, tag)
        assert due in policy, f"Run `make docs`: the policy in docs/checker.html needs {due}"


@pytest.mark.kinds
def test_the_page_knows_every_type_of_event(page):
    must_list(page.evaluate("[...TYPES]"), EVENT_TYPES, "TYPES in docs/checker.html")


@pytest.mark.kinds
def test_the_page_knows_every_fact_that_refers_to_an_event(page):
    declared = {fact.name for _, fact in all_facts() if fact.is_reference} | {"command"}
    must_list(page.evaluate("[...REFERENCES]"), declared, "REFERENCES in docs/checker.html")


@pytest.mark.kinds
def test_the_page_knows_the_newest_format(page):
    assert page.evaluate("NEWEST") == NEWEST, f"Set NEWEST in docs/checker.html to {NEWEST}"


def test_a_released_backup_matches_receipts_from_a_chat(check, page):
    assert check(OLD).startswith("unsure: The backup is undamaged, but only a receipt")
    early, last = receipt_in(OLD, 9), (RELEASED / "receipt.txt").read_text()
    chat = f"Noor: `{early}` night!\n> **{last[:30].upper()}\n> \u200b{last[30:]}**\n||{early}||"
    assert check(OLD, chat) == "good: Unchanged: the past is just as your 2 receipts recorded it."
    assert "1 other receipt could not be checked" in check(
        OLD, early, last.strip()[:-3], "Adam: thanks"
    )
    assert "from different campaigns" in check(OLD, "moth:00000000" + early[13:])
    expect(page.locator("main")).to_contain_text("checks the chain of hashes and not the rules")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16-le", "utf-16-be"])
def test_a_backup_that_an_editor_saved_again(check, encoding):
    text = ("\ufeff" if "16" in encoding else "") + OLD.replace("\n", "\r\n")
    assert check(text.encode(encoding), receipt_in(OLD, 38)).startswith("good")


def test_files_that_cannot_be_checked_say_what_to_do(check, faults, page):
    assert "the ledger itself" in check((RELEASED / "ledger.db").read_bytes())
    expect(page.locator("#report")).to_contain_text("moth backup")
    assert "not a whole receipt" in check(OLD, receipt_in(OLD, 38)[:-3])
    assert "not a Deathshead backup" in check("")
    assert "newer format" in check(OLD.replace('"version":1', f'"version":{NEWEST + 1}'))
    assert "its end is missing" in check(OLD[:-40])
    assert "holds 37 of its 38 events" in faults(OLD[:-40])
    assert "holds 9 of" in faults("\n".join(OLD.splitlines()[:10]))


def test_a_changed_dropped_or_reordered_event(check, faults, page):
    rows = [json.loads(line) for line in OLD.splitlines()]
    changed = OLD.replace("A shared meal", "A stolen meal")
    assert "changed or damaged, after event @2" in check(changed)
    assert "@3 does not match its hash" in faults(changed, receipt_in(OLD, 38))
    expect(page.locator("#checked")).to_contain_text("Cannot be confirmed")
    assert "@5 is missing" in faults(lines_of(rows[:5] + rows[6:]))
    assert "@5 is missing or out of order" in faults(lines_of([*rows[:5], rows[6], *rows[5:]]))
    bodies, _ = apart(OLD)
    assert "@5 holds the event that was stored as @6" in faults(rechained(bodies[:4] + bodies[5:]))


def test_receipts_bracket_a_rewrite_and_find_a_cut_end(check, page):
    bodies, receipts = apart(OLD)[0], [receipt_in(OLD, n) for n in (38, 5, 20, 10)]
    assert "ends at event @30, but your receipt is for @38" in check(
        rechained(bodies[:30]), *receipts
    )
    bodies[14] = json.loads(bodies[14]) | {"by": "Someone else"}
    assert check(rechained(bodies), *receipts) == (
        "bad: This is not the past that your receipt for @20 recorded."
    )
    expect(page.locator("#report")).to_contain_text("Up to @10 nothing has changed")


def mistyped(receipt, at):
    return receipt[:at] + ("1" if receipt[at] == "0" else "0") + receipt[at:][1:]


def test_a_slip_of_the_keys_is_called_one_and_is_never_a_match(check, merged):
    right = receipt_in(OLD, 38)
    slips = (
        *(mistyped(right, at) for at in (5, 15, -1)),
        right.replace(":38:", ":83:"),
        f"{right[:20]}0{right[20:]}",
    )
    for slip in slips:
        assert re.match("unsure: .* slip of the keys", check(OLD, slip))
        assert re.match("unsure: .* slip of the keys", check(OLD, slip, right))
    assert "slip of the keys" in check(merged[0], mistyped(merged[1], -1))
    assert check(OLD, mistyped(mistyped(mistyped(right, -1), -9), -17)).startswith("bad")


def test_a_slip_hides_no_rewrite(check):
    bodies = apart(OLD)[0]
    bodies[14] = json.loads(bodies[14]) | {"by": "Someone else"}
    early, late = receipt_in(OLD, 5), receipt_in(OLD, 38)
    for receipts in ([mistyped(late, -1)], [mistyped(early, -1), late]):
        assert "bad: This is not the past" in check(rechained(bodies), *receipts)


def test_the_same_file_chosen_again_is_read_again(check, page, tmp_path):
    assert check(OLD, receipt_in(OLD, 38)).startswith("good")
    expect(page.get_by_role("status")).to_be_in_viewport(ratio=1)
    (tmp_path / "given.jsonl").write_text(OLD.replace("A shared meal", "A stolen meal"))
    with page.expect_file_chooser() as choosing:
        page.click("#chooser")
    choosing.value.set_files(tmp_path / "given.jsonl")
    expect(page.get_by_role("status")).to_contain_text("changed or damaged")
    assert page.input_value("#backup") == ""


def test_honest_merges_of_three_copies_in_every_direction(check, copies, page):
    rulings = ("undo 4 --yes", "dispute 5 --reason Why")
    receipts = [
        play(copies, "a", *rulings, "correct 5 --text Ours --yes", "edit Ana --tokens 0"),
        play(
            copies,
            "b",
            *("session Side --on 2024-05-01", *rulings, "correct 5 --text Theirs --yes"),
            *("join Cy --moment Fled", "roll Cy Leapt --target 5 --dice 6,6 --as-played"),
            *("challenge Ana Climbed --dice 2,3", "note Late --after 3"),
        ),
        play(copies, "c", "note Third", "note Fourth", "move 7 --after 3 --yes"),
    ]
    with Campaign.open("b.db") as campaign:
        climb = next(e["number"] for e in bodies_in("b.db") if e["type"] == "challenge")
        campaign.execute(Narrate(climb, "Reached the top"))
    merge(copies, "c", "b")
    merge(copies, "a", "b", "theirs")
    receipts.append(play(copies, "a", "uphold --all"))
    stored = merge(copies, "b", "a")
    for fact in ("twins", "overruled", "mismatch", "narration"):
        assert fact in stored
    assert "3 receipts match" in check(stored, *receipts[:2], receipts[3])
    for ours, theirs in ("ca", "bc", "ac"):
        assert "4 receipts match" in check(merge(copies, ours, theirs), *receipts)
    for words in ("gm undid @4 (note “First”)", "text “Ours” → “Theirs”", "late, after"):
        expect(page.locator("#rulings")).to_contain_text(words)


def test_a_backdated_edit_is_listed_with_the_receipt(check, merged, page):
    warning = "a merge put 1 event ahead of play that was already recorded."
    assert re.match(f"unsure: .*{warning}", check(*merged, receipt_in(merged[0], 10)))
    expect(page.locator("#report")).not_to_contain_text("all 10 events")
    assert re.match(f"unsure: .*{warning}", check(*merged))
    listed = re.compile(r"@6 · \d{4}-\d\d-\d\dgm changed a sheet: character Ana; tokens 9\.")
    expect(page.locator("#checked li li")).to_have_text([listed])


def test_a_merge_that_is_not_what_its_originals_say(check, faults, merged):
    backup, receipt = merged
    bodies, originals = apart(backup)
    merge, third, fourth, edit = map(json.loads, bodies[6:])

    def forged(*events, kept=originals):
        return faults(rechained([*bodies[:6], *events], kept), receipt)

    def taking(taken, **more):
        return merge | {"facts": merge["facts"] | {"taken": taken} | more}

    def at(number, event):
        return event | {"number": number, "command": number}

    first, twin = (merge, third, fourth), {"hash": edit["merged"]["hash"], "number": 6}
    assert "leaves out its copy's @8" in forged(taking(2), third, fourth)
    assert "@10 differs" in forged(*first, edit | {"facts": {"character": 3}})
    assert "@10 differs" in forged(*first, edit | {"by": "Sam"})
    assert "@10 differs" in forged(*first, json.dumps(edit)[:-2] + ', "tokens": 5}}')
    assert "@8 was merged out of order" in forged(merge, at(8, fourth), at(9, third), edit)
    assert "twin of @6, which it is not" in forged(taking(2, twins=[twin]), third, fourth)
    assert "more than once" in forged(taking(4), third, fourth, edit, at(11, edit))
    assert "no merge has its original" in forged(taking(2), third, fourth, edit)
    assert "merge @7 are not all there" in forged(*first, edit, kept=originals[:-1])
    changed = [originals[0] | {"body": originals[0]["body"] + " "}, *originals[1:]]
    assert "originals that a merge kept were changed" in forged(*first, edit, kept=changed)
    respelled = {"facts": {"add_skills": [], "name": None} | edit["facts"], "ahead": False}
    events = [*bodies[:6], *first, dict(reversed((edit | respelled).items()))]
    assert "your receipt matches" in check(rechained(events, originals), receipt)


@pytest.mark.parametrize("lost", [4, 9])
def test_a_salvaged_ledger_is_not_accused_and_not_cleared(check, copies, merged, lost):
    with unguarded(copies.folder / "a.db") as db:
        db.execute("UPDATE events SET body = 'rot' WHERE number = ?", (lost,))
    copies("salvage new.db --keep-later --ledger a.db")
    backup = backup_of(copies, "new")
    assert re.match(
        "unsure: .* lost to damage, so what follows it cannot", check(backup, merged[1])
    )
    assert re.match("unsure: .* lost to damage", check(backup, receipt_in(backup, 3)))


def test_text_from_the_ledger_stays_text(check, moth, page):
    hostile = "<img src=x onerror=alert(1)></script>" + "w" * 40
    moth("init", hostile)
    moth("join", hostile, "--moment", "Fled")
    moth("dispute 2 --reason", hostile, "--by", "<b>Pat</b>")
    check(backup_of(moth, "campaign"))
    expect(page.locator("#rulings")).to_contain_text(f"<b>Pat</b> disputed @2 (join “{hostile}”)")
    assert page.locator("#report :is(img, b, script)").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


def test_a_dropped_file_and_receipts_typed_afterwards(check, page):
    check("")
    drop = """text => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "dropped.jsonl"));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }"""
    page.evaluate(drop, OLD)
    expect(page.locator("#report")).to_contain_text("dropped.jsonl holds “Format One”")
    page.focus("#backup")
    page.keyboard.press("Tab")
    page.keyboard.insert_text(receipt_in(OLD, 38))
    expect(page.get_by_role("status")).to_contain_text("Unchanged")


def test_fifty_thousand_events_show_progress(check, page):
    stamp = '"recorded":"2024-05-01T12:00:00Z","by":"gm"'
    kinds = ['"note","facts":{"text":"On"}'] * 99 + ['"dispute","facts":{"target":2,"reason":"No"}']
    more = (
        f'{{"number":{n},"command":{n},{stamp},"type":{kinds[n % 100]}}}' for n in range(2, 50_001)
    )
    backup = rechained([apart(OLD)[0][0], *more])
    page.evaluate("""() => {
        const bar = document.querySelector("progress");
        window.shown = new Set();
        const note = () => bar.hidden || shown.add(bar.value);
        new MutationObserver(note).observe(bar, {attributes: true});
    }""")
    assert check(backup, receipt_in(backup, 50_000)).startswith("good")
    assert page.evaluate("shown.size") == 50
    page.get_by_role("button", name="Show more (400 left)").press("Enter")
    expect(page.locator("#rulings li")).to_have_count(200)
