"""Installed as a user would: outside the checkout, and without the development dependencies."""

import os
import shutil
import subprocess
import sys

import pytest
from uv import find_uv_bin

from tests.support.helpers import ROOT, SOAK
from tests.support.serving import serving

SOURCE = ("pyproject.toml", "README.md", ".gitignore", "ledger", "projections", "cli", "examples")


def run(*command, cwd=None):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.posix
def test_it_installs_as_the_readme_says_and_runs_anywhere(moth, monkeypatch):
    clone = moth.folder / "clone"
    clone.mkdir()
    for name in SOURCE:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, clone / name)
    who = ("-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=0")
    for step in (("init",), ("add", "."), (*who, "commit", "-m", "Test")):
        run("git", *step, cwd=clone)
    uv, command = find_uv_bin(), moth.folder / "bin" / "moth"
    monkeypatch.setenv("UV_TOOL_DIR", str(moth.folder / "tools"))
    monkeypatch.setenv("UV_TOOL_BIN_DIR", str(command.parent))
    monkeypatch.setenv("UV_NATIVE_TLS", "1")
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setattr("tests.support.serving.environment", lambda: os.environ)

    for source in (".", f"git+{clone.as_uri()}")[: 1 + SOAK]:
        run(uv, "tool", "install", "--python", sys.executable, source, cwd=clone)
        installed = {each.name for each in moth.folder.glob("tools/*/lib/*/site-packages/*")}
        assert {"pytest", "numpy", "httpx", "discord", "typer"} & installed == {"typer"}
        tour = run(command, "demo")
        assert all(part in tour for part in ("Intact", "undid @31", "Maren Voss, of The Salt Road"))
        for name in ("maren.html", "maren.md", "maren.svg"):
            run(command, "timeline", "Maren", "--output", name)
            assert "Maren Voss" in (moth.folder / name).read_text(encoding="utf-8")
        assert "Wrote" in run(command, "export", "log.xlsx")
        with serving(command=[command]) as table:
            assert "Maren Voss" in table.gm.get().text
            assert table.gm.get("table.css").status == 200
        run(uv, "tool", "uninstall", "deathshead")
        assert not command.exists()
        moth.path.unlink()
