"""What we print to be pasted, and completion, in the real shells."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from cli.parsing.pasting import pasteable, unescaped
from cli.render.command_lines import command_line, command_words
from ledger import Correct, Edit, Note, Promote, Rebirth, Roll, Undo
from tests.support.helpers import bodies, environment
from tests.support.programs import program

TEXTS = ["Ilo's vow", "a & b | c > d ^ e; f, (g) {h} #i *", "=ls", "~", "Zoë 李", "-2 morale"]
TEXTS += ['Said "no"', "“Curly” ‘too’", "$HOME `id` %PATH% !! $(id)", "back\\slash\\", "x=24 $"]
COMMANDS = [Undo(12), Roll(2, "Leapt", 4, [3, 7]), Rebirth("Maren Voss", Promote(3))]
COMMANDS += [Edit("Bo", archetype=""), Correct(3, dice=[1, 6]), *map(Note, TEXTS)]
LEDGER = Path("my games/campaign #2.db")
SHELLS = {
    # Interactive, since only then does ! recall history.
    "bash": ["--norc", "-i"],
    "zsh": ["-f", "-i", "-o", "no_zle"],
    "pwsh": ["-NoProfile", "-NonInteractive", "-File", "lines.ps1"],
}
RECORD = "import json, sys; print(json.dumps(sys.argv[1:]), file=open('words', 'a'))"


def with_moth(home):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    quiet = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    folders = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"), str(home))
    return environment(PATH=path, **quiet, **folders)


@pytest.mark.parametrize("shell", ["cmd"] if os.name == "nt" else ["bash", "zsh", "pwsh"])
def test_a_pasted_line_arrives_as_it_was_meant(tmp_path, shell):
    (tmp_path / "record.py").write_text(RECORD)
    recorder = f'{"& " * (shell == "pwsh")}"{sys.executable}" -S record.py'
    lines = [command_line(each, ledger=LEDGER).replace("moth", recorder, 1) for each in COMMANDS]
    options = {"cwd": tmp_path, "env": with_moth(tmp_path) | {"LC_ALL": "C.UTF-8"}, "timeout": 120}
    if shell == "cmd":
        for line in lines:  # A batch file has a code page, and its own rules for %.
            subprocess.run(line, shell=True, capture_output=True, **options)
    else:
        script = "\n".join([*lines, ""]).encode()
        (tmp_path / "lines.ps1").write_bytes(script)
        arguments = [program(shell), *SHELLS[shell]]
        subprocess.run(
            arguments, input=script, capture_output=True, start_new_session=True, **options
        )
    arrived = [
        unescaped(json.loads(line)) for line in (tmp_path / "words").read_text().splitlines()
    ]
    assert arrived == [[*command_words(each), "--ledger", LEDGER.as_posix()] for each in COMMANDS]


def test_an_escaped_line_stores_the_text_itself(ana):
    ana.run("", *shlex.split(pasteable("note", 'Owes "$5"!'))[1:])
    assert bodies(ana.path)[-1]["facts"]["text"] == 'Owes "$5"!'


def test_every_path_expands_a_tilde(ana, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(ana.folder))
    ana.journal("note Rain")
    for line in (
        "backup ~/b",
        "restore ~/b --ledger ~/r.db",
        "export ~/l.csv",
        "play ~/journal-2.moth",
    ):
        ana(line)
    for line in ("timeline Ana --output ~/a.md", "pool Ana --output ~/p.svg", "compare ~/r.db"):
        ana(line)
    ana("salvage ~/s.db")
    ana("import --template ~/t.csv")
    assert {"b", "r.db", "l.csv", "a.md", "p.svg", "s.db", "t.csv"} <= {
        e.name for e in ana.folder.iterdir()
    }
    assert "no ledger" in ana.refused("sheet --ledger ~nobody-here/x.db")


@pytest.mark.posix
def test_at_a_powershell_terminal_an_undo_that_names_nothing_asks(ana):
    import pexpect

    ana.play("note First\nnote Second")
    arguments = ["-NoProfile", "-Command", "moth undo @3; moth undo 3"]
    shell = pexpect.spawn(program("pwsh"), arguments, env=with_moth(ana.folder), timeout=120)
    shell.expect("(?s)PowerShell drops @12.*undid @4.*Store this")
    shell.sendline("n")
    shell.expect(pexpect.EOF)
    assert ana.down() == [3]


@pytest.mark.posix
def test_powershell_completes_a_name_in_quotes_and_keeps_its_policy(ana):
    ana("join", "Maren O'Voss", "--moment", "Born")
    script = """
        moth --install-completion; moth --install-completion; . $PROFILE
        (TabExpansion2 'moth sheet mar' 14).CompletionMatches.CompletionText
    """
    options = {"env": with_moth(ana.folder), "capture_output": True, "text": True, "timeout": 120}
    done = subprocess.run([program("pwsh"), "-NoProfile", "-Command", script], **options)
    assert done.stdout.splitlines()[-1] == "'Maren O''Voss'"
    assert "Set-ExecutionPolicy" not in done.stdout + done.stderr
    assert next(ana.folder.rglob("*profile.ps1")).read_text().count("show-completion") == 1
