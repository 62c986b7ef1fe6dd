"""A merge's originals, and whoever would use a merge to change the record."""

import os
import shutil
import signal
from multiprocessing import get_context

import pytest

from ledger import Campaign, Merge
from tests.support.helpers import bodies, forging, unguarded

SIDE = "--ledger side.db"


@pytest.fixture
def apart(ana):
    shutil.copy(ana.path, "side.db")
    ana("note Ours")
    for line in ("note One", "note Two", "roll Ana Leapt --target 4 --dice 4", "undo 3"):
        ana(f"{line} {SIDE}")
    return ana


@pytest.fixture
def merged(apart):
    """The merge is @4, and took @5 to @8."""
    apart("merge side.db --yes")
    return apart


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE originals SET body = replace(body, 'Two', 'Too')",
        "DELETE FROM originals WHERE rowid = 2",
        "DELETE FROM originals WHERE rowid = 4",
        "DROP TABLE originals",
    ],
)
def test_damaged_originals_are_found_block_writing_and_can_be_mended(merged, change):
    receipt = merged(f"receipt {SIDE}")
    with unguarded(merged.path) as db:
        db.execute(change)
    assert merged.problems()[0][0] == 4
    assert merged.run("note More").code == 3
    assert merged.json("salvage sound.db")["kept"] == 3
    assert merged.json("repair side.db")["mended"] == [4]
    assert merged.json("audit --receipt", receipt)["intact"]


def leave_out(events):
    events.pop()
    events[3]["facts"]["taken"] = 3


def alter(events):
    events[6]["facts"]["action"] = "Flew"


def swap(events):
    events[4], events[5] = events[5] | {"command": 5}, events[4] | {"command": 6}
    events[7]["facts"]["targets"] = [6]


def call_it_a_twin(events):
    events[3]["facts"] |= {
        "taken": 3,
        "twins": [{"hash": events.pop()["merged"]["hash"], "number": 3}],
    }


def place_it_earlier(events):
    events[6]["after"] = 2


def take_it_twice(events):
    events.append(events[5])
    events[3]["facts"]["taken"] = 5


def pass_off_as_merged(events):
    events.append(events[5] | {"merged": events[5]["merged"] | {"hash": "0" * 64}})


@pytest.mark.parametrize(
    ("forge", "fault"),
    [
        (leave_out, "leaves out its copy's @6"),
        (alter, "differs from the original"),
        (swap, "out of order"),
        (call_it_a_twin, "as a twin of @3, which it is not"),
        (place_it_earlier, "differs from the original"),
        (take_it_twice, "more than once"),
        (pass_off_as_merged, "no merge has its original"),
    ],
)
def test_a_merge_that_is_not_true_to_its_originals_fails_the_audit(merged, forge, fault):
    with forging(merged.path) as events:
        forge(events)
    assert any(fault in message for _, message in merged.problems())
    assert merged.run("receipt").code == 3


def test_a_merge_cannot_launder_play_that_was_illegal_in_its_own_copy(apart, monkeypatch):
    with forging("side.db") as events:
        events[4]["facts"]["dice"]["faces"] = [4, 4, 4]
    assert "does not pass the audit" in apart.refused("merge side.db --yes")
    with monkeypatch.context() as patched:
        patched.setattr("ledger.proof.verification.Verification.must_pass", lambda _: None)
        apart("merge side.db --yes")
    assert "is a merge of a copy whose @5 breaks a rule" in apart.problems()[0][1]


def test_a_backup_without_all_its_originals_is_not_restored(merged):
    merged("backup all.jsonl")
    lines = (merged.folder / "all.jsonl").read_text().splitlines(keepends=True)
    (merged.folder / "cut.jsonl").write_text("".join(lines[:-1]))
    assert "not all there" in merged.run("restore cut.jsonl --ledger new.db").err
    assert not (merged.folder / "new.db").exists()


@pytest.mark.parametrize("rotten", [3, 6])
def test_salvaging_across_a_gap_keeps_what_a_merge_took(merged, rotten):
    with unguarded(merged.path) as db:
        db.execute("UPDATE events SET body = body || ' ' WHERE number = ?", [rotten])
    assert merged.json("salvage sound.db --keep-later")["gaps"] == sorted([4, rotten])
    assert "Leapt" in merged("log --ledger sound.db")
    assert merged.json("audit --ledger sound.db")["intact"]
    assert "salvaged across a gap" in merged.refused("merge side.db --ledger sound.db")


def killed_before_the_commit():
    with Campaign.open("campaign.db") as campaign:
        campaign.before_commit = lambda: os.kill(os.getpid(), signal.SIGKILL)
        campaign.execute(Merge("side.db"), confirmed=True)


@pytest.mark.posix
def test_a_merge_that_is_killed_leaves_nothing_behind(apart):
    before = bodies(apart.path)
    writer = get_context("fork").Process(target=killed_before_the_commit)
    writer.start()
    writer.join()
    assert writer.exitcode == -signal.SIGKILL
    assert (apart.json("audit")["intact"], bodies(apart.path)) == (True, before)
    with unguarded(apart.path) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)
        assert not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'originals'").fetchall()
    assert apart.json("merge side.db --yes")["taken"] == 4
