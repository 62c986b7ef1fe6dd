"""Arabic and Hebrew keep their place in an English sentence, by the Unicode bidi algorithm."""

import re

import pytest
from bidi import get_display

from cli.render.direction import MARK, in_reading_order, page_in_reading_order
from tests.frontends.test_timeline import Page
from tests.support.serving import serving

LAYLA, SARAH, DEED = "ليلى", "שרה", "פתחה את 3 הדלתות, וברחה"


def seen(line):
    """From left to right, where a line takes its direction from its first letter."""
    return get_display(line).replace(MARK, "")


def in_place(line):
    """As it should be seen: each of our texts is turned round where it stands, and nothing else."""
    for text in (LAYLA, SARAH, DEED):
        line = line.replace(text, text[::-1])
    return line.replace(MARK, "")


@pytest.fixture
def table(moth):
    moth.play(f"""
        init Test
        session {SARAH}
        join {LAYLA} --player {SARAH} --moment "{DEED}" --tokens 3
        roll {LAYLA} "{DEED}" --target 4 --dice 1 --result Slipped
        die {LAYLA} "{DEED}" --dice 1 --gm-dice 2 --promote last
        edit {LAYLA} --tokens 1
    """)
    return moth


@pytest.mark.parametrize(
    "command",
    [
        *("log", "sheet", "deaths", "show 4", "recap", "chronicle", "chronicle --format md"),
        *("timeline @3", "timeline @3 --format md"),
    ],
)
def test_every_line_reads_in_the_order_that_it_was_written(table, command):
    told = re.sub(r"(?s)\A---.*?---|```mermaid.*?```", "", table(command))
    lines = [line for line in told.splitlines() if MARK in line]
    assert [seen(line) for line in told.splitlines()] == list(map(in_place, told.splitlines()))
    assert any(seen(line.replace(MARK, "")) != in_place(line) for line in lines)


def test_a_page_keeps_its_sentences_in_order(table):
    (standing,) = re.findall("Played by.*", Page(table("timeline @3 --format html")).text)
    assert seen(standing) == in_place(standing) != seen(standing.replace(MARK, ""))


@pytest.mark.parametrize(
    "markup",
    [
        f'<input value="{LAYLA}"><textarea>{DEED}</textarea>',
        f"<p><bdi>{DEED} Paris {SARAH}.</bdi></p>",
    ],
)
def test_a_form_and_a_sentence_that_is_wholly_right_to_left_are_left_alone(markup):
    assert page_in_reading_order(markup) == markup


def test_an_english_sentence_that_opens_with_such_a_name_is_not_turned_round():
    sentence = f"{LAYLA} took 2 tokens."
    shown = Page(page_in_reading_order(f"<bdi>{sentence}</bdi>")).text
    assert seen(shown) == in_place(sentence) != seen(sentence)


@pytest.mark.parametrize("command", ["log --json", "timeline @3 --format csv", "recap --json"])
def test_data_has_no_marks(table, command):
    data = re.sub(r'(?s)"messages": \[.*', "", table(command))
    assert (LAYLA in data, MARK in data) == (True, False)


def test_a_command_to_paste_has_no_marks_and_a_pasted_name_is_found(table):
    table(f"roll {in_reading_order(LAYLA)} Ran --target 4 --using @3 --dice 1")
    offered = table(f"die {LAYLA} Fell --dice 1,1 --gm-dice 2")
    commands = [line for line in offered.splitlines() if "moth rebirth" in line]
    assert commands
    assert MARK not in "".join(commands)


def test_a_users_own_controls_are_spelled_out_or_confined(table):
    table("note", "a\u202eb \u200f 1 2")
    note = table("log").splitlines()[-1]
    assert "a\\u202eb" in note
    assert seen(note).endswith(" 1 2")


def test_the_web_log_keeps_its_rows_in_order(table):
    with serving() as served:
        log = served.gm.http.get("log").text
    (joining,) = re.findall(r'<bdi class="what">([^<]* joined [^<]*)</bdi>', log)
    assert seen(joining) == in_place(joining) != seen(joining.replace(MARK, ""))
