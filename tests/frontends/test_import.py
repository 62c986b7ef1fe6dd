import csv
import io
import re
import zipfile
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cli.spreadsheet.formats import grid_of
from cli.spreadsheet.grid import MOST_ROWS
from cli.spreadsheet.importer import Importer
from cli.spreadsheet.round_trip import blank_draft
from ledger.model.errors import Refusal
from tests.support.helpers import SAMPLES, expected, like

LOG = (SAMPLES / "paper-log.csv").read_text(encoding="utf-8")
ROWS = list(csv.reader(io.StringIO(LOG)))


def as_text(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def changed(*changes):
    """The sample, with (row, column, value) put in."""
    rows = [list(row) for row in ROWS]
    for row, column, value in changes:
        rows[row - 1][ROWS[0].index(column)] = value
    return rows


def dated(*days):
    return as_text(
        changed(*((row, "Date", day) for row, day in zip((2, 12, 23), days, strict=True)))
    )


def workbook(*pages):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in pages:
        page = book.create_sheet()
        for row in rows:
            page.append([int(cell) if str(cell).isdigit() else cell for cell in row])
    book.save(file)
    return file.getvalue()


def saved(moth, content):
    path = moth.folder / "log.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    if not moth.path.exists():
        moth("init Orchard")
    return path


SAME = {
    "clean": LOG,
    "semicolons in Windows-1252": as_text(ROWS, delimiter=";").encode("cp1252"),
    "tabs in UTF-16": as_text(ROWS, delimiter="\t").encode("utf-16"),
    "a BOM and old Mac line ends": LOG.replace("\n", "\r").encode("utf-8-sig"),
    "a title and empty rows": "sep=,\nOur log; kind of,,\n\n" + LOG.replace("\n", "\n,,,\n"),
    "stray spaces": as_text(
        [[f"\u00a0{cell.replace(' ', '  ')} " for cell in row] for row in ROWS]
    ),
    "capitals": as_text(
        [
            [c.upper() if n == 0 or i in (4, 10, 11, 12) else c for i, c in enumerate(row)]
            for n, row in enumerate(ROWS)
        ]
    ),
    "columns reversed": as_text([["Snacks", *reversed(row)] for row in ROWS]),
    "curly quotes": re.sub(r'"(.*?)"', r"“\1”", LOG),
    "day first": dated("2/5/2026", "09.05.26", "23-5-2026"),
    "month first": dated("5/2/2026", "5/9/2026 19:30", "5/23/2026"),
    "words and serials": dated("Sat 2nd May 2026", "May 9, 2026", "46165"),
    "decimals": as_text(
        changed(
            (11, "Dice", "6.3"), (5, "Dice", "6.0"), (5, "Target", "4.0"), (11, "No gear", "TRUE")
        )
    ),
    "commas for lists": as_text(
        changed((2, "Using", "beekeeping, haggling"), (19, "Using", "orchard, rows"))
    ),
    "a workbook": workbook(
        [["Cover"]],
        changed((2, "Date", datetime(2026, 5, 2)), (11, "Dice", 6.3), (11, "No gear", True)),
    ),
}


@pytest.mark.parametrize("name", SAME)
def test_the_sample_gives_the_same_however_it_was_saved(moth, name):
    moth("import", saved(moth, SAME[name]))
    sheets = expected("paper-log.expected.json")
    assert like(moth.json("sheet"), sheets) == sheets
    assert [row["date"] for row in moth.json("log --type session")] == [
        "2026-05-02",
        "2026-05-09",
        "2026-05-23",
    ]
    assert "lost a thumb" in moth("log Tomé")
    assert "not using tokens" in moth("log Tomé")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (dated("2/5/2026", "9/5/2026", "10/5/2026"), "--day-first"),
        (dated("2/5/2026", "5/19/2026", "23/5/2026"), "all dates one way"),
        (dated("2 May", "", ""), "Row 2, column Date"),
        (
            as_text(changed((11, "Dice", "3-Jun"))),
            "Row 11, column Dice: The spreadsheet has turned",
        ),
        (workbook(changed((11, "Dice", datetime(2026, 6, 3)))), "into a date"),
        (workbook(changed((5, "Target", "=2+2"))), "never calculated"),
        (workbook(ROWS, ROWS), "--sheet"),
        (as_text(changed((5, "Dice", ""), (5, "Result", ""))), "Row 5, column Dice"),
        (as_text(changed((10, "Tokens", "4"))), "Row 10, column Tokens"),
        (as_text(changed((5, "Helpers", "Björn"))), "Row 5, column Helpers"),
        (LOG.replace('"Smoke, again"', "Smoke, again"), "Row 7"),
        (LOG.replace("lost a thumb", '"lost a thumb'), "line 9: a quote is never closed"),
        (LOG.replace("Notes", "Dice"), "two columns"),
        (LOG.split("\n", 1)[1], "no header"),
        (LOG.split("\n", 1)[0], "no play"),
        (b"PK\x03\x04 broken", "cannot be read as an xlsx"),
        ("Kind,What\n" + "note,a\n" * (MOST_ROWS + 100), "more than 250,000 rows"),
    ],
    ids=lambda value: str(value)[-25:] if len(value) < 60 else "",
)
def test_what_is_ambiguous_or_wrong_is_refused_with_its_cause(moth, content, cause):
    assert cause in moth.refused("import", saved(moth, content))


