"""A paper session as a journal: short lines, every error at once, and questions at a terminal."""

import re

import pytest

from ledger.campaign import Campaign
from ledger.play.party.commands import Note
from tests.support.helpers import bodies
from tests.support.sealing import seal_with_the_known_secret, spent
from tests.support.typist import at_the_prompt

TWO = 'join Cy --defining "Fled the fire=1" --defining "Kept the lamp=1"'


def facts(moth, kind):
    return [row["facts"] for row in moth.json("log --type", kind)]


def errors(moth, text):
    """By line."""
    said = moth.refused("play", moth.journal(text))
    return {int(n): rest for n, rest in re.findall(r"(?im)(?:^|\.moth, )line (\d+): (.*)", said)}


def test_short_lines_store_what_their_long_forms_do(duo):
    short = """
        session The Ferry
        ana Leapt the gorge 5: 2 She slips.
        die ana Fell short: 2 vs 6
        rebirth ana promote gorge as Cleared the gorge
        bo Cooked for all +cooking: 3
        rest all at the inn
        retire bo
    """
    long = """
        session "The Ferry"
        roll ana "Leapt the gorge" --target 5 --dice 2 --result "She slips."
        die ana "Fell short" --dice 2 --gm-dice 6
        rebirth ana --promote gorge --as "Cleared the gorge"
        challenge bo "Cooked for all" --skill cooking --dice 3
        rest --all --text "at the inn"
        edit bo --retire
    """
    stored = duo.facts_from_each(short, long)
    assert stored[0] == stored[1]


def test_the_shells_grammar_comes_first_and_its_surprises_are_pointed_out(ana):
    ana("join Sally --tokens 0")
    ana("join Bo --tokens 0")
    said = ana.play("ana slips 4: 1\ndie ana Drowned\nrest all")
    assert (facts(ana, "die")[0]["dice"]["source"], ana.tokens()) == ("rolled", [None, 5, 0])
    assert "The dice were rolled for line 2." in said
    assert "Line 3 rested only" in said


def test_a_journal_keeps_the_fingerprint_that_it_had(ana):
    ana.play('roll Ana "Swam far" --target 4 --dice 5')
    assert bodies(ana.path)[2]["origin"] == "f8920bb2ceae59c54561a336290121df"


@pytest.mark.parametrize(
    "line",
    [
        "roll ana swam far --target 4",
        "roll ana swam far --target 4 --as-played",
        "challenge bo lifts the gate",
        "bo lifts the gate +cooking",
        "die ana fell short --story",
        "die ana fell short: vs 3 --story",
        "roll ana swam far --target 4 --after 3 --yes",
    ],
)
def test_dice_that_a_short_line_left_out_are_never_thrown(duo, line):
    assert "end the line at the colon" in duo.refused("play", duo.journal(line))


def test_a_bare_colon_an_empty_pool_and_the_house_rule_need_no_dice(ana):
    ana.play("ana swam 4:\nroll ana hid well +none --target 4\nrule dice rolled")
    ana.play("roll ana ran far --target 4")
    assert [len(each["dice"]["faces"]) for each in facts(ana, "roll")] == [1, 0, 1]


def test_one_run_lists_every_error_and_no_echo(duo):
    found = errors(
        duo,
        """ana dives 7: 2 and sinks
        die ana Drowned: 1 vs 6
        rebirth ana promote dives
        bo holds 5: 2 3
        note "open
        join Pell --moment Old --skill a --skill b --skill c
        pell talks 4: 5
        zoe runs 4: 4
        bo lifts +cooking: 9
        dispute last it was cocked
        dispute 999 it was cocked""",
    )
    causes = {1: "target is 7", 4: "--as-played", 5: "never closed", 6: "rule skills 3"}
    causes |= {8: '"zoe"', 9: "cannot show 9", 11: "no event @999"}
    assert found.keys() == causes.keys()
    assert [line for line, cause in causes.items() if cause not in found[line]] == []


def test_an_error_cites_lines_for_events_that_were_not_stored(duo):
    found = errors(
        duo,
        """ana slips 4: 1
        die ana Fell: 1 vs 6
        ana runs 4: 5
        ana runs on 4: 5
        bo slips 4: 1
        die bo Fell: 6 vs 1, promote slips""",
    )
    assert found.keys() == {3, 6}
    assert ("dead (line 2)" in found[3], "`rebirth Ana` above it" in found[3]) == (True, True)
    assert "@" not in "".join(found.values())


def test_without_a_terminal_it_says_what_to_add(ana):
    found = errors(ana, f"{TWO}\ncy runs 4: 5\nana slips 4: 1\ndie ana Fell: 1 vs 6\nrebirth ana")
    assert "Add +all, +none, or a plus" in found[2]
    assert 'Write `promote slips` or `add-to "Rang the bell"`.' in found[5]


