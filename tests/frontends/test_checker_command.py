"""`moth checker`, as a player runs it: with no ledger."""

from tests.support.checker_policy import CHECKER


def test_it_writes_the_projects_own_page_to_a_file_or_into_a_folder(moth):
    (moth.folder / "kept").mkdir()
    assert "saved before any quarrel" in moth("checker")
    moth("checker kept")
    assert moth.json("checker mine.html") == {"output": "mine.html", "set_aside": None}
    for name in ("checker.html", "kept/checker.html", "mine.html"):
        assert (moth.folder / name).read_bytes() == CHECKER.read_bytes()
    assert not moth.path.exists()


def test_it_loses_no_other_file(ana):
    (ana.folder / "checker.html").write_text("An older checker")
    assert "checker.old.html" in ana("checker")
    assert (ana.folder / "checker.old.html").read_text() == "An older checker"
    assert "never overwritten" in ana.refused("checker campaign.db")
    assert "no folder" in ana.refused("checker nowhere/checker.html")
