"""An import says where its rows go, and what they will tell."""

import pytest

OLD_LOG = """Date,Character,Kind,What,Target,Dice,Notes
2026-02-03,Hesper,join,Left the convent
,Hesper,roll,Climbs the tower,4,5,first night!
"""


@pytest.fixture
def autumn(moth):
    moth("init T")
    moth("session One --on 2026-09-03")
    moth("session Two --on 2026-12-03")
    (moth.folder / "old.csv").write_text(OLD_LOG)
    return moth


def said(moth, line):
    code, out, err = moth.run(line)
    assert code == 0, err
    return " ".join((out + err).split())


def test_an_older_log_is_warned_of_and_the_advice_puts_it_in_order(autumn):
    first = said(autumn, "import old.csv")
    assert "The rows go at the end of session 2." in first
    assert "start on 2026-02-03, but follow later play: @2 is of 2026-09-03." in first
    assert "undo --since 4`, and import with --again --after 1." in first
    autumn("undo --since 4 --yes")
    second = said(autumn, "import old.csv --again --after 1 --yes")
    assert "The rows go after @1, before any session." in second
    assert "later play" not in second


def test_a_log_belongs_between_the_sessions_around_its_date(autumn):
    (autumn.folder / "old.csv").write_text(OLD_LOG.replace("-02-", "-10-"))
    assert "in order, import with --after 2." in said(autumn, "import old.csv --dry-run")
    assert autumn.json("import old.csv")["older_than"] == 3


def test_a_dry_run_tells_the_first_rows_and_what_notes_are_for(autumn):
    more = "".join(f",,note,Aside {n}\n" for n in range(3, 7))
    (autumn.folder / "old.csv").write_text(OLD_LOG + more)
    told = said(autumn, "import old.csv --dry-run")
    assert "Notes are public, and are told in the chronicle. Rows with Notes: 3." in told
    assert "first night!" in told
    assert "Aside 5" in told
    assert "Aside 6" not in told


def notes(moth, *rows):
    lines = [f"{day},note,{text}" for day, text in rows]
    (moth.folder / "log.csv").write_text("\n".join(["Date,Kind,What", *lines]))
    return "import log.csv"


def test_new_rows_of_a_grown_log_are_moved_and_not_imported_again(moth):
    moth("init T")
    old = [("2026-03-14", "Rain"), ("2026-03-14", "Hail")]
    moth(notes(moth, *old))
    moth("session Two --on 2026-04-01")
    told = said(moth, notes(moth, *old, ("2026-03-21", "Snow")) + " --only-new")
    assert "--again" not in told
    assert "`moth move` @5 with --after 3, and then each later row" in told
    assert moth.json("move 5 --after 3 --yes")["changing_session"] == [5]


def test_no_place_is_advised_before_the_joinings_that_the_rows_need(moth):
    moth.play("init T\nsession One --on 2026-09-03\njoin Ann --moment Old")
    rows = "Date,Character,Kind,What,Target,Dice\n2026-03-14,Ann,roll,Leapt,4,5"
    (moth.folder / "old.csv").write_text(rows)
    told = said(moth, "import old.csv")
    assert "--after" not in told
    assert "correct 2 --played-on DAY" in told


def test_rows_among_old_ones_are_not_said_to_go_at_the_end(moth):
    moth("init T")
    rain, hail, snow, fog = (("2026-03-14", text) for text in ("Rain", "Hail", "Snow", "Fog"))
    moth(notes(moth, rain, snow))
    told = said(moth, notes(moth, rain, hail, snow, fog) + " --only-new --yes")
    assert "go where they stand in the file: 3. The other rows go at the end" in told


def test_times_that_fall_within_each_night_are_pointed_out(moth):
    moth("init T")
    times = ["2026-03-14 21:00", "2026-03-14 20:00", "2026-03-21 19:00", "2026-03-21 18:00"]
    assert moth.json(notes(moth, *zip(times, "abcd", strict=True)))["backdated_rows"] == [3, 5]


def test_the_year_may_be_first_when_the_month_is_a_word(moth):
    moth("init T")
    line = notes(moth, ("26-Mar-14", "Rain"), ("26-Mar-21", "Hail"))
    assert "--year-first" in moth.refused(line)
    assert moth.json(f"{line} --day-first --dry-run")["last_date"] == "2021-03-26"
    assert moth.json(f"{line} --year-first")["last_date"] == "2026-03-21"
