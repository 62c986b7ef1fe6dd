"""Files with the slips that people make. None may be misread without a word."""

import json
import zipfile

import openpyxl
import pytest

from tests.support.helpers import SAMPLES

HEADER = "Date,Character,Kind,What,Target,Dice\n"


@pytest.fixture
def ann(moth):
    moth("play", SAMPLES / "base.moth")
    return moth


def written(moth, name, text):
    (moth.folder / name).write_text(text, encoding="utf-8")
    return name


def actions(moth):
    """In the order of the story."""
    return [moment["text"] for moment in moth.sheet("Ann")["moments"]]


def notes(moth):
    return [row["text"] for row in moth.json("log --type note")]


@pytest.mark.parametrize("flags", ["", "--dry-run", "--json"])
def test_a_file_that_is_not_unicode_says_how_it_was_read(ann, flags):
    code, out, err = ann.run(f"import {flags}", SAMPLES / "czech.csv")
    said = err if flags == "--json" else out
    assert code == 0
    assert all(part in said for part in ("Windows-1252", "Jiøí", "--encoding", "undo"))
    if flags == "--json":
        assert json.loads(out)["events"] > 0


def test_a_misread_file_can_be_taken_back_and_read_rightly(ann):
    assert "moth undo --since 3" in ann("import", SAMPLES / "czech.csv")
    ann("undo --since 3 --yes")
    assert "Windows" not in ann("import --again --encoding cp1250", SAMPLES / "czech.csv")
    assert any("Jiří" in row["text"] for row in ann.json("log") if row["stands"])


@pytest.mark.parametrize("name", ["Nuñez", "Åsa", "Inés", "Björn’s"])
def test_a_short_western_file_is_read_rightly(ann, name):
    (ann.folder / "log.csv").write_bytes(f"Kind,What\nnote,{name}".encode("cp1252"))
    ann("import log.csv")
    assert notes(ann) == [f"Note: {name}"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("open-quote.csv", "line 2: a quote is never closed"),
        ("inner-quotes.csv", "line 2: a quote closes in the middle of a cell"),
        ("slip.csv", 'Cell D2, "lamp and salt", is under no header'),
        ("newest-first.csv", "--newest-first"),
    ],
)
def test_what_could_be_misread_is_refused_with_its_place(ann, name, cause):
    assert cause in ann.refused("import", SAMPLES / name)


def test_a_later_quote_does_not_close_an_open_one_unseen(ann):
    text = 'Character,Kind,What,Target,Dice,Notes\nAnn,roll,Swam,4,5,"No\nAnn,roll,Hid,4,2,low"\n'
    assert "line 2: a quote is never closed" in ann.refused("import", written(ann, "a.csv", text))


def test_a_cell_of_several_lines_is_one_note(ann):
    ann("import", SAMPLES / "multiline.csv")
    [note] = notes(ann)
    assert note.endswith("Loot: rope, lamp, salt, a map Owed to Bo, Cy and Di")


def test_a_merged_cell_is_read_as_it_is_shown(ann):
    ann("import", SAMPLES / "merged-note.xlsx")
    assert len(ann.json("log Ann --type note")) == len(notes(ann)) > 0


@pytest.mark.parametrize(
    ("flag", "order"),
    [
        ("--newest-first", ["First", "Second", "Third"]),
        ("--oldest-first", ["Third", "Second", "First"]),
    ],
)
def test_a_flag_says_which_end_is_the_oldest(ann, flag, order):
    ann(f"import {flag}", SAMPLES / "newest-first.csv")
    assert actions(ann) == order


def test_a_forgotten_row_is_taken_once_and_in_its_place(ann):
    ann("import", SAMPLES / "week1.csv")
    assert "row 2 is @3 and row 4 is @5" in ann.refused("import", SAMPLES / "inserted.csv")
    ann("import --only-new --yes", SAMPLES / "inserted.csv")
    assert actions(ann) == ["Swam", "Forgot", "Climbed", "Hid"]
    assert "already" in ann.refused("import --only-new --yes", SAMPLES / "inserted.csv")


def test_twin_rows_stay_two_and_weeks_may_share_an_ordinary_row(ann):
    for week, day in enumerate(("2026-09-03", "2026-09-10")):
        rows = f"{day},Ann,roll,Swam,4,5\n" * 2 + f"{day},Ann,roll,Week {week},4,5\n"
        ann("import --only-new", written(ann, f"week{week}.csv", HEADER + rows))
    assert actions(ann) == ["Swam", "Swam", "Week 0", "Swam", "Swam", "Week 1"]


def test_an_edited_old_row_is_not_taken_for_a_new_one(ann):
    rows = "".join(f"2026-09-03,Ann,roll,{what},4,5\n" for what in ("Swam", "Ran", "Hid"))
    ann("import", written(ann, "log.csv", HEADER + rows))
    written(ann, "log.csv", HEADER + rows.replace("Ran", "Sprinted"))
    assert "row 3 seems to be @5, changed" in ann.refused("import log.csv --only-new")


def test_hungarian_dates_are_read(ann):
    ann("import", SAMPLES / "hu-date.csv")
    days = [row["date"] for row in ann.json("log --type note")]
    assert days == ["2026-09-03", "2026-09-04", "2026-09-05"]


def test_a_title_above_init_is_named_as_the_fault(moth):
    assert "line 1" in moth.refused("play", SAMPLES / "title-line.moth")


def test_hidden_rows_are_read_and_pointed_out(ann):
    book = openpyxl.Workbook()
    for row in (["Kind", "What"], ["note", "seen"], ["note", "unseen"]):
        book.active.append(row)
    book.active.row_dimensions[3].hidden = True
    book.save("log.xlsx")
    assert "Hidden rows are read like any other: 3." in ann.run("import log.xlsx").err
    assert notes(ann) == ["Note: seen", "Note: unseen"]


def test_too_many_columns_is_named_as_the_cause(ann):
    wide = ["Kind", "What", *(f"c{n}" for n in range(300))]
    written(ann, "log.csv", ",".join(wide) + "\nnote,a\n")
    book = openpyxl.Workbook()
    book.active.append(wide)
    book.save("log.xlsx")
    for name in ("log.csv", "log.xlsx"):
        assert "more than 200 columns" in ann.refused("import", name)


def test_an_open_document_sheet_is_read_with_its_merged_and_crossed_out_cells(ann):
    def row(*cells):
        return f"<table:table-row>{''.join(cells)}</table:table-row>"

    def cell(text, more=""):
        opening = f'<table:table-cell office:value-type="string" {more}>'
        return f"{opening}<text:p>{text}</text:p></table:table-cell>"

    rows = (
        row(cell("Character"), cell("Kind"), cell("What"))
        + row(cell("Ann", 'table:number-rows-spanned="2"'), cell("note"), cell("a"))
        + row("<table:covered-table-cell/>", cell("note"), cell("b", 'table:style-name="x"'))
    )
    oasis = "urn:oasis:names:tc:opendocument:xmlns"
    names = ("office", "table", "text", "style")
    spaces = " ".join(f'xmlns:{name}="{oasis}:{name}:1.0"' for name in names)
    with zipfile.ZipFile("log.ods", "w") as ods:
        ods.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        ods.writestr("META-INF/manifest.xml", "<manifest/>")
        ods.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:automatic-styles>"
            '<style:style style:name="x">'
            '<style:text-properties style:text-line-through-style="solid"/></style:style>'
            "</office:automatic-styles><office:body><office:spreadsheet>"
            f'<table:table table:name="Log">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    assert ann.json("import log.ods")["struck_rows"] == [3]
    assert len(ann.json("log Ann --type note")) == 2
