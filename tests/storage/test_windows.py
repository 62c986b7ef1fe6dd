"""What Windows does differently. Elsewhere, its errors are raised by hand."""

import errno
import io
import os
import sqlite3
import sys
from contextlib import closing, contextmanager
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import SimpleNamespace

import pytest

from cli.terminal import output
from ledger.model.errors import Damage, Refusal
from ledger.storage import home
from ledger.storage.connection import file_uri, plain_errors
from tests.support.helpers import unguarded

WRITING = [
    "timeline Ana --output log.md",
    "pool Ana --output log.svg",
    "export log.csv",
    "export log.xlsx",
    "import --template log.csv",
    "backup log.jsonl",
]


@contextmanager
def held_open(path):
    """It can be read and copied, but not renamed, replaced or deleted."""

    def refusing(real):
        def call(*paths, **options):
            if path.resolve() in [Path(each).resolve() for each in paths]:
                raise PermissionError(errno.EACCES, "Used by another process")
            return real(*paths, **options)

        return call

    with path.open("rb"), pytest.MonkeyPatch.context() as patch:
        for name in ("rename", "replace", "unlink") * (os.name == "posix"):
            patch.setattr(os, name, refusing(getattr(os, name)))
        yield


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\campaign.db"), "file:////nas/games/campaign.db"),
        (PureWindowsPath(r"C:\Zoë\100% #2.db"), "file:///C:/Zo%C3%AB/100%25%20%232.db"),
        (PurePosixPath("/games/why?.db"), "file:///games/why%3F.db"),
    ],
)
def test_a_path_reaches_sqlite_with_no_host(path, uri):
    assert file_uri(path) == uri


def test_a_ledger_opens_by_a_path_that_begins_with_two_slashes(ana):
    path = rf"\\?\{ana.path}" if os.name == "nt" else f"/{ana.path}"
    ana("note Rain --ledger", path)
    assert ana.json("audit --ledger", path)["events"] == 3


@pytest.mark.parametrize("line", ["sheet", "audit", "log", "note Rain", "init New --ledger new.db"])
def test_a_failure_to_open_is_not_damage(ana, monkeypatch, line):
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda _, **how: connect("file://nas/c.db", **how))
    said = ana.refused(line)
    assert ("cannot be opened" in said, "damaged" in said, ".tmp" in said) == (True, False, False)


@pytest.mark.parametrize(
    ("statement", "verdict"),
    [
        ("SELECT body FROM events", Damage),
        ("SELECT CAST(x'ff' AS TEXT)", Damage),
        ("COMMIT", Refusal),
        ("SYNTAX OF A LATER SQLITE", Refusal),
        ("SELECT ?", Refusal),
    ],
)
def test_only_an_error_about_the_contents_is_damage(statement, verdict):
    with closing(sqlite3.connect(":memory:")) as db, pytest.raises(verdict), plain_errors(Path()):
        db.execute(statement).fetchall()


def test_an_interrupted_query_is_not_damage():
    with closing(sqlite3.connect(":memory:")) as db:
        db.set_progress_handler(lambda: 1, 1)
        with pytest.raises(Refusal), plain_errors(Path()):
            db.execute("SELECT 1")


@pytest.mark.parametrize("edited", [False, True])
@pytest.mark.parametrize("line", WRITING)
def test_a_file_that_is_open_elsewhere_is_to_be_closed_and_nothing_is_left(ana, line, edited):
    file = Path(line.split()[-1])
    ana(line)
    file.write_bytes(file.read_bytes() + b"Mine" * edited)
    before = contents(ana.folder)
    with held_open(file):
        said = ana.refused(line)
    assert (said.startswith(f"{file} cannot"), "Close it" in said) == (True, True)
    assert contents(ana.folder) == before
    assert bool(ana.json(line)["set_aside"]) == edited


def test_one_open_note_does_not_turn_the_others_into_old_files(ana):
    line = "timeline --all --output vault"
    ana(line)
    for name in ("index", "Ana"):
        ana("roll Ana Leapt --target 4 --dice 5")
        with held_open(Path(f"vault/{name}.md")):
            assert "Close it" in ana.refused(line)
        ana("roll Ana Swam --target 4 --dice 5")
        assert ana.json(line)["set_aside"] == []


def test_a_ledger_that_is_open_elsewhere_is_repaired_once_it_is_closed(ana):
    ana("backup kept.jsonl")
    with unguarded(ana.path) as db:
        db.execute("UPDATE events SET body = body || ' ' WHERE number = 2")
    before = contents(ana.folder)
    with held_open(ana.path):
        assert "Close it" in ana.refused("repair kept.jsonl")
    assert contents(ana.folder) == before
    assert ana.json("repair kept.jsonl")["kept"] == "campaign.damaged.db"


def test_a_private_file_waits_for_its_reader(moth, monkeypatch):
    path, reading = home.private_file("calls"), held_open(home.private_file("calls"))
    reading.__enter__()
    monkeypatch.setattr(home.time, "sleep", lambda _: reading.__exit__(None, None, None))
    home.replace_private(path, "New")
    assert contents(path.parent) == {path: b"New"}


def test_an_invalid_argument_is_a_closed_pipe_only_on_a_pipe(tmp_path, monkeypatch):
    class Invalid(io.TextIOWrapper):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    def say_to(file):
        with Invalid(io.FileIO(file, "w")) as stream, monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", stream)
            output.say(["Hello"])

    reading, writing = os.pipe()
    os.close(reading)
    say_to(writing)
    with pytest.raises(Refusal, match="could not be written"):
        say_to(tmp_path / "file")


def test_the_console_is_told_to_show_colours(monkeypatch):
    told = []
    colorama = SimpleNamespace(just_fix_windows_console=lambda: told.append(output.sys.platform))
    monkeypatch.setitem(sys.modules, "colorama", colorama)
    for platform in ("linux", "win32"):
        system = SimpleNamespace(platform=platform, stdout=None, stderr=None)
        monkeypatch.setattr(output, "sys", system)
        output.prepare_streams()
    assert told == ["win32"]


def test_a_name_that_the_disk_forbids_is_the_one_in_the_error(moth, monkeypatch):
    def forbid(scratch, path):
        raise OSError(errno.EINVAL, "Invalid name", str(scratch))

    for name in ("link", "rename") * (os.name == "posix"):
        monkeypatch.setattr(os, name, forbid)
    assert moth.refused("init Test --ledger why?.db").startswith("why?.db cannot be used")
    assert contents(moth.folder) == {}
