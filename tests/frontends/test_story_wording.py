"""Hurried play reads well, and alike, in every format."""

import re

import pytest

from tests.support.reading import FORMATS, in_order, read

pytestmark = pytest.mark.parametrize("kind", FORMATS)
both_stories = pytest.mark.parametrize("line", ["timeline Ana", "chronicle"])


@both_stories
def test_helpers_rests_and_recoveries_keep_their_words(moth, line, kind):
    moth.play("""
        init Test --why-death-fails "the bell rings"
        trigger "hot meal" --tokens 2
        join Ana --skill climbing
        join Bo --skill knives
        ana climbs +bo: 2 1
        opportunity ana information the bell is gone
        recover ana --trigger meal
        rest ana --text in the hut
    """)
    story = read(moth, line, kind)
    assert re.search("help(ed by| of) Bo", story)
    assert re.search("Why death fails( in Test)?:? The bell rings.", story)
    told = ("learn something: the bell is gone.", "Recovered: hot meal.", "Rested: in the hut.")
    assert in_order(story, *told)


@both_stories
def test_a_gm_without_dice_is_said_to_have_none(ana, line, kind):
    ana("die Ana Fell --story --dice 6")
    assert "6 against the GM, who had no dice" in read(ana, line, kind)


@both_stories
def test_the_mark_of_play_that_is_gone_hangs_on_words(ana, line, kind):
    ana.play("session --on 2020-09-01\nroll Ana Leapt --target 4 --dice 5\nundo 4 --yes")
    marked = r"(Life|Session) 1 \[1\]" if kind == "text" else "Changed by a ruling ?[1¹]"
    assert re.search(marked, read(ana, line, kind))


def test_a_full_stop_parts_a_mark_from_a_digit(ana, kind):
    ana.play("roll Ana 'Opened door 3' --target 4 --dice 5\ncorrect 3 --dice 6 --yes")
    assert "Opened door 3." in read(ana, "timeline Ana", kind)


def test_a_note_is_said_to_be_about_someone_unless_it_names_them(ana, kind):
    ana.play("note 'owes a banana' --about Ana\nnote 'ana wakes' --about Ana")
    story = read(ana, "chronicle", kind)
    assert "About Ana: Owes a banana. Ana wakes." in story


@pytest.mark.parametrize(
    ("reworded", "told"),
    [("", "a Defining Moment."), ("--as 'Never looks'", "the Defining Moment “Never looks”.")],
)
def test_a_defining_moment_is_quoted_only_if_its_words_are_new(ana, reworded, told, kind):
    ana.play(f"""
        roll Ana leapt --target 4 --dice 1
        die Ana Fell --dice 1 --gm-dice 6
        rebirth Ana --promote leapt {reworded}
    """)
    assert f"This became {told}" in read(ana, "timeline Ana", kind)


def test_the_key_explains_just_the_kinds_of_throw_that_were_made(ana, kind):
    assert "Reading the dice" not in read(ana, "chronicle", kind)
    ana("roll Ana Leapt --target 4 --dice 1")
    story = read(ana, "chronicle", kind)
    assert in_order(story, "Reading the dice", "the dice thrown, then the target")
    assert not [words for words in ("a challenge", "At a death") if words in story]
    ana("die Ana Fell --dice 1 --gm-dice 6")
    assert "At a death" in read(ana, "timeline Ana" if kind == "pdf" else "chronicle", kind)


def test_a_common_word_is_not_taken_for_a_notes_subject(ana, kind):
    ana.play("join Will --moment Born\nnote 'the tower will fall' --about Will")
    assert "About Will: The tower will fall." in read(ana, "chronicle", kind)
