"""Installed as a user would: outside the checkout, and without the development dependencies."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib

import pytest
from uv import find_uv_bin

from tests.support import manual
from tests.support.checker_policy import CHECKER
from tests.support.helpers import ROOT, SOAK
from tests.support.serving import serving

SOURCE = (
    *("pyproject.toml", "README.md", ".gitignore"),
    *("ledger", "projections", "cli", "examples", "docs"),
)
README = ROOT / "README.md"
PLATFORMS = ("x86_64-manylinux_2_17", "aarch64-apple-darwin", "x86_64-pc-windows-msvc")
WITHOUT_TYPST = "aarch64-pc-windows-msvc"
RARER_PLATFORMS = (
    "aarch64-manylinux_2_17",
    "x86_64-unknown-linux-musl",
    "x86_64-apple-darwin",
    WITHOUT_TYPST,
)


def run(*command, cwd=None):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def python_that_the_readme_installs():
    (version,) = re.findall(r"(?m)^uv tool install --python (\S+) \.$", README.read_text("utf-8"))
    return version


@pytest.mark.parametrize("platform", PLATFORMS + RARER_PLATFORMS if SOAK else PLATFORMS)
def test_the_readmes_install_compiles_nothing(platform, monkeypatch):
    monkeypatch.setenv("UV_NATIVE_TLS", "1")
    resolve = (
        *(find_uv_bin(), "pip", "compile", ROOT / "pyproject.toml", "--extra", "discord"),
        *(() if platform == WITHOUT_TYPST else ("--extra", "book")),
        *("--python", sys.executable, "--python-version", python_that_the_readme_installs()),
        *("--python-platform", platform, "--no-header", "--no-annotate"),
    )
    wheels = run(*resolve, "--only-binary", ":all:")
    assert "orjson==" in wheels
    # An install takes the newest of each, even where only an older one has a wheel.
    assert run(*resolve) == wheels


def play_the_first_campaign(command, folder):
    folder.mkdir()
    (journal,) = (each for each in manual.tokens(README) if "title=" in each.info)
    (folder / journal.info.partition("title=")[2]).write_text(journal.content, encoding="utf-8")
    blocks = [token.content for token in manual.tokens(README) if token.info == "console"]
    steps = re.split(r"(?m)^\$ moth ", "".join(blocks[:2]))[1:]
    for line, _, shown in (step.partition("\n") for step in steps):
        printed = run(command, *shlex.split(line), cwd=folder)
        assert manual.matches(shown, printed), printed
    assert "Intact" in printed


@pytest.mark.posix
@pytest.mark.long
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
    monkeypatch.setenv("MOTH_USER", "Noor")
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setattr("tests.support.serving.environment", lambda: os.environ)

    for source in (".", f"git+{clone.as_uri()}")[: 1 + SOAK]:
        run(uv, "tool", "install", "--python", sys.executable, source, cwd=clone)
        installed = {each.name for each in moth.folder.glob("tools/*/lib/*/site-packages/*")}
        assert {"pytest", "numpy", "httpx", "discord", "typer"} & installed == {"typer"}
        project = tomllib.loads((clone / "pyproject.toml").read_text("utf-8"))["project"]
        assert project["version"] in run(command, "--version")
        play_the_first_campaign(command, moth.folder / "first")
        tour = run(command, "demo")
        assert all(part in tour for part in ("Intact", "undid @31", "Maren Voss, of The Salt Road"))
        for name in ("maren.html", "maren.md", "maren.svg"):
            run(command, "timeline", "Maren", "--output", name)
            assert "Maren Voss" in (moth.folder / name).read_text(encoding="utf-8")
        assert "Wrote" in run(command, "export", "log.xlsx")
        run(command, "checker")
        assert (moth.folder / "checker.html").read_bytes() == CHECKER.read_bytes()
        with serving(command=[command]) as table:
            assert "Maren Voss" in table.gm.get().text
            assert table.gm.get("table.css").status == 200
        run(uv, "tool", "uninstall", "deathshead")
        assert not command.exists()
        moth.path.unlink()
        shutil.rmtree(moth.folder / "first")
