"""The pages that only read: the log, the past, the timelines and the audit."""

import shutil
from pathlib import Path

from tests.support.helpers import ROOT, bodies, forging, unguarded


def rows(page):
    return [int(has["data-number"]) for _, has in page.tags if "data-number" in has]


def links(page):
    return [has["href"] for tag, has in page.tags if tag == "a"]


def marked(page):
    return [has["href"] for tag, has in page.tags if tag == "a" and "autofocus" in has]


def test_the_log_has_sessions_dice_and_places(moth, table):
    moth.play("""
        session Wells --on 2020-03-01
        roll Ana "Leapt 5 feet" --target 4 --dice 5
        session --on 2020-03-08
        die Ana "Fell 2 floors" --story --dice 2 --gm-dice 6
    """)
    moth.play("note Rain\n" * 130)
    pat = table.players["Pat"]
    first = pat.get("log?session=1")
    assert (rows(first), "Session 1 · Wells 2020-03-01" in first.text) == ([5, 4], True)
    found = pat.get("log?search=floors")
    assert (rows(found), "log?n=8" in links(found)) == ([8], True)
    assert "Fell 2 floors A death that gains a die 2 against the GM's 6" in found.text
    for query, number in (("n=8", 8), ("search=@8&who=3", 8), ("n=6", 5)):
        assert marked(pat.get(f"log?{query}")) == [f"event?n={number}"]
    assert "log?until=128" in links(pat.get("log?n=8"))
    assert "log?session=2&until=38" in links(pat.get("log?session=2"))
    assert "There is no event @999. The last is @138." in pat.get("log?n=999").text

    with unguarded(moth.path) as db:
        db.execute("UPDATE events SET body = replace(body, 'Fell', 'Flew') WHERE number = 8")
    damaged = pat.get("log?until=8")
    assert rows(damaged) == [8, 7, 5, 4, 3, 2, 1]
    assert "The ledger is damaged" in damaged.text
    assert damaged.text.count("cannot be trusted") == 1
    assert pat.get("backup").status == 503


def test_the_past_stays_past_and_the_retired_are_kept(moth, table):
    moth.play("""
        die Ana Drowned --story --dice 1
        dispute 4 --reason Unfair
        roll Bo Swam --target 4 --dice 5
        edit Ana --retire
    """)
    pat = table.players["Pat"]
    assert "Drowned" in pat.get("deaths").text
    assert "keepsake?who=2" in links(pat.get("lives?who=2"))
    assert pat.http.get("keepsake?who=2").headers["content-disposition"].endswith("'Ana.html")
    for start in ("./?at=5", "./?at=4&corrected=on"):
        seen, due = set(), {start}
        while due:
            seen.add(link := due.pop())
            page = pat.get(link)
            assert (page.status, "Swam" in page.text) == (200, False), link
            due |= {each for each in links(page) if each[0].isalpha() and "pdf" not in each} - seen
            tabs = [] if link.startswith(("keepsake", "book")) else links(page)[1:6]
            assert all(start.partition("?")[2] in tab for tab in tabs), link
            due |= set(tabs) - seen
        assert {each.partition("?")[0] for each in seen} >= {"log", "event", "lives", "keepsake"}


def test_anyone_checks_receipts_and_takes_the_backup(moth, table):
    pat, good = table.players["Pat"], moth("receipt").strip()
    moth("note Rain")
    before, bad = bodies(moth.path), good[:-32] + "0" * 32
    for pasted, verdict in {
        f"Sam: here is tonight's `{good}`": "matches. No receipt here covers 1 other event.",
        f"{good} {bad}": "ending in 0000, does not match.",
        "</textarea><img>": "That is not a whole receipt.",
    }.items():
        page = pat.post({"receipts": pasted}, "audit")
        assert (page.status, verdict in page.text, pasted in page.text) == (200, True, True)
    assert bodies(moth.path) == before
    moth("backup ours.jsonl")
    backup = pat.http.get("backup")
    assert backup.content == Path("ours.jsonl").read_bytes()
    assert backup.headers["content-disposition"].endswith("Test-4.jsonl")
    checker = pat.http.get("checker")
    assert checker.content == (ROOT / "docs" / "checker.html").read_bytes()
    assert checker.headers["content-disposition"] == "attachment; filename*=UTF-8''checker.html"


def test_a_witness_hears_of_a_merged_late_entry_and_gets_no_receipt_for_a_forgery(moth, table):
    def ask(route, **held):
        return table.gm.http.get(route, params=held).json()

    moth("roll Ana Leapt --target 4 --dice 1")
    shutil.copyfile(moth.path, "side.db")
    held = ask("witness")
    assert list(held) == ["tip", "trail"]
    moth("note Early --after 3 --yes --ledger side.db")
    moth("note Rain")
    moth("merge side.db --yes")
    assert ask("witness", **held) == {}
    answer = ask("receipt", **held)
    assert answer["receipt"] == moth("receipt").strip()
    assert answer["finding"]["lines"][1].startswith("@8 Note: Early")

    with forging(moth.path) as events:
        del events[5:]
        events[3]["facts"]["target"] = 1
    answer = ask("receipt", **held)
    assert (answer["finding"]["alarm"], answer["failing"], "receipt" in answer) == (
        True,
        True,
        False,
    )
