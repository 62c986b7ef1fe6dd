"""Whatever is wrong with a file, the advice is true, and following it works."""

import os
import shutil

import pytest

from tests.support.helpers import bodies, to_paste, unguarded


@pytest.fixture
def backed_up(ana):
    ana.play("note Rain\nnote Snow")
    ana("backup b.jsonl")
    ana.events = bodies(ana.path)
    return ana


def follow(moth, said):
    for line in to_paste(said):
        moth(line)


@pytest.fixture
def cut(backed_up):
    """The file has lost the page that holds all its events."""
    page = backed_up.path.read_bytes().index(b"Snow") // 4096
    os.truncate(backed_up.path, page * 4096)
    return backed_up


def test_a_salvage_that_finds_nothing_advises_restore_and_not_itself(cut):
    said = cut.refused("salvage new.db --keep-later", code=3)
    assert ("moth restore" in said, "--keep-later" in said) == (True, False)


def test_a_backup_that_no_hash_vouches_for_can_be_restored_instead(cut):
    said = cut.refused("repair b.jsonl")
    assert "lacks" not in said
    follow(cut, said)
    assert bodies("restored.db") == cut.events


def test_a_backup_that_ends_too_soon_is_said_to_lack_the_event(backed_up):
    backed_up("note Hail")
    with unguarded(backed_up.path) as db:
        db.execute("UPDATE events SET body = '' WHERE number = 5")
    assert "lacks that event" in backed_up.refused("repair b.jsonl")


@pytest.mark.parametrize("damaged", [False, True])
def test_a_repair_points_to_merge_when_the_copy_has_more(backed_up, damaged):
    assert "merge" not in backed_up.refused("repair b.jsonl")
    shutil.copy(backed_up.path, "side.db")
    backed_up("note Hail --ledger side.db")
    if damaged:
        with unguarded(backed_up.path) as db:
            db.execute("UPDATE events SET body = '' WHERE number = 3")
    said = backed_up("repair side.db") if damaged else backed_up.refused("repair side.db")
    assert "moth merge side.db" in said


@pytest.mark.parametrize("line", ["init New", "repair b.jsonl", "restore b.jsonl", "sheet"])
def test_an_empty_file_is_called_empty_and_may_be_deleted(backed_up, line):
    backed_up.path.write_bytes(b"")
    said = backed_up.refused(line)
    assert ("is empty" in said, "Delete it" in said) == (True, True)


@pytest.mark.parametrize("line", ["sheet", "audit", "note Hail"])
def test_a_backup_given_as_the_ledger_leads_to_restore(backed_up, line):
    said = backed_up.refused(f"{line} --ledger b.jsonl")
    assert "is a backup" in said
    follow(backed_up, said)
    assert bodies("restored.db") == backed_up.events


@pytest.mark.parametrize("target", ["", "--ledger new.db"])
def test_a_ledger_given_to_restore_is_called_one(backed_up, target):
    shutil.copy(backed_up.path, "side.db")
    said = backed_up.refused(f"restore side.db {target}")
    assert ("is a ledger" in said, "--ledger" in said) == (True, True)


def test_a_backup_that_was_cut_short_can_still_mend_a_ledger(backed_up):
    os.truncate("b.jsonl", (backed_up.folder / "b.jsonl").stat().st_size - 20)
    assert "moth repair" in backed_up.refused("restore b.jsonl --ledger new.db", code=3)
    with unguarded(backed_up.path) as db:
        db.execute("UPDATE events SET body = '' WHERE number = 3")
    assert backed_up.json("repair b.jsonl")["mended"] == [3]


def test_a_backup_with_other_play_is_replaced_only_once_it_is_merged(ana):
    shutil.copy(ana.path, "side.db")
    ana("note Theirs --ledger side.db")
    ana("backup b.jsonl --ledger side.db")
    ana("note Ours")
    said = ana.refused("backup b.jsonl")
    assert "delete" not in said
    assert to_paste(said) == ["compare b.jsonl", "merge b.jsonl"]
    ana("merge b.jsonl --yes")
    ana("backup b.jsonl")
    ana("restore b.jsonl --ledger new.db")
    assert bodies("new.db") == bodies(ana.path)
