import json
import sqlite3
from contextlib import closing

import openpyxl
import pytest
from sqlite_utils import Database

from ledger.storage.formats import NEWEST
from tests.support.helpers import EXAMPLES, unguarded

PAPER = '--defining all=2 --defining all=1 --gathered "#1 fan=miss" --deaths 2'
EVERY_KIND = f"""
    rule targets 3-6
    trigger "Study; hard" --tokens 1 --archetype wizard
    join "=Ex; Why, Zed" --archetype wizard --skill "a, b" --skill none {PAPER}
    roll Zed "+SUM(A1)" --target 3 --using @62 --highest 4 --moment last --result "'=quoted"
    roll Zed - --target 4 --all --dice 1 --as-played
    die Zed "#N/A!" --dice 1,1,1 --gm-highest 6 --promote @63 --as "007"
    challenge Zed "@home" --skill none --no-gear --helper Teo --dice 1,2
    recover Zed --trigger study
    edit Zed --rename Zee --player Kim --drop-skill none --add-skill song
    edit Zee --archetype bard --tokens 2
    opportunity Zee token
    join All --tokens 0
    rest All
    edit All --moment 3-5 --retire
    rule dice rolled
    roll Zee Ran --target 5 --all
"""
KEEPS = "undo 12 --keep-rebirth --yes\nundo 34 --keep-rebirth --yes\nmove 9 --after 6"


def unnumbered(value):
    if isinstance(value, dict):
        numbered = ("number", "killing_miss", "loose_ends", "opportunities")
        return {key: unnumbered(each) for key, each in value.items() if key not in numbered}
    return [unnumbered(each) for each in value] if isinstance(value, list) else value


@pytest.fixture
def salt(moth):
    moth("play", EXAMPLES / "salt-road.moth")
    moth.play(EVERY_KIND)
    return moth


@pytest.mark.parametrize("kind", ["csv", "tsv", "xlsx"])
@pytest.mark.parametrize(
    "ruling", ["note None", "undo 12 --yes\nundo 58 --yes\nundo 2 --yes", KEEPS]
)
def test_importing_an_export_gives_the_same_sheets(salt, kind, ruling):
    salt.play(ruling)
    assert salt.json(f"export log.{kind}")["differing"] == []
    salt("init Copy --ledger copy.db")
    salt(f"import log.{kind} --ledger copy.db")
    for view in ("sheet --retired", "rule"):
        assert unnumbered(salt.json(f"{view} --ledger copy.db")) == unnumbered(salt.json(view))
    assert salt.json("audit --ledger copy.db")["intact"]


def test_an_export_that_cannot_import_whole_says_so(party):
    party.play("edit Bo --moment Woke\nroll Bo Ran --target 4 --dice 6\nundo 5 --yes")
    assert "not import to the same sheet for Bo" in party("export log.csv")


def test_a_workbook_holds_no_formula_and_its_dice_are_text(salt):
    salt("export log.xlsx")
    cells = [cell for row in openpyxl.load_workbook("log.xlsx")["Log"].iter_rows() for cell in row]
    assert "f" not in {cell.data_type for cell in cells}
    assert {"=Ex; Why, Zed", "[5, 3]"} <= {cell.value for cell in cells}


def test_a_template_can_be_filled_in_and_never_replaces_a_log(ana):
    ana("import --template blank.xlsx")
    book = openpyxl.load_workbook("blank.xlsx")
    book["Log"].append([None, None, None, "Ana", "roll", "Leapt", None, 4, "6"])
    book.save("blank.xlsx")
    assert ana.json("import --template blank.xlsx")["set_aside"] == "blank.old.xlsx"
    ana("import blank.old.xlsx")
    assert ana.sheet("Ana")["moments"][0]["text"] == "Leapt"


