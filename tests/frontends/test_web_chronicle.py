"""The chronicle at the web table, files to keep, and what gets onto paper."""

import pytest

from tests.support.books import pages_of
from tests.support.browsing import sees
from tests.support.helpers import EXAMPLES
from tests.support.serving import serving

FIRST, LATEST = "Climbed down the last well", "Gave the queen her own heart"


@pytest.fixture
def ada(moth):
    moth("play", EXAMPLES / "salt-road.moth")
    with serving() as table:
        yield table.players["Ada"]


def links(page):
    return [has["href"] for tag, has in page.tags if tag == "a"]


def text_of(pdf):
    return " ".join(page.text for page in pages_of(pdf))


def secret_of(guest):
    return guest.url.split("/")[-2]


def test_a_player_reads_the_story_now_or_as_it_was(moth, ada):
    assert "./chronicle" in links(ada.get())
    for told in (FIRST, LATEST, "The roll of the dead", moth("receipt").strip()):
        assert told in ada.get("chronicle").text
    then = ada.get("chronicle?at-session=1")
    assert (FIRST in then.text, LATEST in then.text) == (True, False)
    assert "book?format=md&at=15" in links(then)
    moth("note '<script>Dawn</script>'")
    assert "<script>Dawn</script>" in ada.get("chronicle").text


def test_a_long_story_opens_on_its_contents_and_latest_chapter(ada, monkeypatch):
    monkeypatch.setattr("cli.web.chronicle_page.MOST_PASSAGES", 10)
    opened = ada.get("chronicle")
    assert (FIRST in opened.text, LATEST in opened.text) == (False, True)
    assert {f"chronicle?chapter={n}" for n in (1, 2, 3, 4)} <= set(links(opened))
    first = ada.get("chronicle?chapter=1").text
    assert (FIRST in first, LATEST in first) == (True, False)
    assert "Next · Session 2: White Noon" in first
    for missing in ("chronicle?chapter=9", "chronicle?chapter=x", "book?format=exe"):
        assert ada.get(missing).status == 404


@pytest.mark.parametrize("kind", ["html", "md"])
def test_a_download_is_the_whole_chronicle_as_the_shell_writes_it(moth, ada, kind):
    saved = ada.http.get(f"book?format={kind}")
    assert saved.text == moth(f"chronicle --format {kind}")
    assert saved.headers["content-disposition"].endswith(f"The%20Salt%20Road.{kind}")


def test_the_book_is_offered_where_its_extra_is_installed(moth, ada, monkeypatch):
    assert "book?format=pdf" in links(ada.get("chronicle"))
    assert FIRST in text_of(ada.http.get("book?format=pdf").content)
    monkeypatch.setattr("cli.render.book.extra.find_spec", lambda module: None)
    moth("note Dawn")
    assert "book?format=pdf" not in links(ada.get("chronicle"))
    assert "Install the extra" in ada.get("book?format=pdf").text


def test_timelines_are_saved_as_files_that_hold_no_link(ada):
    for page, told in (("keepsake?who=4", FIRST), ("keepsake", "Preached to the well-wardens")):
        saved = ada.http.get(page)
        assert saved.headers["content-disposition"].startswith("attachment")
        assert (told in saved.text, secret_of(ada) in saved.text) == (True, False)


def test_the_partys_lives_begin_on_the_first_sheet(moth, visit):
    moth("play", EXAMPLES / "salt-road.moth")
    with serving() as table:
        page = visit(table.gm)
        page.goto(table.gm.url + "lives")
        assert "Life 1" in pages_of(page.pdf())[0].text


def test_every_form_that_writes_a_note_says_that_it_is_public(moth, table):
    moth("note Rain")
    for page, forms in (("?who=2", 2), ("gm", 3), ("late?after=3", 1), ("event?n=4", 1)):
        assert table.gm.get(page).text.count("Notes are public") == forms
    assert "into the chronicle and the recap" in table.players["Pat"].get().text


@pytest.mark.parametrize("scripts", [True, False])
def test_paper_gets_neither_the_secret_link_nor_navigation(moth, table, visit, scripts):
    pat = table.players["Pat"]
    page = visit(pat, java_script_enabled=scripts)
    for address in ("lives?who=2", "log", "chronicle"):
        page.goto(pat.url + address)
        pdf = page.pdf(display_header_footer=True)
        text = text_of(pdf)
        assert "Rang the bell" in text
        assert not [each for each in ("/t/", "Audit", "to keep or print") if each in text]
        assert not scripts or secret_of(pat).encode() not in pdf
        assert page.evaluate("location.href") == pat.url + address
    if scripts:
        moth("note Dawn")
        sees("Dawn", page, within="#replayed")


@pytest.mark.parametrize("limit", ["MOST_PASSAGES_IN_A_PDF", "MOST_LETTERS_IN_A_PDF"])
def test_a_book_too_long_for_the_tables_memory_is_left_to_the_shell(ada, monkeypatch, limit):
    monkeypatch.setattr(f"cli.web.chronicle_page.{limit}", 10)
    assert "moth chronicle --output book.pdf" in ada.get("book?format=pdf").text
    assert FIRST in ada.http.get("book?format=html").text
