import shutil
import sqlite3
from contextlib import closing

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput

from cli.prompt.loop import Prompt
from cli.terminal.invocation import Invocation
from tests.support.helpers import to_paste

DROPBOX = "campaign (Noor's conflicted copy 2026-03-01).db"


def leave(moth, name):
    shutil.copy(moth.path, name)
    moth("note Elsewhere --ledger", name)


def pointed_to(moth, *more):
    return moth.json("audit", *more)["conflict_copies"]


@pytest.mark.parametrize(
    "name",
    [
        DROPBOX,
        "campaign (conflicted copy 2026-03-01 093612).db",
        "campaign.sync-conflict-20260301-093612-ABCDEFG.db",
        "campaign-DESKTOP-4F2K.db",
        "campaign (1).db",
        "campaign 2.db",
    ],
)
def test_the_audit_points_to_a_conflict_copy_until_it_is_merged(ana, name):
    leave(ana, name)
    ana("note Here")
    before = {each: each.read_bytes() for each in ana.folder.iterdir()}
    assert pointed_to(ana) == [name]
    assert {each: each.read_bytes() for each in ana.folder.iterdir()} == before
    (line,) = to_paste(ana("audit"))
    assert ana.json(line)["relation"] == "diverged"
    ana("merge --yes", name)
    assert pointed_to(ana) == []
    ana("merge campaign.db --yes --ledger", name)
    assert pointed_to(ana) == []


def test_other_files_are_passed_over(ana):
    shutil.copy(ana.path, "campaign (1).db")
    ana("note Here")
    for name in ("campaign.damaged.db", "campaign-PC.damaged1.db", "side.db"):
        leave(ana, name)
    ana("init Test --ledger campaign-2.db")
    (ana.folder / "campaign-notes.db").write_text("No ledger")
    (ana.folder / "campaign-empty.db").touch()
    (ana.folder / "campaign-cut.db").write_bytes(ana.path.read_bytes()[:5000])
    (ana.folder / "campaign-folder.db").mkdir()
    assert pointed_to(ana) == []


def test_a_locked_copy_is_not_waited_for(ana):
    leave(ana, DROPBOX)
    with closing(sqlite3.connect(DROPBOX, isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        assert pointed_to(ana) == [DROPBOX]


def test_the_prompt_points_to_it(ana, capsys):
    leave(ana, DROPBOX)
    call = Invocation()
    with closing(call.console), create_app_session(DummyInput(), DummyOutput()):
        Prompt(call).run()
    assert f'  compare "{DROPBOX}"' in capsys.readouterr().out


def test_serve_points_to_it(ana, monkeypatch):
    leave(ana, DROPBOX)
    monkeypatch.setattr("cli.web.server.run", lambda site, listener, names, ready: ready())
    assert to_paste(ana("serve --port 0")) == [f'compare "{DROPBOX}"']
    assert ana.json("serve --port 0")["conflict_copies"] == [DROPBOX]
