"""Long work shows a bar on a terminal. The clock here is a counter."""

import sys
from itertools import count
from threading import Event

import pytest

from cli.main import run
from cli.terminal import progress


def watch(monkeypatch, seconds_each, terminal=True):
    monkeypatch.setattr(progress, "monotonic", count(step=seconds_each).__next__)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)


def shown(capsys, monkeypatch, line, **clock):
    watch(monkeypatch, **clock)
    assert run(line.split()) == 0
    return capsys.readouterr().err


@pytest.fixture
def files(ana):
    ana("note Rain")
    (ana.folder / "rulings.moth").write_text("undo --yes\nredo --yes\n" * 5)
    (ana.folder / "log.csv").write_text("Character,Kind,What\n" + ",note,Rain\n" * 10)
    return ana


@pytest.mark.parametrize("line", ["play rulings.moth", "import log.csv", "simulate --runs 10"])
def test_slow_work_shows_its_progress_however_few_its_steps(files, capsys, monkeypatch, line):
    bar = shown(capsys, monkeypatch, line, seconds_each=0.2)
    assert "50%" in bar
    assert "100%" in bar


@pytest.mark.parametrize("clock", [{"seconds_each": 0}, {"seconds_each": 9, "terminal": False}])
def test_quick_work_and_a_pipe_get_no_bar(files, capsys, monkeypatch, clock):
    assert shown(capsys, monkeypatch, "play rulings.moth", **clock) == ""


@pytest.mark.parametrize("line", ["chronicle", "timeline Ana"])
def test_a_long_story_shows_how_much_has_been_read(files, capsys, monkeypatch, line):
    assert "100%" in shown(capsys, monkeypatch, line, seconds_each=0.2)


def test_work_without_steps_counts_the_seconds_and_keeps_its_outcome(capsys, monkeypatch):
    watch(monkeypatch, seconds_each=1)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0.001)
    seen = Event()
    monkeypatch.setattr(progress, "printable", lambda label: seen.set() or label)
    assert progress.while_waiting(lambda: seen.wait() and "done", "Setting") == "done"
    assert capsys.readouterr().err.startswith("\rSetting  1 s")
    with pytest.raises(ZeroDivisionError):
        progress.while_waiting(lambda: 1 / 0, "Setting")
