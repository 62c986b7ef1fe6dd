"""Running `moth` as a user does, and meddling with a ledger as a cheat would."""

import hashlib
import io
import json
import os
import re
import shlex
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from cli.main import run

ROOT = Path(__file__).parent.parent.parent
SAMPLES = ROOT / "tests" / "support" / "samples"
EXAMPLES = ROOT / "examples"
SOAK = bool(os.environ.get("MOTH_SOAK"))
COMMAND = [sys.executable, "-m", "tests.support.seeded"]


class Result(NamedTuple):
    code: int
    out: str
    err: str


def environment(**more):
    return os.environ | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"} | more


class Moth:
    """Arguments are one line of shell, followed by any that need no quoting."""

    def __init__(self, folder):
        self.folder = folder
        self.path = folder / "campaign.db"
        self._journals = 0

    def run(self, line, *more):
        out, err = io.StringIO(), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err):
            code = run([*shlex.split(line), *map(str, more)])
        return Result(code, out.getvalue(), err.getvalue())

    def __call__(self, line, *more):
        result = self.run(line, *more)
        assert result.code == 0, result.err
        return result.out

    def json(self, line, *more):
        return json.loads(self(line, *more, "--json"))

    def refused(self, line, *more, code=1):
        """The error, having checked that it has a next step and that nothing was stored."""
        before = self.path.read_bytes() if self.path.exists() else None
        result = self.run(line, *more)
        assert result.code == code, result
        assert len(result.err.strip().splitlines()) >= 2, result.err
        assert (self.path.read_bytes() if self.path.exists() else None) == before
        return result.err

    def journal(self, text):
        self._journals += 1
        path = self.folder / f"journal-{self._journals}.moth"
        path.write_text(text, encoding="utf-8")
        return path

    def play(self, text):
        return self("play --again", self.journal(text))

    def facts_from_each(self, one, other):
        """What is stored after one journal here, and after the other in a copy."""
        (self.folder / "other.db").write_bytes(self.path.read_bytes())
        self.play(one)
        self("play --ledger other.db", self.journal(other))
        return [[each["facts"] for each in bodies(path)] for path in (self.path, "other.db")]

    def sheet(self, name, *more):
        return self.json("sheet", name, *more)

    def tokens(self):
        return [sheet["tokens"] for sheet in self.json("sheet")]

    def down(self):
        return [row["number"] for row in self.json("log") if not row["stands"]]

    def problems(self, *more):
        result = self.run("audit --json", *more)
        audit = json.loads(result.out)
        assert (result.code, audit["intact"]) == (3, False)
        return [(problem["number"], problem["message"]) for problem in audit["problems"]]

    def process(self, line, *more, **options):
        """A real process, for what cannot be seen from inside one."""
        options = {"env": environment(), "capture_output": True, "encoding": "utf-8"} | options
        arguments = [*COMMAND, *shlex.split(line), *map(str, more)]
        return subprocess.run(arguments, cwd=self.folder, timeout=120, **options)


def to_paste(said):
    """The commands that an answer offers, each without the word moth."""
    return re.findall(r"(?m)^ +moth (.*)", said)


def like(actual, expected):
    """`actual`, cut down to the keys that `expected` has, so that the two can be compared."""
    if isinstance(expected, dict):
        return {key: like(actual[key], value) for key, value in expected.items()}
    if isinstance(expected, list) and len(actual) == len(expected):
        return [like(*pair) for pair in zip(actual, expected, strict=True)]
    return actual


def expected(name):
    return json.loads((SAMPLES / name).read_text(encoding="utf-8"))


def bodies(path):
    with closing(sqlite3.connect(path)) as db:
        return [
            json.loads(body) for (body,) in db.execute("SELECT body FROM events ORDER BY number")
        ]


@contextmanager
def unguarded(path):
    """Lift the guards, and put them back exactly as they were."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        guards = db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").fetchall()
        for name, _ in guards:
            db.execute(f"DROP TRIGGER {name}")
        yield db
        for _, sql in guards:
            db.execute(sql)


@contextmanager
def forging(path):
    """Change the events' bodies at will. The chain is then recomputed around them."""
    events = bodies(path)
    yield events
    with unguarded(path) as db:
        db.execute("BEGIN")
        db.execute("DELETE FROM events")
        digest = "0" * 64
        for number, event in enumerate(events, 1):
            body = json.dumps(event | {"number": number}, ensure_ascii=False, separators=(",", ":"))
            digest = hashlib.sha256((digest + body).encode()).hexdigest()
            db.execute(
                "INSERT INTO events VALUES (?, ?, ?, ?)", (number, event["type"], body, digest)
            )
        db.execute("COMMIT")
