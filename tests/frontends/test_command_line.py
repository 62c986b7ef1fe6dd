import json
import os
import re
import sqlite3
from contextlib import closing

import pexpect
import pytest

from cli.listing import COMMANDS
from cli.shell import registry
from ledger.storage.formats import NEWEST
from tests.support.helpers import COMMAND, environment, forging


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("roll nobody Ran --target 4", 'No character fits "nobody"'),
        ("roll r Ran --target 4", "fits more than one"),
        ("roll ines Ran --target 4 --all --dice 7", "cannot show 7"),
        ("roll ines Ran --target 4 --all --dice 1,2", "Enter 1 die"),
        ("roll ines Ran --target 4", "--using"),
        ("roll ines Ran --all", "--target"),
        ("roll ines Ran --target 7 --all", "from 4 to 6"),
        ("roll ines ' ' --target 4 --all", "empty"),
        ("roll rourke Ran --target 4", "moth rebirth"),
        ("rebirth ines", "is alive"),
        ("note \x1b[31mred", "U+001B"),
        (f"note {'x' * 5001}", "5,000"),
        ("note Hi --on 03/04/2026", "day could be first"),
        ("init Again", "never overwritten"),
        ("demo", "never overwritten"),
        ("play missing.moth", "no file missing.moth"),
        ("log --type fumble", "rebirth"),
        ("log --session 9", "from 1 to 3"),
        ("sheet --at 0", "no event @0"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_input_gets_its_cause_and_stores_nothing(ferry, line, cause):
    assert cause in ferry.refused(line)


@pytest.mark.parametrize(
    "line", ["roll", "rol ines", "sheet --nope", "roll ines A --all --unaided", "undo 3 --since 4"]
)
def test_wrong_usage_exits_2(ferry, line):
    assert "--help" in ferry.refused(line, code=2)


def test_a_missing_ledger_is_not_created(moth):
    assert "moth init" in moth.refused("note Hi")
    assert "no folder" in moth.refused("init Test --ledger no/where.db")
    assert "empty" in moth.refused("init ''")
    assert list(moth.folder.iterdir()) == []


@pytest.mark.parametrize("content", [b"", b"Dear diary, " * 100])
def test_a_file_that_is_no_ledger_is_left_alone(moth, content):
    moth.path.write_bytes(content)
    assert "not a Deathshead ledger" in moth.refused("note Hi")
    assert "not a Deathshead ledger" in moth.refused("audit")


def test_a_ledger_from_a_newer_version_is_refused(ana):
    with closing(sqlite3.connect(ana.path)) as db:
        db.execute(f"PRAGMA user_version = {NEWEST + 1}")
    assert "newer version" in ana.refused("sheet")


def test_the_ledger_is_the_flag_on_either_side_then_the_variable(moth, monkeypatch):
    monkeypatch.setenv("MOTH_LEDGER", "odd ?#%name.db" if os.name == "posix" else "odd #%name.db")
    moth("init Variable")
    moth("--ledger flag.db init Flag")
    titles = [
        json.loads(moth(line))["campaign"]
        for line in ("--json --ledger=flag.db audit", "audit --json")
    ]
    assert titles == ["Flag", "Variable"]


@pytest.mark.parametrize(
    "name", ["Riya [the bold]", 'Wren "Two-Step" O\'Neil', "李雪", "[/dead] {x} %s", "007"]
)
def test_names_show_as_typed(ana, name):
    ana("join --moment Born", name)
    assert name in ana("roll --target 4 --dice 1", name, "Ran")
    for view in ("sheet", "deaths", "log", "pool @3", "timeline @3"):
        assert name in ana(view)


def test_a_whole_name_beats_a_part(ana):
    ana("join Anabel --moment Born")
    assert [ana.sheet(typed)["name"] for typed in ("ÁNA", "bel", "@3")] == [
        "Ana",
        "Anabel",
        "Anabel",
    ]


def test_control_characters_in_a_forged_ledger_never_reach_the_terminal(ana):
    with forging(ana.path) as events:
        events[1]["facts"]["name"] = "A\x1b]0;owned\x07\x9b\u202e"
    shown = ana("sheet") + ana("log") + ana("deaths") + ana("sheet --json")
    assert not set(shown) & set("\x1b\x07\x9b\u202e")


def test_help_lists_every_command_and_each_has_its_own(moth):
    listed = moth("--help")
    for name in COMMANDS:
        assert re.search(rf" {name}\b", listed)
        with pytest.raises(registry.typer.Exit):
            registry.run(None, name, ["--help"])


@pytest.mark.posix
def test_a_terminal_is_asked_for_missing_choices_and_for_consent(ferry):
    def at_terminal(*arguments):
        options = {"cwd": ferry.folder, "env": environment(), "encoding": "utf-8", "timeout": 60}
        return pexpect.spawn(COMMAND[0], [*COMMAND[1:], *arguments], **options)

    for arguments, question, answer in [
        (("rebirth", "rourke"), "Which: ", "lantern"),
        (("undo", "11"), "Store which", "n"),
        (("undo", "15"), "Store which", "y"),
    ]:
        child = at_terminal(*arguments)
        child.expect(question)
        child.sendline(answer)
        child.expect(pexpect.EOF)
        child.close()
    assert ferry.sheet("rourke")["defining_moments"][-1]["text"] == "Stared into the lantern"
    assert ferry.down() == [15, 16, 17, 18]


def test_the_help_names_the_product_once(moth):
    assert moth("--help").count("Deathshead") == 1
