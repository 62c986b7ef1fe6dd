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