def test_a_flag_settles_the_order_of_day_and_month(moth):
    moth("import --month-first", saved(moth, dated("2/5/2026", "9/5/2026", "10/5/2026")))
    assert moth.json("log --type session")[0]["date"] == "2026-02-05"


def test_one_run_reports_each_error_but_none_of_their_echoes(moth):
    faults = [
        (6, "Dice", "7"),
        (9, "Result", "miss"),
        (15, "Character", "Renay"),
        (29, "Target", "9"),
        (22, "Kind", "nap"),
    ]
    error = moth.refused("import", saved(moth, as_text(changed(*faults))))
    assert re.findall(r"Row (\d+), column (\w+)", error) == [
        (str(row), column) for row, column, _ in sorted(faults)
    ]


def test_a_failed_joining_is_one_error(moth):
    assert "has 1 error" in moth.refused(
        "import", saved(moth, as_text(changed((3, "Tokens", "four"))))
    )


def test_a_dry_run_stores_nothing_and_a_repeat_in_any_format_is_refused(moth):
    assert "would store" in moth("import --dry-run", saved(moth, LOG))
    assert '"Snacks"' in moth.run("import", saved(moth, SAME["columns reversed"])).err
    assert "--again" in moth.refused("import", saved(moth, SAME["a workbook"]))


def test_files_past_the_limits_are_refused_unread(ana):
    with (
        zipfile.ZipFile("bomb.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bomb,
        bomb.open("xl/a.xml", "w") as page,
    ):
        for _ in range(201):
            page.write(bytes(2**20))
    assert "unpacks to more than 200 MB" in ana.refused("import bomb.xlsx")
    with (ana.folder / "huge.csv").open("wb") as huge:
        huge.truncate(51 * 2**20)
    assert "larger than 50 MB" in ana.refused("import huge.csv")


ODD = st.sampled_from(
    [
        "",
        "all",
        "none",
        "-1",
        "@2",
        "Björn",
        "3.5",
        "yes",
        "pass",
        ";",
        "#1 x",
        "edit",
        "rule",
        "defining",
        "recover",
    ]
)


@settings(max_examples=300)
@given(
    st.lists(
        st.tuples(st.integers(1, len(ROWS)), st.sampled_from(ROWS[0]), ODD | st.text(max_size=12)),
        max_size=8,
    ),
    st.binary(max_size=9),
)
def test_any_spreadsheet_gives_play_or_errors_with_a_row(changes, tail):
    try:
        rows = grid_of(as_text(changed(*changes)).encode() + tail, "log.csv").rows
    except Refusal:
        return
    importer = Importer(draft := blank_draft(None))
    importer.run(rows)
    assert all(re.match(r"Row \d+", error) for error in importer.errors)
    assert not any("rolled" in repr(getattr(e.event, "dice", "")) for e in draft.pending.added)
