"""Installed as a user would: outside the checkout, and without the development dependencies."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.helpers import ROOT
from tests.support.serving import serving

SOURCE = ("pyproject.toml", "README.md", ".gitignore", "ledger", "projections", "cli", "examples")


def run(*command, cwd=None):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.posix
def test_it_installs_from_a_wheel_and_from_git_and_runs_anywhere(moth, monkeypatch):
    clone, venv = moth.folder / "clone", moth.folder / "venv"
    clone.mkdir()
    for name in SOURCE:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, clone / name)
    who = ("-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=0")
    for step in (("init",), ("add", "."), (*who, "commit", "-m", "Test")):
        run("git", *step, cwd=clone)
    run(sys.executable, "-m", "venv", venv)
    pip, command = venv / "bin" / "pip", venv / "bin" / "moth"
    run(pip, "wheel", "--no-deps", "--wheel-dir", "dist", clone)
    (wheel,) = (moth.folder / "dist").glob("*.whl")
    monkeypatch.setattr("tests.support.serving.environment", lambda: os.environ)

    for source in (wheel, f"git+{clone.as_uri()}"):
        run(pip, "install", source)
        assert not {"pytest", "numpy", "httpx"} & set(run(pip, "list").split())
        tour = run(command, "demo")
        assert all(part in tour for part in ("Intact", "undid @31", "Maren Voss, of The Salt Road"))
        for name in ("maren.html", "maren.md", "maren.svg"):
            run(command, "timeline", "Maren", "--output", name)
            assert "Maren Voss" in (moth.folder / name).read_text(encoding="utf-8")
        assert "Wrote" in run(command, "export", "log.xlsx")
        with serving(command=[command]) as table:
            assert "Maren Voss" in table.gm.get().text
            assert table.gm.get("table.css").status == 200
        run(pip, "uninstall", "--yes", "deathshead")
        assert not command.exists()
        moth.path.unlink()
