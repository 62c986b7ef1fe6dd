"""What a command says it has written is on the disk, under its name, before it says so."""

import os
from pathlib import Path

import pytest

from ledger import Campaign, Note
from tests.support.helpers import unguarded


@pytest.fixture
def steps(monkeypatch):
    """Each flush and each naming of a file from now on, with that file's inode."""
    seen = []

    def watch(name, step):
        real = getattr(os, name)

        def call(file, *rest, **options):
            seen.append((step, os.stat(file).st_ino))  # noqa: PTH116 - it may be a descriptor
            return real(file, *rest, **options)

        monkeypatch.setattr(os, name, call)

    watch("fsync", "flush")
    for name in ("replace", "link"):
        watch(name, "name")
    return seen


def flushed(path):
    return "flush", Path(path).stat().st_ino


def named(path):
    return "name", Path(path).stat().st_ino


def in_order(steps, *expected):
    remaining = iter(steps)
    return all(step in remaining for step in expected)


def test_a_commit_waits_until_its_journal_is_gone_for_good(ana):
    with Campaign.open(ana.path) as campaign:
        campaign.execute(Note("Kept"))
        assert campaign.store.query("PRAGMA synchronous") == [(3,)]  # EXTRA


@pytest.mark.posix
@pytest.mark.parametrize(
    "line", ["backup kept.jsonl", "export log.xlsx", "timeline Ana --output ana.md"]
)
def test_a_file_is_flushed_before_it_replaces_the_last_one_and_its_folder_after(ana, steps, line):
    ana(line)
    steps.clear()
    ana(line)
    file = line.split()[-1]
    assert in_order(steps, flushed(file), named(file), flushed("."))


@pytest.mark.posix
def test_a_new_folder_of_notes_is_flushed_and_so_is_the_one_that_holds_it(ana, steps):
    ana("timeline --all --output vault")
    assert in_order(steps, flushed("vault/Ana.md"), named("vault/Ana.md"), flushed("vault"))
    assert flushed(".") in steps


@pytest.mark.posix
@pytest.mark.parametrize("line", ["init New --ledger", "restore kept.jsonl --ledger", "salvage"])
def test_a_new_ledgers_name_is_flushed(ana, steps, line):
    ana("backup kept.jsonl")
    ana(line, "new.db")
    assert in_order(steps, named("new.db"), flushed("."))


@pytest.mark.posix
def test_the_damaged_file_is_safe_before_a_repair_replaces_it(ana, steps):
    ana("backup kept.jsonl")
    with unguarded(ana.path) as db:
        db.execute("UPDATE events SET body = body || ' ' WHERE number = 2")
    ana("repair kept.jsonl")
    kept = flushed("campaign.damaged.db")
    assert in_order(steps, kept, flushed("."), named(ana.path), flushed("."))


def test_a_backup_that_cannot_be_flushed_leaves_the_last_one(ana, monkeypatch):
    def fail(_):
        raise OSError(5, "Input/output error")

    ana("backup kept.jsonl")
    kept = Path("kept.jsonl").read_bytes()
    ana("note Rain")
    monkeypatch.setattr(os, "fsync", fail)
    assert ana.refused("backup kept.jsonl").startswith("kept.jsonl cannot")
    assert Path("kept.jsonl").read_bytes() == kept
