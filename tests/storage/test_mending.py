"""Damage blocks writing once it is found, and can be mended or bridged."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from ledger import Campaign, Damage, Note
from tests.support import manual
from tests.support.helpers import ROOT, bodies, forging, to_paste, unguarded


def rot(path, old, new):
    """As a disk would: no guard is lifted, and no counter moves."""
    data = path.read_bytes()
    assert old in data  # Some builds of SQLite leave a stale copy in a page that has split.
    path.write_bytes(data.replace(old, new))


def change(path, statement):
    with unguarded(path) as db:
        db.execute(statement)


@pytest.fixture
def rotten(ana):
    """One byte of @9 has changed in 703 events. The backup has the first 22."""
    ana.play("".join(f"note N{n}x\n" for n in range(3, 23)))
    ana("backup old.jsonl")
    ana.play("roll Ana Leapt --target 4 --dice 6\n" * 340 + "note Last")
    ana.receipt = ana("receipt").strip()
    rot(ana.path, b'"N9x"', b'"N9y"')
    return ana


@pytest.mark.parametrize("finder", ["audit", "receipt", "deaths", "session", "backup new.jsonl"])
def test_damage_that_any_command_finds_blocks_writing(rotten, finder):
    with Campaign.open(rotten.path) as long_lived:
        long_lived.execute(Note("Unaware"))
        assert rotten.run(finder).code == 3
        assert "@9" in rotten.refused("note More", code=3)
        with pytest.raises(Damage, match="@9"):
            long_lived.execute(Note("More"))


def test_the_whole_chain_is_checked_when_the_snapshot_is_renewed(rotten):
    assert rotten.run("play", rotten.journal("note More\n" * 400)).code == 3
    rotten.refused("note More", code=3)


def test_an_old_backup_mends_it_and_every_receipt_survives(rotten):
    damaged = rotten.path.read_bytes()
    assert rotten.json("repair old.jsonl") | {"kept": ""} == {
        "mended": [9],
        "events": 703,
        "kept": "",
    }
    assert (rotten.folder / "campaign.damaged.db").read_bytes() == damaged
    assert rotten.json("audit --receipt", rotten.receipt)["not_covered"] == 0
    rotten("note More")
    assert "no damaged rows" in rotten.refused("repair old.jsonl")


@pytest.mark.parametrize(
    ("statement", "mended"),
    [
        ("DELETE FROM events WHERE number BETWEEN 10 AND 14", [10, 11, 12, 13, 14]),
        ("UPDATE events SET hash = upper(hash) WHERE number IN (6, 58)", [6, 58]),
        ("UPDATE events SET type = 'note' WHERE number = 6", [6]),
        ("UPDATE events SET body = x'ff00', hash = '' WHERE number IN (1, 56)", [1, 56]),
    ],
)
def test_a_copy_that_has_moved_on_in_its_own_way_mends_it_too(ferry, statement, mended):
    shutil.copy(ferry.path, "other.db")
    ferry.play("note A\nnote B\nnote C")
    ferry("note Elsewhere --ledger other.db")
    events, other = bodies(ferry.path), (ferry.folder / "other.db").read_bytes()
    change(ferry.path, statement)
    assert ferry.json("repair other.db")["mended"] == mended
    assert (bodies(ferry.path), (ferry.folder / "other.db").read_bytes()) == (events, other)


def test_a_copy_is_trusted_for_nothing(ferry):
    receipt = ferry("receipt").strip()
    for name in ("honest.db", "forged.db"):
        shutil.copy(ferry.path, name)
    with forging("forged.db") as events:
        events[55]["by"] = "Eve"
    change(ferry.path, "UPDATE events SET body = '', hash = '' WHERE number = 56")
    for line in ("forged.db", f"forged.db --receipt {receipt}", "honest.db"):
        assert "cannot mend @56" in ferry.refused(f"repair {line}")
    assert "itself" in ferry.refused("repair campaign.db")
    assert ferry.json("repair honest.db --receipt", receipt)["mended"] == [56]


def test_salvage_keeps_later_events_around_a_gap_that_no_receipt_crosses(rotten):
    rotten("restore old.jsonl --ledger old.db")
    early = rotten.json("timeline Ana --at 8 --ledger old.db")
    assert rotten.json("salvage new.db --keep-later")["gaps"] == [9]
    kept, old = bodies(rotten.folder / "new.db"), bodies(rotten.path)
    assert (kept[:8], kept[8]["type"], kept[9:]) == (old[:8], "gap", old[9:])
    assert "GAP: @9" in rotten("audit Ana --ledger new.db --receipt", early["receipt"])
    ((_, message),) = rotten.problems("--ledger", "new.db", "--receipt", rotten.receipt)
    assert "cannot be verified" in message
    rotten("note Onward --ledger new.db")
    rotten("backup new.jsonl --ledger new.db")
    assert json.loads((rotten.folder / "new.jsonl").read_text().splitlines()[0])["version"] == 2


def test_whichever_event_is_lost_the_rest_makes_a_ledger_that_passes_the_audit(moth):
    source = ROOT / "tests" / "released" / "format-1" / "ledger.db"
    for number in range(2, 39):
        shutil.copy(source, moth.path)
        change(moth.path, f"UPDATE events SET body = body || ' ' WHERE number = {number}")
        saved = moth.json(f"salvage {number}.db --keep-later")
        audit = moth.json(f"audit --ledger {number}.db")
        assert (audit["intact"], audit["gaps"], audit["gaps"][0]) == (True, saved["gaps"], number)
        moth(f"log --ledger {number}.db")
        moth(f"export {number}.csv --ledger {number}.db")


def test_a_lost_rebirth_is_left_for_the_table_to_choose_again(ferry):
    change(ferry.path, "UPDATE events SET body = body || ' ' WHERE number = 14")
    assert ferry.json("salvage new.db --keep-later")["mends"] == [57]
    ferry(to_paste(ferry("audit --ledger new.db"))[0], "--yes")
    assert ferry.sheet("ines", "--ledger", "new.db")["deaths"] == 2


@pytest.mark.parametrize(
    "line",
    ["recap", "timeline ines", "timeline --all --format html", "timeline ines --json", "receipt"],
)
def test_a_forged_ledger_gets_no_receipt_anywhere(ferry, line):
    with forging(ferry.path) as events:
        events[44]["facts"]["dice"]["faces"] = [6, 6]
    result = ferry.run(line)
    assert (result.code, "moth:" in result.out, "@45" in result.err) == (3, False, True)


@pytest.mark.parametrize("facts", [{"target": 2}, {"character": 4}])
def test_the_audit_offers_the_undo_that_clears_illegal_play(ferry, facts):
    ferry("roll ines Ran --target 4 --all --dice 4")
    with forging(ferry.path) as events:
        events[-1]["facts"] |= facts | {
            "dice": {"faces": [facts.get("target", 4)], "source": "entered"}
        }
    (line,) = to_paste(ferry.run("audit").err)
    ferry(line)
    assert ferry.json("audit")["intact"]


def test_a_copy_put_in_its_place_is_seen_before_the_next_write(ana):
    shutil.copy(ana.path, "other.db")
    with Campaign.open(ana.path) as long_lived:
        long_lived.execute(Note("Ours"))
        long_lived.history()
        ana("note Them --ledger other.db")
        shutil.copyfile("other.db", ana.path)
        long_lived.execute(Note("Next"))
    assert [body["facts"]["text"] for body in bodies(ana.path)[2:]] == ["Them", "Next"]
    assert ana.json("audit")["intact"]


def test_a_commit_reaches_the_platter_on_macos(ana):
    with Campaign.open(ana.path) as campaign:
        campaign.execute(Note("Kept"))
        assert campaign.store.query("PRAGMA fullfsync") == [(1,)]


def test_the_short_checker_takes_any_name_and_a_killed_writers_journal(ana):
    (block,) = (t for t in manual.tokens(ROOT / "docs" / "format.md") if "check.py" in t.info)
    with closing(sqlite3.connect(ana.path, isolation_level=None)) as db:
        db.executescript("PRAGMA cache_size = 1; BEGIN; CREATE TABLE x AS SELECT zeroblob(999999)")
        for ending in ("", "-journal"):
            shutil.copy(f"{ana.path}{ending}", f"Campaign #2.db{ending}")
    done = subprocess.run(
        [sys.executable, "-c", block.content, "Campaign #2.db"], capture_output=True
    )
    assert done.stdout.strip() == b"Intact through event 2"