def rows(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("SELECT * FROM events").fetchall()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_restored_backup_has_the_same_hashes(salt, encoding):
    salt("backup all.jsonl")
    backup = salt.folder / "all.jsonl"
    backup.write_bytes(backup.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    salt("restore all.jsonl --ledger copy.db")
    assert rows("copy.db") == rows(salt.path)
    assert salt.json("audit --ledger copy.db --receipt", salt("receipt"))["not_covered"] == 0
    assert "never overwritten" in salt.refused("restore all.jsonl")


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda lines: lines[:-1], 3),
        (lambda lines: [*lines[:-1], lines[-1][:50]], 3),
        (lambda lines: [*lines[:5], *lines[6:]], 3),
        (lambda lines: [*lines, lines[-1]], 3),
        (lambda lines: [line.replace("Keelhauled", "Tickled") for line in lines], 3),
        (lambda lines: lines[1:], 1),
        (lambda lines: [json.dumps(json.loads(lines[0]) | {"version": NEWEST + 1}), *lines[1:]], 1),
        (lambda lines: [], 1),
    ],
)
def test_a_spoiled_backup_leaves_nothing_behind(ferry, spoil, code):
    ferry("backup all.jsonl")
    backup = ferry.folder / "all.jsonl"
    backup.write_text(
        "\n".join(spoil(backup.read_text(encoding="utf-8").splitlines())), encoding="utf-8"
    )
    ferry.refused("restore all.jsonl --ledger copy.db", code=code)
    assert sorted(path.name for path in ferry.folder.iterdir()) == ["all.jsonl", "campaign.db"]


def test_a_damaged_ledger_does_not_replace_a_good_backup(ferry):
    ferry("backup all.jsonl")
    good = (ferry.folder / "all.jsonl").read_bytes()
    with unguarded(ferry.path) as db:
        db.execute("DELETE FROM events WHERE number = 19")
    ferry.refused("backup all.jsonl", code=3)
    assert (ferry.folder / "all.jsonl").read_bytes() == good


@pytest.mark.parametrize(
    ("view", "kind"), [("rolls", "roll"), ("deaths", "death"), ("challenges", "challenge")]
)
def test_the_views_show_all_events_and_judge_them_as_the_rules_do(salt, view, kind):
    salt.play("undo 31 --yes\nundo 7 --yes\nredo --yes")
    with Database(salt.path) as db:
        shown = [(row["number"], row["outcome"]) for row in db[view].rows]
        assert [row["number"] for row in db["rolls"].rows_where("undone")] == [31]
        assert [(row["type"], row["target"]) for row in db["rulings"].rows][:2] == [
            ("dispute", 31),
            ("undo", 31),
        ]
    assert shown == [(row["number"], row["outcome"]) for row in salt.json(f"log --type {kind}")]


@pytest.mark.parametrize("ruling", ["undo 4", "correct 4 --character Bo"])
def test_a_rebirth_that_is_kept_from_a_first_roll_exports_whole(ana, ruling):
    ana.play("join Bo --moment Born\nroll Ana Leapt --target 4 --dice 1")
    ana("die Ana Fell --dice 1 --gm-dice 6 --promote last")
    ana(f"{ruling} --keep-rebirth --yes")
    assert ana.json("export log.csv")["differing"] == []


@pytest.mark.posix
@pytest.mark.parametrize(
    ("name", "room"),
    [("log.csv", 100), ("log.tsv", 100), *(("log.xlsx", room) for room in (0, 100, 9000, 17000))],
)
def test_an_export_to_a_full_disk_says_so_plainly_and_keeps_the_last_one(ferry, name, room):
    import resource

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    ferry("export", name)
    before = {file: file.read_bytes() for file in ferry.folder.iterdir() if file.is_file()}
    done = ferry.process("export", name, preexec_fn=fill)
    cause, step = done.stderr.splitlines()
    assert (done.returncode, cause.startswith(name), "space" in step) == (1, True, True)
    assert {file: file.read_bytes() for file in ferry.folder.iterdir() if file.is_file()} == before
