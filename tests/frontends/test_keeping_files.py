"""Files that people keep: none is lost to a slip, and none is recorded twice as it grows."""

import openpyxl
import pytest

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


def test_an_export_sets_aside_what_it_would_destroy(ana):
    log, aside = ana.folder / "log.csv", ana.folder / "log.old.csv"
    log.write_text(LOG)
    assert "log.old.csv" in ana("export log.csv")
    ana("note Rain")
    assert "log.old.csv" not in ana("export log.csv")
    ana("correct 2 --rename Anna")
    assert ana.json("export log.csv")["set_aside"] == "log.old1.csv"
    assert aside.read_text() == LOG
    assert "Rain" in log.read_text(encoding="utf-8")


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
        file.write_text((start + more).replace(old, "Jumped") + more)
        assert "does not begin with" in ana.refused(command, name, "--only-new")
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
