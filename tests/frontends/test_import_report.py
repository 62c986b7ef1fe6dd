"""An import says how it read the file, and asks where it cannot tell."""

import zipfile
from datetime import datetime

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font

from tests.support.helpers import SAMPLES

HEADER = "Date,Character,Kind,What,Target,Dice"


@pytest.fixture
def ann(moth):
    moth("play", SAMPLES / "base.moth")
    return moth


def log(moth, *lines):
    (moth.folder / "log.csv").write_text("\n".join(lines), encoding="utf-8")
    return "log.csv"


def notes_on(moth, *days):
    return log(moth, HEADER, *(f'"{day}",Ann,note,Note {n}' for n, day in enumerate(days)))


def book_of(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def actions(moth):
    return [moment["text"] for moment in moth.sheet("Ann")["moments"]]


@pytest.mark.parametrize(
    ("name", "key", "value", "remark"),
    [
        ("tab-dropped.xlsx", "unread_sheets", ["Session 2"], '"Session 2"'),
        ("struck-rows.xlsx", "struck_rows", [3], "Crossed-out rows are read like any other: 3."),
        ("hidden-unremarked.xls", "hidden_rows", [3], "Hidden rows are read like any other: 3."),
        ("totals-and-banners.xlsx", "skipped_rows", [5], '5 ("Total")'),
        ("zoned-times.csv", "zoned_rows", [2], "keep the day as written: 2."),
        ("zoned-times.csv", "first_date", "2026-03-15", "zone"),
    ],
)
def test_what_may_be_misread_is_pointed_out(ann, name, key, value, remark):
    assert remark in ann.run("import --dry-run", SAMPLES / name).err
    assert ann.json("import", SAMPLES / name)[key] == value


def test_a_clean_file_gets_one_line_and_so_does_a_refused_one(ann):
    summary = 'Read 3 rows of the sheet "Sheet", dated 2026-03-14 to 2026-03-21.\n'
    code, out, err = ann.run("import", SAMPLES / "workbook-layout.xlsx")
    assert (code, err) == (0, "")
    assert out.startswith(summary)
    assert ann.run("import", SAMPLES / "workbook-layout.xlsx")[:2] == (1, summary)
    ann("export story.xlsx")
    assert "Help" not in ann.run("import --again story.xlsx").err


def test_a_crossed_out_row_is_named_by_the_event_to_undo(ann):
    assert "row 3 is @5" in ann("import", SAMPLES / "struck-rows.xlsx")
    ann("undo 5 --yes")
    assert actions(ann) == ["Dived", "Ran"]


def test_crossed_out_words_are_seen_and_a_rule_that_crosses_out_is_not(ann):
    mended = CellRichText(TextBlock(InlineFont(strike=True), "Bo"), " Cy left")
    book = book_of(["Kind", "What"], ["note", "Rain"], ["note", mended])
    book.active["B2"].font = Font(strike=False)
    book.active.conditional_formatting.add("A1:B3", FormulaRule(["1"], font=Font(strike=True)))
    book.save("log.xlsx")
    report = ann.json("import log.xlsx")
    assert report["struck_rows"] == [3]
    assert report["unseen"] == ["rows that a conditional format crosses out"]


def test_a_workbook_whose_markup_cannot_be_read_says_what_it_hides(ann, monkeypatch):
    monkeypatch.setattr("xlrd.open_workbook", None)
    code, _, err = ann.run("import", SAMPLES / "hidden-unremarked.xls")
    assert code == 0
    assert "cannot see: hidden rows" in err


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("cause-not-named.xlsx", "has a password"),
        ("xls-errors-blank.xls", "Row 3, column Date: It holds the spreadsheet's error #N/A"),
        ("newest-first-one-night.csv", "--newest-first"),
        ("year-first-short.csv", "--year-first"),
    ],
)
def test_a_refusal_names_its_cause(ann, name, cause):
    assert cause in ann.refused("import", SAMPLES / name)


def test_an_open_document_with_a_password_says_so(ann):
    entry = "<manifest:file-entry><manifest:encryption-data/></manifest:file-entry>"
    with zipfile.ZipFile("log.ods", "w") as ods:
        ods.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        ods.writestr("META-INF/manifest.xml", entry)
        ods.writestr("content.xml", bytes(range(256)))
    assert "has a password" in ann.refused("import log.ods")


