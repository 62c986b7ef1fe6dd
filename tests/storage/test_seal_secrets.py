"""Where a seal's secret is kept, and that no crash or race spends a link twice."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from ledger import Campaign, Seal
from ledger.storage.store import Store
from tests.support.helpers import bodies, environment, to_paste
from tests.support.processes import Writer
from tests.support.sealing import (
    ANCHOR,
    DEATH,
    ROLL,
    SECRET,
    indexes,
    listed,
    on_machine,
    seal_with_the_known_secret,
    secret_file,
    set_spent,
    spent,
    thrown,
)


@pytest.fixture
def sealed(ana):
    seal_with_the_known_secret(ana)
    return ana


def test_neither_the_secret_nor_an_unspent_link_is_in_a_ledger_or_backup(sealed):
    sealed.play(f"{ROLL}\n" + "note Enough-for-a-snapshot\n" * 500)
    sealed("backup copy.jsonl")
    next_link = bytes.fromhex(thrown(2)["proof"]["link"])
    for file in sealed.folder.iterdir():
        for hidden in (SECRET, next_link):
            assert hidden not in file.read_bytes()
            assert hidden.hex().encode() not in file.read_bytes()


@pytest.mark.posix
def test_only_its_owner_can_read_the_secret(ana, tmp_path):
    usual = os.umask(0)
    try:
        with on_machine(tmp_path / "home"):
            ana("seal")
            ana(ROLL)
    finally:
        os.umask(usual)
    kept = [tmp_path / "home", *tmp_path.glob("home/**/*")]
    assert any(path.suffix == ".json" for path in kept)
    assert [path for path in kept if path.stat().st_mode & 0o077] == []


def test_the_secret_is_on_the_disk_before_its_event(ana, tmp_path):
    kept = []
    with on_machine(tmp_path / "home"), Campaign.open(ana.path) as campaign:
        campaign.before_commit = lambda: kept.extend(tmp_path.glob("home/seals/*.json"))
        campaign.execute(Seal())
    assert [path.stem for path in kept] == [bodies(ana.path)[-1]["facts"]["anchor"]]


def test_a_home_that_cannot_be_written_stores_no_seal(ana, tmp_path):
    (tmp_path / "file").touch()
    with on_machine(tmp_path / "file" / "home"):
        assert "MOTH_HOME" in ana.refused("seal")


def test_a_count_that_cannot_be_raised_stores_and_shows_no_throw(sealed, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("ledger.sealing.secret_files.replace_private", full)
    said = sealed.refused(ROLL)
    assert ("No space left" in said, "rolled" in said) == (True, False)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"secret": "00", "spent": 0}',
        f'{{"secret": "{SECRET.hex()}"}}',
        f'{{"secret": "{SECRET.hex()}", "spent": -1}}',
        f'{{"secret": "{SECRET.hex()}", "spent": "1"}}',
    ],
)
def test_a_damaged_secret_is_no_secret(sealed, text):
    secret_file().write_text(text)
    assert "its secret is not here" in sealed.refused(ROLL)


def test_a_second_machine_takes_real_dice_or_seals_again_and_audits_without_a_secret(
    sealed, tmp_path
):
    sealed(ROLL)
    with on_machine(tmp_path / "second"):
        again, _ = to_paste(sealed.refused(ROLL))
        sealed(f"{ROLL} --dice 6")
        sealed(again)
        sealed(ROLL)
        assert listed(sealed) == [([], []), ([], [])]
    assert "its secret is not here" in sealed.refused(ROLL)


def test_a_restored_home_goes_on_after_the_highest_link_in_the_ledger(sealed):
    sealed.play(f"{ROLL}\n{ROLL}\ncorrect 4 --reroll --yes\n{ROLL} --dice 6")
    sealed("correct 6 --text Ran")  # The latest proof in the ledger is now that of link 2.
    set_spent(0)
    sealed(ROLL)
    assert (indexes(sealed.path)[-1], spent(), listed(sealed)) == (4, 4, [([], [])])


@pytest.mark.posix
def test_a_writer_killed_before_its_commit_has_shown_nothing_and_spent_its_link(sealed):
    def die_at_the_commit():
        Store.commit = lambda _: os.kill(os.getpid(), signal.SIGKILL)

    writer = Writer([ROLL.split()], die_at_the_commit)
    assert (writer.results(), writer.process.exitcode) == ([], -signal.SIGKILL)
    assert (spent(), listed(sealed)) == (1, [([], [])])
    sealed(ROLL)
    assert (indexes(sealed.path), listed(sealed)) == ([2], [([1], [])])


def test_processes_on_two_copies_never_spend_one_link(sealed):
    copy = shutil.copy(sealed.path, sealed.folder / "copy.db")
    rolls = [[*ROLL.split(), "--ledger", str(path)] for path in (sealed.path, copy) * 2]
    writers = [Writer([roll] * 10) for roll in rolls]
    assert [code for writer in writers for code, _ in writer.results()] == [0] * 40
    ours, theirs = indexes(sealed.path), indexes(copy)
    assert (sorted(ours + theirs), spent()) == (list(range(1, 41)), 40)
    assert listed(sealed) == [([index for index in theirs if index < ours[-1]], [])]


def test_a_program_seals_and_throws_without_importing_typer(ana):
    program = """if True:
        import sys
        from ledger import Campaign, Roll, Seal
        with Campaign.open("campaign.db") as campaign:
            campaign.execute(Seal())
            campaign.execute(Roll("Ana", "Leapt", 4, word="pike"))
        assert "typer" not in sys.modules
    """
    subprocess.run([sys.executable, "-c", program], check=True, env=environment())
    assert indexes(ana.path) == [1]


def format_of(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def test_the_format_is_raised_only_when_a_seal_is_stored(ana):
    ana.play(f"{ROLL}\ncorrect 3 --reroll --yes")
    ana("seal --dry-run")
    shutil.copy(ana.path, "unsealed.db")
    assert format_of(ana.path) == 1
    ana("seal")
    ana("backup sealed.jsonl")
    ana("restore sealed.jsonl --ledger restored.db")
    ana("merge campaign.db --yes --ledger unsealed.db")
    assert [format_of(name) for name in ("campaign.db", "restored.db", "unsealed.db")] == [3] * 3


def test_the_sql_views_read_sealed_throws_as_they_do_others(sealed):
    sealed.play(f"{ROLL} --word pike\nedit Ana --tokens 3\nchallenge Ana Climbed\n{DEATH}")
    outcomes = {row["type"]: row["outcome"] for row in sealed.json("log")}
    with closing(sqlite3.connect(sealed.path)) as db:
        for (view,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'view'").fetchall():
            assert ANCHOR not in str(db.execute(f"SELECT * FROM {view}").fetchall())
        for kind in ("roll", "challenge", "death"):
            assert db.execute(f"SELECT outcome FROM {kind}s").fetchall() == [(outcomes[kind],)]
