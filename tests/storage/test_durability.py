"""Nothing is lost or half stored, whatever the machine does. `make soak` runs these for longer."""

import json
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from cli.terminal.invocation import Invocation
from ledger import Note
from ledger.campaign import Campaign
from ledger.storage.store import Store
from tests.support.helpers import COMMAND, SOAK, bodies, environment
from tests.support.processes import Writer
from tests.support.scratch import ON_DISK


@pytest.fixture
def tmp_path():
    """On a real disk. In memory a commit is so short that hardly any kill would land in it."""
    with tempfile.TemporaryDirectory(dir=ON_DISK) as folder:
        yield Path(folder).resolve()


def test_eight_writers_lose_and_double_nothing_and_pay_no_token_twice(party):
    each = 120 if SOAK else 12
    purse = 6 * each
    party(f"edit Riya --tokens {purse}")
    writers = [
        Writer(
            [["challenge", "Riya", f"{w}/{n}", "--skill", "acro", "--json"] for n in range(each)]
        )
        for w in range(8)
    ]
    results = [result for writer in writers for result in writer.results()]
    assert Counter(code for code, _ in results) == {0: purse, 1: 8 * each - purse}
    assert all("must pay 1 token, but has 0" in said for code, said in results if code)
    stored = party.json("log --type challenge")
    assert sorted(json.loads(said)["number"] for code, said in results if not code) == [
        r["number"] for r in stored
    ]
    assert (len({row["facts"]["action"] for row in stored}), party.tokens()[0]) == (purse, 0)
    assert party.json("audit --strict")["intact"]


def check_killed_writers(ana, times):
    """Checks the ledger afterwards, and gives how many kills left a transaction open."""
    chance, acknowledged, cut_short = random.Random(1), set(), 0
    ana("roll Ana Warm-up --target 4 --dice 6")
    for attempt in range(times):
        rolls = [["roll", "Ana", f"{attempt}/{n}", "--target=4", "--dice=6"] for n in range(2000)]
        writer = Writer(rolls)
        try:
            writer.await_acknowledgement()
            time.sleep(chance.uniform(0, 0.05))
        finally:
            writer.process.kill()
        results = writer.results()
        assert {code for code, _ in results} == {0}
        acknowledged |= {f"{attempt}/{n}" for n in range(len(results))}
        cut_short += Path(f"{ana.path}-journal").exists()
        if attempt % 20 == 0:
            assert ana.json("audit")["intact"]
    assert ana.json("audit")["intact"]
    events = bodies(ana.path)
    actions = [event["facts"]["action"] for event in events if event["type"] == "roll"]
    assert acknowledged <= set(actions)
    assert actions == [event["facts"]["text"] for event in events if event["type"] == "moment"]
    return cut_short


def test_a_writer_killed_at_random_keeps_every_acknowledged_command_and_no_half_of_one(ana):
    check_killed_writers(ana, 40 if os.name == "posix" else 4)  # A spawn is slower than a fork.


@pytest.mark.skipif(not SOAK, reason="only `make soak` kills enough writers to be sure of it")
def test_the_ledger_survives_kills_that_land_inside_a_transaction(ana):
    assert check_killed_writers(ana, 1000), "no kill landed inside a transaction"


@pytest.mark.posix
def test_a_full_disk_stores_nothing_and_says_so(ana):
    import resource

    before, room = ana.path.read_bytes(), ana.path.stat().st_size + 4096
    journal = ana.journal(f"note {'x' * 4000}\n" * 50)
    files = set(ana.folder.iterdir())
    commands = [
        ["play", str(journal)],
        ["init", "New", "--ledger", "new.db"],
        ["export", "log.csv"],
    ]

    def fill(size):
        return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    ((code, said),) = Writer(commands[:1], fill(room)).results()
    assert (code, "disk" in said, ana.path.read_bytes()) == (1, True, before)
    assert [(code, "disk" in said) for code, said in Writer(commands[1:], fill(10)).results()] == [
        (1, True)
    ] * 2
    assert set(ana.folder.iterdir()) == files


