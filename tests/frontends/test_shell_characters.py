"""The flags, output and JSON of house rules, joining and editing."""

import pytest


def test_a_house_rule_applies_from_its_place_and_can_be_undone(ana):
    ana.refused("roll Ana Leapt --target 3")
    ana.play("rule targets 2-6\nroll Ana Leapt --target 3 --dice 4")
    assert ana.json("rule")["targets"] == "2-6"
    assert ana.json("undo 3 --yes")["loose_ends"] == [4]
    assert ana.sheet("Ana")["moments"][0]["outcome"] == "success"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rule luck high", "keep-last-die"),
        ("rule dice loaded", "either, entered or rolled"),
        ("rule targets 6-4", "within 1-6"),
        ("rule targets 0-7", "within 1-6"),
        ("rule tokens 0", "from 1"),
        ("join Cy", "neither game"),
        ("join ÁNA --moment Born", "Two characters"),
        ("join Cy --skill a --skill b --skill c", "moth rule skills 3"),
        ("join Cy --tokens -1", "cannot be -1"),
        ("join Cy --tokens 99999999999999999999999", "cannot be"),
        ("join Cy --defining Old", "TEXT=DICE"),
        ("join Cy --defining Old=1 --gathered Ran=mixed", "success or a miss"),
        ("join Cy --tokens 1 --deaths 2", "need a Defining Moment"),
        ("join @7 --tokens 1", "event number"),
        ("edit Ana", "Nothing was given"),
        ("edit Ana --moment Again", "only by dying"),
        ("edit Ana --return", "has not retired"),
    ],
)
def test_bad_rules_and_sheets_are_refused(ana, line, cause):
    assert cause in ana.refused(line)


def test_a_paper_sheet_comes_in_whole_and_goes_out_whole(ana):
    ana(
        "join Bo --defining 'E=mc2=2' --defining Empty=0 --deaths 4"
        " --gathered Ran=miss --gathered Hid=success"
    )
    sheet = ana.sheet("Bo")
    assert [(d["text"], d["dice"]) for d in sheet["defining_moments"]] == [
        ("E=mc2", 2),
        ("Empty", 0),
    ]
    assert ([m["outcome"] for m in sheet["moments"]], sheet["deaths"]) == (["miss", "success"], 4)
    assert [(point["number"], point["dice"]) for point in ana.json("pool Bo")] == [(3, 2)]
    ana("die Bo Gone --story --dice 1,1 --gm-dice 2,2 --promote Ran")
    assert [life["number"] for life in ana.json("timeline Bo")["lives"]] == [5, 6]
    assert "brought in" in ana("log Bo")
    assert "apart from its joining" in ana.refused("undo 4")
    ana.play("undo\nundo\nundo")
    assert [sheet["name"] for sheet in ana.json("sheet")] == ["Ana"]


def test_a_renamed_character_keeps_one_timeline(ana):
    ana.play("roll Ana Leapt --target 4 --dice 6\nedit Ana --rename Zed --player Kim")
    timeline = ana.json("timeline Zed")
    assert (timeline["sheet"]["former_names"], len(timeline["lives"][0]["moments"])) == (["Ana"], 1)
    assert "Formerly Ana" in ana("timeline Zed")
    assert "now called Zed" in ana.refused("sheet Ana")


def test_edit_adds_the_other_game(party):
    party.play("edit Bo --moment Woke\njoin Cy --moment Born\nedit Cy --add-skill song")
    assert (party.sheet("Bo")["dice"], party.sheet("Cy")["tokens"]) == (1, 5)
    assert [point["dice"] for point in party.json("pool Bo")] == [1]
    party("edit Cy --drop-skill SONG --add-skill lore --archetype bard")
    assert party.sheet("Cy")["skills"] == ["lore"]


def test_the_retired_leave_the_party_but_keep_their_deaths(ferry):
    ferry("edit zoe --retire")
    assert len(ferry.json("sheet")) == 2
    assert ferry.json("deaths")[2]["deaths"] == 2
    assert "has retired" in ferry.refused("roll zoe Ran --target 4 --all")
    ferry.play("edit zoe --return\nroll zoe Ran --target 4 --all")


def test_rolled_entered_and_highest_only_dice_are_told_apart(ana):
    assert "the highest" not in ana("audit")
    ana.play("""
        join Bo --defining Old=3
        roll Bo A --target 4
        roll Ana B --target 4 --dice 1
        roll Bo C --target 6 --highest 5
    """)
    assert "entered 5 as the highest of 3 dice" in ana("log")
    dice = ana.json("audit")["dice"]
    assert (dice["rolled"], dice["entered"], dice["highest_only"]) == (3, 1, 3)
    assert "3 more in throws where only the highest die" in ana("audit")


def test_as_played_keeps_a_wrong_count_as_a_loose_end_and_nothing_else(ana):
    assert 'Ana has 1 die in "Rang the bell", but 2 were entered' in ana.refused(
        "roll Ana A --target 4 --dice 25"
    )
    assert ana.json("roll Ana A --target 4 --dice 25 --as-played")["outcome"] == "success"
    assert ana.json("audit")["loose_ends"] == ana.sheet("Ana")["loose_ends"] == [3]
    ana.refused("roll Ana A --target 2 --dice 25 --as-played")