def test_titles_banners_and_totals_are_skipped_and_listed(ann):
    rows = ("Our log", HEADER, "Act 2", "2026-03-14", ",Ann,roll,Dived,4,5", ",,,--- Break ---")
    report = ann.json("import", log(ann, *rows, ",,Subtotal:,,,1", "Total rolls,,1"))
    assert (report["skipped_rows"], report["rows"]) == ([1, 3, 6, 7, 8], 2)
    assert [row["date"] for row in ann.json("log --type roll")] == ["2026-03-14"]


@pytest.mark.parametrize(
    "row",
    [
        *("14 Marhc 2026", "March 14", "#N/A", ",Count Orlok,,Bit,4,5", ",Count,rol,Bit,4,5"),
        *(",,,Found a key", ",,,- Found a key", ",,,*sings*", ",,,Total darkness fell,4,5"),
        "Count Orlok,roll,Bit,4,5",
    ],
)
def test_a_half_filled_row_is_no_banner(ann, row):
    assert "Row 2" in ann.refused("import", log(ann, HEADER, row, ",Ann,roll,Dived,4,5"))


@pytest.mark.parametrize(("header", "row"), [("Kind,What", "rset"), ("What,Kind", "Found a key")])
def test_play_in_the_first_column_is_no_banner(ann, header, row):
    assert "Row 2, column Kind" in ann.refused("import", log(ann, header, row, "note,note"))


def test_skipped_rows_count_towards_the_limit(ann, monkeypatch):
    monkeypatch.setattr("cli.spreadsheet.grid.MOST_ROWS", 2)
    assert "more than 2 rows" in ann.refused("import", log(ann, HEADER, *["Interval"] * 3))
    ann("import", log(ann, "Our log", HEADER, ",Ann,note,Rain", ",Ann,note,Sun"))


def test_a_tab_with_a_chart_does_not_hide_the_logs_markup(ann):
    book = book_of(["Kind", "What"], ["note", "Rain"])
    book.active.row_dimensions[2].hidden = True
    book.create_chartsheet("Luck").add_chart(BarChart())
    book.save("log.xlsx")
    assert ann.json("import log.xlsx")["hidden_rows"] == [2]


def test_prose_that_names_a_kind_is_one_note(ann):
    ann("import", SAMPLES / "multiline-kind-word.csv")
    [note] = ann.json("log --type note")
    assert note["text"].endswith("Plan for tomorrow Eat, drink, rest, then march")
    swallowed = ('2026-03-14,Ann,note,"Rain', '2026-03-14, Ann, note, Sun"')
    assert "never closed" in ann.refused("import", log(ann, HEADER, *swallowed))
    typed = ("Character,Kind,What", 'Ann, note, "Rain', 'Ann, note, Sun"')
    assert "never closed" in ann.refused("import", log(ann, *typed))


def test_falling_times_are_played_from_the_bottom_when_asked(ann):
    ann("import --newest-first", SAMPLES / "newest-first-one-night.csv")
    assert actions(ann) == ["First", "Second", "Third"]


def test_falling_times_are_seen_in_a_workbook_and_in_serial_numbers(ann):
    rows = ([datetime(2026, 4, 21, hour), "note", "Rain"] for hour in (21, 20))
    book_of(["Date", "Kind", "What"], *rows).save("log.xlsx")
    assert "--newest-first" in ann.refused("import log.xlsx")
    assert "--newest-first" in ann.refused("import", notes_on(ann, "46095.9", "46095.8"))


def test_noon_is_no_fall_and_a_stray_earlier_day_is_only_pointed_out(ann):
    ann("import", notes_on(ann, "4/21/2026 12:30 PM", "4/21/2026 1:05 p.m."))
    report = ann.json("import", notes_on(ann, "2026-05-02", "2025-05-09", "2026-05-16"))
    assert (report["backdated_rows"], report["first_date"]) == ([3], "2025-05-09")


