"""The snapshot is only a cache."""

import sqlite3
import zlib
from contextlib import closing

import pytest

from ledger.storage import chain, snapshots
from tests.support.helpers import unguarded


@pytest.fixture
def long(ana):
    ana.play("roll Ana Leapt --target 4 --dice 6\n" * 400)
    return ana


def sql(moth, statement, *values):
    with closing(sqlite3.connect(moth.path)) as db, db:
        return db.execute(statement, values).fetchall()


def events_read(moth, monkeypatch, line):
    read, decode = set(), chain.decode
    with monkeypatch.context() as patch:
        patch.setattr(chain, "decode", lambda body: (read.add(body), decode(body))[1])
        moth(line)
    return len(read)


@pytest.mark.parametrize("line", ["sheet", "log --last 20", "undo", "roll Ana Ran --target 4"])
def test_everyday_commands_read_only_the_last_events(long, monkeypatch, line):
    assert events_read(long, monkeypatch, line) < 110


def test_it_is_not_used_by_other_code(long, monkeypatch):
    monkeypatch.setattr(snapshots, "code_version", lambda: 0)
    assert events_read(long, monkeypatch, "sheet") == 802


@pytest.mark.parametrize(
    "statement", ["DELETE FROM snapshot", "DROP TABLE snapshot", "UPDATE snapshot SET state = 'x'"]
)
def test_it_is_safe_to_delete(long, statement):
    before = long.json("sheet")
    sql(long, statement)
    assert long.json("sheet") == before
    assert long.json("audit")["intact"]
    long("note Again")
    assert sql(long, "SELECT head FROM snapshot") == [(802,)]


@pytest.mark.parametrize(
    ("line", "moments"), [("undo 3", 399), ("roll Ana Late --target 4 --dice 1 --after 2", 401)]
)
def test_it_is_replaced_when_a_ruling_or_late_entry_reaches_behind_it(long, line, moments):
    (stale,) = sql(long, "SELECT * FROM snapshot")
    long(line)
    assert sql(long, "SELECT * FROM snapshot") != [stale]
    sql(long, "UPDATE snapshot SET through = ?, head = ?, seal = ?, state = ?", *stale)
    assert len(long.sheet("Ana")["moments"]) == moments


def test_the_audit_reports_one_that_differs_from_the_replay(long):
    ((seal, state),) = sql(long, "SELECT seal, state FROM snapshot")
    state = state.replace(b'"name":"Ana"', b'"name":"Ana","deaths":9')
    sql(
        long,
        "UPDATE snapshot SET seal = ?, state = ?",
        f"{seal.split('/')[0]}/{zlib.crc32(state)}",
        state,
    )
    assert long.sheet("Ana")["deaths"] == 9
    assert "differs from the replay" in long.problems()[0][1]
    long("rebuild")
    assert (long.sheet("Ana")["deaths"], long.json("audit")["intact"]) == (0, True)


def test_it_does_not_hide_tampering_behind_it(long):
    with unguarded(long.path) as db:
        db.execute("UPDATE events SET body = replace(body, '[6]', '[5]') WHERE number = 3")
    long.refused("note More", code=3)
    long.refused("rebuild", code=3)