def test_at_a_terminal_it_asks_in_the_order_of_the_lines(ana):
    text = f"{TWO}\ncy runs 4 5\naan slips 4: 1\ndie aan Fell short\nrebirth ana\nroll cy hid"
    at_the_prompt(
        ana,
        f"play {ana.journal(text).name}",
        ('Read as "runs", target 4, dice 5?', ""),
        *(("Which (numbers", "all"), ("Which (numbers", "lamp")),  # One die is too few for all.
        ('Did you mean "Ana"?', ""),
        *(("Dice", "1 2"), ("Dice", "1"), ("The GM's dice", "6")),
        ("Which:", "1"),
        *(("Target", "5"), ("Which (numbers", "all"), ("Dice", "roll")),
    )
    runs, _, hid = facts(ana, "roll")
    assert (runs["using"], hid["dice"]["source"], len(hid["dice"]["faces"])) == ([5], "rolled", 2)
    assert ana.sheet("Ana")["defining_moments"][1]["text"] == "slips"


def test_nothing_is_asked_while_there_is_an_error_that_no_answer_mends(ana):
    journal = ana.journal(f"{TWO}\ncy runs 4: 5\nzoe runs 4: 5")
    assert "has 2 errors" in at_the_prompt(ana, f"play {journal.name}")


def test_an_answer_serves_every_rehearsal_and_the_ledger_is_not_locked_meanwhile(ana):
    def elsewhere():
        with Campaign.open(ana.path) as other:
            other.execute(Note("Meanwhile"))

    # Whether Ana notes a moment decides the numbers of Cy's Defining Moments.
    journal = ana.journal(f"ana swims 4:\n{TWO}\ncy runs 4: 5")
    at_the_prompt(ana, f"play {journal.name}", elsewhere, ("Which (numbers", "2"))
    lamp = ana.sheet("Cy")["defining_moments"][1]["number"]
    assert facts(ana, "roll")[1]["using"] == [lamp]


def test_listing_errors_throws_nothing_and_tells_nothing_of_a_throw(ana):
    seal_with_the_known_secret(ana)
    journal = ana.journal("ana swims 4:\nzoe runs 4: 5\ndie ana Fell: 1 vs 6\nnote 'open")
    said = ana.refused("play", journal)
    assert (re.findall(r"(?m)^Line (\d)", said), spent()) == (["2", "4"], 0)
    assert ana.refused("play", journal) == said


def test_short_late_lines_are_read_at_their_place_and_judged_together(ana):
    ana.play("session\nsession\nana swims 4: 6")
    late = (
        "join Bo --moment Left home",
        "bo slips 4: 1",
        "die bo Fell: 1 vs 6",
        "rebirth bo add to home",
    )
    ana.play("".join(f"{line} --after-session 1\n" for line in late) + "bo runs 4: 5 6")
    assert [row["session"] for row in ana.json("log bo --type roll,die")] == [1, 1, 2]


@pytest.mark.parametrize(
    "text",
    [
        "note Earlier --after 1\nrest all",
        "edit Wallace --rename Bob\nrest all --after-session 1",
        "join Sally --tokens 0\nrest all --after-session 1",
    ],
)
def test_a_rest_in_the_shells_grammar_is_read_by_the_names_at_its_place(moth, text):
    moth.play("init T\nsession\njoin Wallace --tokens 0\njoin Bo --tokens 0\nsession")
    moth.play(text)
    assert moth.tokens()[:2] == [5, 0]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('roll ana "Swam far" 5 --target 4 --dice 5', '"5" is left over'),
        ('roll ana Swam --target 4 --dice 5 --result "Wet" "Cold"', '"Cold" is left over'),
        ('join Cy --moment "Old" "New"', '`Cy "New"` would be the name'),
        ('session "The Ferry" 2026-09-03', "--on DATE"),
        ("roll ana Swam --target 4 --dice 5 -all", "Write --all."),
        ("undo 2 3 --yes", "takes one event"),
    ],
)
def test_a_slip_in_a_shell_command_is_not_stored_as_text(ana, line, said):
    assert said in ana.refused("play", ana.journal(line))


def test_a_word_of_prose_is_not_taken_for_the_name_that_holds_it(moth):
    moth.play("init T\njoin Theo --moment Old\njoin Marisol --moment Old")
    found = errors(moth, 'The bridge falls 4: 2\nSo it goes 4: 2\nmar "Stop!" she cried 4: 5')
    assert found.keys() == {1, 2}
    assert ('mean "Theo"?' in found[1], 'mean "Marisol"?' in found[2]) == (True, True)


def test_an_at_sign_in_the_tables_own_text_is_not_taken_for_an_event(ana):
    journal = ana.journal("ana asked @5 why 4: 1\ndie ana Fell: 1 vs 6\nrebirth ana")
    assert '`promote "asked @5 why"`' in ana.refused("play", journal)
