"""The SQL views are read in place of the events, so the audit checks them too."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support.helpers import ROOT


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def rows_of(path, view):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(f"SELECT * FROM {view}").fetchall()


@pytest.mark.parametrize("view", ["rolls", "deaths", "challenges", "rulings"])
@pytest.mark.parametrize(
    ("instead", "state"),
    [
        ("CREATE VIEW {} AS SELECT 1 WHERE 0", "altered"),
        ("CREATE TABLE {} (number)", "altered"),
        ("", "missing"),
    ],
)
def test_a_replaced_view_is_damage_until_it_is_rebuilt(ferry, view, instead, state):
    rows = rows_of(ferry.path, view)
    run_sql(ferry.path, f"DROP VIEW {view}; {instead.format(view.upper())}")
    audit = ferry.run("audit")
    assert audit.code == 3
    assert f"view {view} is {state}" in audit.out + audit.err
    assert "moth rebuild" in audit.out + audit.err
    ferry("rebuild")
    assert ferry.json("audit")["intact"]
    assert rows_of(ferry.path, view) == rows


def test_a_view_of_ones_own_is_no_damage_and_outlasts_a_rebuild(ana):
    run_sql(ana.path, "CREATE VIEW mine AS SELECT count(*) FROM events")
    assert ana.json("audit")["intact"]
    ana("rebuild")
    assert rows_of(ana.path, "mine") == [(2,)]


@pytest.mark.parametrize("release", ["format-1", "format-2"])
def test_the_views_of_an_earlier_release_are_no_damage(moth, release):
    shutil.copyfile(ROOT / "tests" / "released" / release / "ledger.db", moth.path)
    assert moth.json("audit")["intact"]


@pytest.mark.parametrize("instead", ["", "CREATE VIEW deaths AS SELECT 1"])
def test_a_replaced_view_stops_nothing_but_the_audit(ana, instead):
    shutil.copyfile(ana.path, "side.db")
    ana("note Theirs --ledger side.db")
    receipt = ana("receipt")
    for path in (ana.path, "side.db"):
        run_sql(path, f"DROP VIEW deaths; {instead}")
    assert ana("receipt") == receipt
    ana("compare side.db")
    assert "Theirs" in ana("merge side.db --yes") + ana("log")
