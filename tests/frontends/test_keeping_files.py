"""Files that people keep: none is lost to a slip, and none is recorded twice as it grows."""

from pathlib import Path

import openpyxl
import pytest

from cli import files
from tests.support.helpers import bodies

LOG = "Date,Session,Character,Kind,What,Target,Dice\n2026-09-03,7,Ana,roll,Leapt,4,4\n"


def test_a_backup_replaces_only_an_earlier_one_of_the_same_ledger(ana):
    ana("backup kept.jsonl")
    ana("note Rain")
    ana("backup kept.jsonl")
    kept = (ana.folder / "kept.jsonl").read_bytes()
    assert b"Rain" in kept
    ana("init Other --ledger other.db")
    assert "holds what this ledger does not" in ana.refused("backup kept.jsonl --ledger other.db")
    assert "is a backup" in ana.refused("timeline Ana --format md --output kept.jsonl")
    assert (ana.folder / "kept.jsonl").read_bytes() == kept
    (ana.folder / "log.csv").write_text(LOG)
    ana.refused("backup log.csv")
    assert "is a journal" in ana.refused("backup", ana.journal("note Sun"))


@pytest.mark.parametrize(
    "line",
    [
        *(f"timeline Ana --output log.{kind}" for kind in ("md", "csv", "json", "html", "txt")),
        "pool Ana --output log.svg",
        "export log.csv",
        "export log.xlsx",
        "import --template log.csv",
    ],
)
def test_only_what_we_wrote_and_nobody_edited_is_replaced(ana, line):
    file = Path(line.split()[-1])
    file.write_text(LOG)
    assert f"log.old{file.suffix}" in ana(line)
    ana("correct 2 --rename Anastasia")
    assert ana.json(line)["set_aside"] is None
    edited = file.read_bytes()[:-3]
    file.write_bytes(edited)
    assert ana.json(line)["set_aside"] == f"log.old1{file.suffix}"
    assert Path(f"log.old{file.suffix}").read_text() == LOG
    assert Path(f"log.old1{file.suffix}").read_bytes() == edited


def test_a_backup_that_was_edited_is_set_aside(ana):
    ana("backup kept.jsonl")
    ana("note Rain")
    assert ana.json("backup kept.jsonl")["set_aside"] is None
    with Path("kept.jsonl").open("a") as file:
        file.write("My own remark")
    assert ana.json("backup kept.jsonl")["set_aside"] == "kept.old.jsonl"


def test_notes_kept_by_hand_in_a_vault_are_set_aside(ana):
    Path("vault").mkdir()
    for name in ("Ana", "index"):
        Path(f"vault/{name}.md").write_text(name)
    asides = ana.json("timeline --all --output vault")["set_aside"]
    assert {Path(each).as_posix(): Path(each).read_text() for each in asides} == {
        "vault/Ana.old.md": "Ana",
        "vault/index.old.md": "index",
    }
    ana("roll Ana Leapt --target 4 --dice 5")
    assert ana.json("timeline --all --output vault")["set_aside"] == []


def test_nothing_is_set_aside_under_a_name_about_to_be_written(moth):
    Path("a.md").write_text("Mine")
    (aside,) = files.write_folder(Path(), {"a.md": "A", "a.old.md": "B"})
    assert aside.read_text() == "Mine"


@pytest.mark.parametrize("failing", ["a.md", "b.md"])
def test_a_write_that_fails_sets_nothing_aside(moth, monkeypatch, failing):
    def replace(scratch, target):
        if target.name == failing:
            raise OSError(28, "No space left on device")
        scratch.rename(target)

    mine = {"a.md": "Mine", "b.md": "Mine too"}
    for name, text in mine.items():
        Path(name).write_text(text)
    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(OSError, match=failing):
        files.write_folder(Path(), dict.fromkeys(mine, "Theirs"))
    assert {file.name: file.read_text() for file in Path().iterdir()} == mine


def test_with_no_folder_of_our_own_files_are_still_written_and_kept(ana, monkeypatch):
    monkeypatch.setenv("MOTH_HOME", str(ana.path / "home"))
    ana("export log.csv")
    ana("note Rain")
    assert ana.json("export log.csv")["set_aside"] == "log.old.csv"


@pytest.mark.parametrize(
    ("command", "name", "start", "more"),
    [
        ("import", "log.csv", LOG, ",,Ana,roll,Swam,4,4\n,7,Ana,note,Wet,,\n"),
        (
            "play",
            "log.moth",
            "session --on 2026-09-03\nroll Ana Leapt --target 4 --dice 4\n",
            "roll Ana Swam --target 4 --dice 4\nnote Wet\n",
        ),
    ],
)
def test_of_a_file_that_has_grown_only_the_rest_is_taken(ana, command, name, start, more):
    file = ana.folder / name
    file.write_text(start)
    ana(command, name)
    file.write_text(start + more)
    assert "--only-new" in ana.refused(command, name)
    ana(command, name, "--only-new")
    assert [(row["type"], row["date"]) for row in ana.json("log")[2:]] == [
        (kind, "2026-09-03") for kind in ("session", "roll", "roll", "note")
    ]
    assert "--again" in ana.refused(command, name, "--only-new")
    for old in ("Leapt", "Swam"):
        file.write_text((start + more).replace(old, "Jumped") + more.replace("Swam", "Hid"))
        assert "in a file of their own" in ana.refused(command, name, "--only-new")
    file.write_text(start + more + more)
    late = ana.json(command, name, "--only-new", "--after", "4")
    assert (late["first"], late["events"], late["falls"]) == (7, 2, [])


def test_a_workbook_is_set_aside_only_once_someone_has_saved_it(ana):
    ana("export log.xlsx")
    ana("note Rain")
    assert ana.json("export log.xlsx")["set_aside"] is None
    openpyxl.load_workbook("log.xlsx").save("log.xlsx")
    assert ana.json("export log.xlsx")["set_aside"] == "log.old.xlsx"


def test_an_uncalculated_formula_matters_only_on_the_logs_own_sheet(ana):
    book = openpyxl.Workbook()
    for line in LOG.splitlines():
        book.active.append(line.split(","))
    book.create_sheet("Stats").append(["=1+1"])
    book.save("log.xlsx")
    ana("import log.xlsx")
    assert bodies(ana.path)[-1]["facts"]["action"] == "Leapt"
    book.active["G2"] = "=2+2"
    book.save("log.xlsx")
    assert '"Sheet" of log.xlsx has formulas' in ana.refused("import log.xlsx")