@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o777), (0o666, 0o555)])
@pytest.mark.posix
def test_a_read_only_file_or_folder_can_be_read_and_refuses_writing(ferry, file_mode, folder_mode):
    lines = [["sheet"], ["audit"], ["note", "Hi"]]
    for line in lines:  # Imported now, while the interpreter's own files can still be read.
        ferry("", *line)
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copy(ferry.path, folder))
        copy.chmod(file_mode)
        copy.parent.chmod(folder_mode)
        nobody = (lambda: os.setuid(65534)) if os.geteuid() == 0 else (lambda: None)
        results = Writer([[*line, "--ledger", str(copy)] for line in lines], nobody).results()
        copy.parent.chmod(0o700)
    assert [code for code, _ in results] == [0, 0, 1], results
    assert "read-only" in results[2][1]


@pytest.mark.posix
def test_ctrl_c_in_an_import_stores_nothing(ana):
    (ana.folder / "long.csv").write_text("Kind,What\n" + "note,Again\n" * 25_000)
    before = ana.path.read_bytes()
    writer = Writer(
        [["import", "long.csv"]], lambda: signal.signal(signal.SIGINT, signal.default_int_handler)
    )
    while writer.process.is_alive() and not Path(f"{ana.path}-journal").exists():
        time.sleep(0.005)
    os.kill(writer.process.pid, signal.SIGINT)
    assert writer.results() == [(130, "Read 25,000 rows.\nStopped.\nNothing was stored.\n")]
    assert ana.path.read_bytes() == before


@pytest.mark.posix
def test_ctrl_c_after_the_commit_is_not_a_failure(ana):
    def interrupt_the_answer():
        show = Invocation.show
        Invocation.show = lambda *given: (signal.raise_signal(signal.SIGINT), show(*given))

    writer = Writer([["session"]], interrupt_the_answer)
    assert writer.results() == [(0, "@3 A session began.\n")]


@pytest.mark.parametrize("line", ["note Hi", "log", "timeline Ana --format html"])
def test_a_closed_pipe_is_no_failure(ana, line):
    reading, writing = os.pipe()
    os.close(reading)
    done = ana.process(line, stdout=writing, stderr=subprocess.PIPE, capture_output=False)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.posix
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_output_that_cannot_be_written_fails_a_reading_but_never_a_stored_command(ana):
    with Path("/dev/full").open("w") as full:
        options = {"stdout": full, "stderr": subprocess.PIPE, "capture_output": False}
        assert [ana.process(line, **options).returncode for line in ("note Hi", "log")] == [0, 1]
    assert len(ana.json("log")) == 3


def test_a_terminal_that_is_not_utf8_gets_what_it_can_show(ana):
    def in_ascii(*line):
        options = {
            "env": environment(PYTHONIOENCODING="ascii"),
            "capture_output": True,
            "check": True,
        }
        return subprocess.run([*COMMAND, *line], **options).stdout.decode("ascii")

    assert r"\u674e\u96ea joined" in in_ascii("join", "李雪", "--moment", "Born")
    assert "o       Rang the bell" in in_ascii("sheet")
    assert json.loads(in_ascii("sheet", "--json"))[1]["name"] == "李雪"


def test_a_clock_set_back_changes_no_order(ana):
    past = Campaign(Store.open(ana.path), clock=lambda: datetime(1970, 1, 1, tzinfo=UTC))
    with past:
        past.execute(Note("Earlier, says the clock"))
    assert ana.json("audit")["intact"]
    assert ana.json("undo")["falls"] == [3]


def test_a_copy_taken_while_another_process_has_the_file_open_is_complete(ana):
    with closing(sqlite3.connect(ana.path)) as other:
        other.execute("PRAGMA journal_mode = WAL")
    with closing(Campaign.open(ana.path)) as campaign:
        for number in range(20):
            campaign.execute(Note(str(number)))
        copying = "import shutil; shutil.copy('campaign.db', 'copy.db')"
        subprocess.run([sys.executable, "-c", copying], check=True)
    assert ana.json("audit --ledger copy.db")["events"] == 22
