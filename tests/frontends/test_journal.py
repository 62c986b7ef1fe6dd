import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cli.parsing.text import decode
from cli.parsing.words import read_journal, split_command
from ledger.model.errors import Refusal
from tests.support.helpers import SAMPLES, expected, like

JOURNAL = (SAMPLES / "journal.moth").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("moth note Hi", ["note", "Hi"]),
        ("  # note Hi", []),
        (
            "Note “The ferryman’s fare” --ABOUT O'Rourke",
            ["note", "The ferryman’s fare", "--about", "O'Rourke"],
        ),
        ("note ‘It’s late’ —about=C#", ["note", "It’s late", "--about", "C#"]),
        ('join "Wren "Two-Step" O\'Neil"', ["join", 'Wren "Two-Step" O\'Neil']),
        ('note "a \\"b\\" c"  # aside', ["note", 'a "b" c']),
        ('note ""', ["note", ""]),
        ("undo #12", ["undo", "#12"]),
        (
            "roll A\u00a0B --dice [3, 5] --target 4",
            ["roll", "A", "B", "--dice", "[3, 5]", "--target", "4"],
        ),
    ],
)
def test_a_line_is_split_as_its_writer_meant(line, words):
    assert split_command(line) == words


@given(st.lists(st.text("ab'\" #\\", max_size=8), min_size=1, max_size=3))
def test_whatever_a_shell_would_quote_is_read_back(texts):
    assert split_command(shlex.join(["note", *texts])) == ["note", *texts]


@given(st.binary(max_size=200) | st.text("ab \"'“”#-=\\\n\r", max_size=60).map(str.encode))
def test_any_bytes_give_lines_or_a_refusal(data):
    try:
        assert all(line.words for line in read_journal(decode(data, "file").text))
    except Refusal as refusal:
        assert refusal.next_step  # noqa: PT017


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_a_journal_gives_the_same_however_it_was_saved(moth, encoding, end):
    (moth.folder / "saved.txt").write_bytes(JOURNAL.replace("\n", f" {end}").encode(encoding))
    moth("play saved.txt")
    sheets = expected("journal.expected.json")
    assert like(moth.json("sheet"), sheets) == sheets
    assert "--again" in moth.refused("play", SAMPLES / "journal.moth")


@pytest.mark.parametrize(
    "data",
    [
        "note Привет".encode("cp1251"),
        "note Inés".encode("mac-roman"),
        "note Inés\n".encode() + "note Inés".encode("cp1252"),
        b"PK\x03\x04\x00\x00\xff",
    ],
)
def test_an_encoding_that_cannot_be_known_is_never_passed_over(ana, data):
    (ana.folder / "odd.txt").write_bytes(data)
    _, out, err = ana.run("play odd.txt")
    assert "--encoding" in out + err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("roll Ana B --target 4 --dice 9", "cannot show 9"),
        ("roll Ana two words --target 4", "none were entered"),
        ("rol Ana", 'Did you mean "roll"'),
        ('note "open', "never closed"),
        ("sheet", "only play and rulings"),
        ("note Hi --ledger other.db", "--ledger"),
        ("init Again", "started already"),
        ("undo 2", "--yes"),
    ],
)
def test_a_journal_is_stored_whole_or_not_at_all_and_an_error_gives_its_line(ana, line, cause):
    error = ana.refused("play", ana.journal(f"roll Ana A --target 4\n\n{line}"))
    assert "line 3" in error.lower()
    assert cause in error


def test_a_failed_or_dry_journal_creates_no_ledger(moth):
    moth.refused("play", moth.journal("init Test\nroll Nobody A"))
    assert "would store 56 events" in moth("play --dry-run", SAMPLES / "journal.moth")
    assert [path.suffix for path in moth.folder.iterdir()] == [".moth"]


def test_a_journal_is_taken_twice_only_on_request(ana):
    journal = ana.journal('note "-2 to morale" --by Kim')
    ana("play", journal)
    assert "from @3 on" in ana.refused("play", journal)
    ana("play --again", journal)
    assert [(r["text"], r["by"]) for r in ana.json("log --type note")] == [
        ("Note: -2 to morale", "Kim")
    ] * 2


@pytest.mark.parametrize("text", ["undo --yes\nundo --yes", "correct 3 --tokens 1 --yes"])
def test_a_journal_of_rulings_is_not_said_to_be_undone(duo, text):
    journal = duo.journal(text)
    duo("play", journal)
    assert "in the ledger already" in duo.refused("play", journal)


def test_a_journal_is_said_to_be_undone_only_when_its_last_line_is_too(duo):
    journal = duo.journal("note Rain\nnote Snow")
    first = duo.json("play", journal)["first"]
    duo(f"undo {first} --yes")
    assert "in the ledger already" in duo.refused("play", journal)
    duo(f"undo {first + 1} --yes")
    assert "all of it was undone" in duo.refused("play", journal)
