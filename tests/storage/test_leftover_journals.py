"""SQLite plays a journal into whichever file has its name, so no new ledger is put beside one."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ledger import Campaign, Refusal
from tests.support.helpers import bodies, unguarded

HALF_DONE = "PRAGMA cache_size = 1; BEGIN; CREATE TABLE x AS SELECT zeroblob(999999)"
WRITERS = {"-journal": HALF_DONE, "-wal": "PRAGMA journal_mode = WAL; CREATE TABLE x (y)"}


def kill_a_writer(path, script, ending):
    """Leave the two files as they are while the script's connection is still open."""
    files = [path, Path(f"{path}{ending}")]
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript(script)
        contents = [file.read_bytes() for file in files]
    for file, content in zip(files, contents, strict=True):
        file.write_bytes(content)
    return files[1]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.fixture(params=WRITERS)
def leftover(ana, request):
    """The ledger of a killed writer has been moved to aside.db, without its journal."""
    shutil.copy(ana.path, "later.db")
    ana("note Rain --ledger later.db")
    ana("backup later.jsonl --ledger later.db")
    Path("new.moth").write_text("init New\nnote Sun\n")
    journal = kill_a_writer(ana.path, WRITERS[request.param], request.param)
    ana.path.rename("aside.db")
    return journal


@pytest.mark.parametrize(
    "line",
    [
        "init New",
        "demo",
        "play new.moth",
        "restore later.jsonl",
        "salvage campaign.db --ledger later.db",
        "simulate --save campaign.db",
    ],
)
def test_no_command_makes_a_ledger_beside_another_files_journal(ana, leftover, line):
    before = contents(ana.folder)
    assert leftover.name in ana.refused(line)
    assert contents(ana.folder) == before


def test_a_program_is_refused_too_until_the_journal_has_rejoined_its_ledger(ana, leftover):
    with pytest.raises(Refusal, match=leftover.name):
        Campaign.create(ana.path, "New")
    leftover.rename(leftover.name.replace("campaign", "aside"))
    ana("restore later.jsonl")
    assert ana.json("audit")["events"] == 3
    assert ana.json("audit --ledger aside.db")["events"] == 2


@pytest.fixture
def damaged(ana):
    ana("backup old.jsonl")
    ana("note Rain")
    ana.events = bodies(ana.path)
    with unguarded(ana.path) as db:
        db.execute("UPDATE events SET body = body || ' ' WHERE number = 2")
    return ana


@pytest.mark.parametrize(
    ("ending", "script"),
    [*WRITERS.items(), ("-journal", "BEGIN; CREATE TABLE x (y)")],
    ids=["half written", "wal", "not yet written"],
)
def test_a_killed_writers_journal_does_not_undo_a_repair(damaged, ending, script):
    kill_a_writer(damaged.path, script, ending)
    assert damaged.json("repair old.jsonl")["mended"] == [2]
    assert bodies(damaged.path) == damaged.events
    assert len(bodies("campaign.damaged.db")) == 3


@pytest.mark.parametrize("ending", WRITERS)
def test_a_repair_is_refused_while_another_program_is_writing(damaged, monkeypatch, ending):
    monkeypatch.setattr("ledger.storage.connection.BUSY_SECONDS", 0)
    script = {"-journal": "BEGIN; CREATE TABLE x (y)", "-wal": WRITERS["-wal"]}[ending]
    with closing(sqlite3.connect(damaged.path, isolation_level=None)) as db:
        db.executescript(script)
        said = damaged.run("repair old.jsonl")
    assert (said.code, "nother program" in said.err) == (1, True)
    assert not Path("campaign.damaged.db").exists()
    assert damaged.json("repair old.jsonl")["mended"] == [2]


def test_the_damaged_file_is_not_kept_beside_another_files_journal(damaged):
    shutil.copy(damaged.path, "campaign.damaged.db")
    kill_a_writer(Path("campaign.damaged.db"), HALF_DONE, "-journal")
    Path("campaign.damaged.db").unlink()
    assert damaged.json("repair old.jsonl")["kept"] == "campaign.damaged1.db"