@pytest.mark.parametrize(
    ("flag", "first", "last"),
    [("year", "2026-03-14", "2026-04-04"), ("day", "2004-04-26", "2021-03-26")],
)
def test_a_flag_says_whether_the_year_is_first(ann, flag, first, last):
    report = ann.json(f"import --{flag}-first", SAMPLES / "year-first-short.csv")
    assert (report["date_order"], report["first_date"], report["last_date"]) == (flag, first, last)


@pytest.mark.parametrize(("day", "offered"), [("03/04/26", True), ("03/04/2026", False)])
def test_year_first_is_offered_only_where_it_could_help(ann, day, offered):
    assert ("--year-first" in ann.refused("import", notes_on(ann, day))) == offered


def test_short_years_that_run_steadily_need_no_flag(ann):
    report = ann.json("import", notes_on(ann, "28/12/24", "04/01/25", "14/03/26"))
    assert (report["first_date"], report["last_date"]) == ("2024-12-28", "2026-03-14")


@pytest.mark.parametrize(
    ("time", "zoned"),
    [("20:30-05:00", True), ("8:30 PM CST", True), ("1:30 UTC", True), ("19:00-22:00", False)],
)
def test_a_zone_is_known_however_it_is_written(ann, time, zoned):
    assert bool(ann.json("import", notes_on(ann, f"2026-03-15 {time}"))["zoned_rows"]) == zoned


def test_months_are_read_in_other_languages(ann):
    days = (
        *("sam. 14 févr. 2026 à 19:30", "14. Februar 2026", "14 de febrero de 2026"),
        *("14 lutego 2026", "14 февраля 2026 г.", "2026年2月14日", "2026. február 14."),
        "sáb. 14/02/2026",
    )
    ann("import", notes_on(ann, *days))
    ann("import", SAMPLES / "local-dates.csv")
    assert [row["date"] for row in ann.json("log --type note")] == ["2026-02-14"] * 9


def test_words_that_no_language_reads_are_not_tried_again_for_each_row(ann, monkeypatch):
    asked = []
    monkeypatch.setattr("dateparser.parse", lambda text, **_: asked.append(text))
    ann.refused("import", notes_on(ann, *(f"Scene {n}, take 2" for n in range(20))))
    assert len(set(asked)) == 1


@pytest.mark.parametrize(
    ("day", "cause"),
    [("14 listopada 2026", "in another"), ("14 févr.", "not a date"), ("mié 3/4/26", "could be")],
)
def test_a_date_in_another_language_is_not_guessed(ann, day, cause):
    assert cause in ann.refused("import", notes_on(ann, day))


def test_one_row_that_the_ledger_has_is_imported_and_named(ann):
    ann("import", SAMPLES / "one-row-overlap.first.csv")
    assert "row 2 repeats @5" in ann("import --dry-run", SAMPLES / "one-row-overlap.csv")
    report = ann.json("import", SAMPLES / "one-row-overlap.csv")
    assert report["repeated_rows"] == [{"row": 2, "event": 5}]
    assert actions(ann) == ["Dived", "Outran the tide", "Outran the tide", "Sang"]


def test_a_row_that_repeats_typed_play_is_named_unless_that_was_undone(ann):
    ann("roll Ann Sang --target 4 --dice 6 --on 2026-03-28")
    assert "row 3 repeats @3" in ann("import --dry-run", SAMPLES / "one-row-overlap.csv")
    ann("undo 3 --yes")
    assert "repeats" not in ann("import", SAMPLES / "one-row-overlap.csv")


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        ("--dice 5", "Rose,4,6", "Rose,4,5"),
        ("--text Swam", "Rose", "Swam"),
        ("--dice 5", "Rose,4,6", "Rose,4,6"),
    ],
)
def test_a_corrected_event_is_known_in_either_version(ann, change, old, new):
    first = SAMPLES / "corrected-in-both.first.csv"
    ann("import", first)
    ann(f"correct 5 {change} --yes")
    rows = first.read_text("utf-8").replace(old, new).splitlines()
    report = ann.json("import --only-new", log(ann, *rows, "2026-03-28,Ann,roll,Sang,4,6"))
    assert (report["old_rows"], report["events"]) == (3, 2)
    assert actions(ann)[2:] == ["Ran", "Sang"]
