"""`cp other.db campaign.db` while the web table or the prompt is open."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from cli.web.app import ASSETS
from cli.web.pages import PAGES
from tests.support.helpers import bodies
from tests.support.terminal import Terminal

LEAP = {"what": "Leapt", "target": "4", "dice": "5"}


def fork(moth):
    """A copy that differs in its last event, and has had as many writes."""
    shutil.copyfile(moth.path, "other.db")
    moth("note Rain")
    moth("note Snow --ledger other.db")


def assert_play_went_on_from_the_copy(moth):
    stored = str(bodies(moth.path))
    assert ("Rain" in stored, "Snow" in stored, "Leapt" in stored) == (False, True, True)
    assert moth.json("audit")["intact"]


def test_the_table_plays_on_from_a_copy(moth, table):
    fork(moth)
    assert "Rain" in table.gm.get().text
    shutil.copyfile("other.db", moth.path)
    assert "Snow" in table.gm.does("roll-2", **LEAP).text
    assert_play_went_on_from_the_copy(moth)


@pytest.mark.posix
def test_the_prompt_plays_on_from_a_copy(ana):
    fork(ana)
    prompt = Terminal("play")
    try:
        prompt.until(lambda: prompt.line == "moth>")
        shutil.copyfile("other.db", ana.path)
        prompt.type("ana Leapt 4: 5")
        prompt.sees("has been replaced")
        prompt.until(lambda: prompt.line == "moth>")
        prompt.type("ana Leapt 4: 5")
        prompt.sees("Ana 1d 1m")
    finally:
        prompt.child.close(force=True)
    assert_play_went_on_from_the_copy(ana)


@pytest.mark.parametrize("damaged", [False, True])
def test_links_do_not_open_another_campaign(moth, table, damaged):
    moth("init Secret --ledger other.db")
    moth("join Ana --player Pat --moment Hid --ledger other.db")
    if damaged:
        with closing(sqlite3.connect("other.db")) as db, db:
            triggers = db.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
            for (name,) in triggers.fetchall():
                db.execute(f"DROP TRIGGER {name}")
            db.execute("UPDATE events SET body = replace(body, 'Hid', 'Had')")
    shutil.copyfile(moth.path, "ours.db")
    gm, pat = table.gm, table.players["Pat"]
    forms = [gm.form("roll-2", **LEAP), gm.form("invite", "links", what="Eve")]
    assert gm.get("audit").status == 200
    with pat.listening() as news:
        next(news)
        shutil.copyfile("other.db", moth.path)
        assert "Secret" not in str(list(news))
    for page in (*PAGES, *ASSETS, "live", "?at=1", "nowhere"):
        assert (gm.get(page).status, pat.get(page).status) == (404, 404), page
    assert [gm.post(form).status for form in forms] == [404, 404]
    assert bodies(moth.path) == bodies(moth.folder / "other.db")
    shutil.copyfile("ours.db", moth.path)
    with pat.listening() as news:
        assert next(news)["head"] == 3
    assert gm.post(forms[0]).status == pat.get("audit").status == 200


@pytest.mark.parametrize(("ours", "warnings"), [("note Rain", 1), ("sheet", 0)])
def test_the_terminal_says_once_that_a_copy_has_taken_play_away(moth, table, ours, warnings):
    shutil.copyfile(moth.path, "other.db")
    moth("note Snow --ledger other.db")
    moth(ours)
    table.gm.get()
    shutil.copyfile("other.db", moth.path)
    table.gm.does("roll-2", **LEAP)
    table.gm.get()
    table.close()
    assert table.errors.count("has been replaced") == warnings
