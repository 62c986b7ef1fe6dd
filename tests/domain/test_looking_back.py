import re

import pytest


def test_at_shows_what_the_table_saw_and_never_changes(ferry):
    def views():
        commands = ("sheet", "deaths", "pool ines", "log", "timeline ines")
        return [ferry.json(command, "--at", 14) for command in commands]

    before = views()
    assert (before[0][0]["dice"], len(before[3])) == (2, 14)
    ferry.play("undo 11 --yes\ncorrect 3 --rename Inez2\nedit @3 --rename Ines")
    assert views() == before


def test_at_takes_in_the_whole_command(ferry):
    assert len(ferry.sheet("ines", "--at", "@6")["moments"]) == 1


def test_corrected_shows_todays_story_up_to_an_event(ferry):
    ferry("undo 11 --yes")
    assert ferry.sheet("ines", "--at", 14, "--corrected")["deaths"] == 0
    log = ferry.json("log --at 14 --corrected")
    assert (len(log), [row["number"] for row in log if not row["stands"]]) == (14, [11, 12, 13, 14])


def test_a_late_entry_takes_the_next_number_and_its_place_in_the_story(ferry):
    line = "roll ines Forgotten --target 4 --dice 6 --after 6"
    ferry.refused(line)
    late = ferry.json(line, "--yes")
    assert (late["number"], late["loose_ends"]) == (57, [13])
    first_life = ferry.json("timeline ines")["lives"][0]
    assert [moment["number"] for moment in first_life["moments"]] == [6, 57, 11]
    assert ferry.json("log --session 1")[-1]["date"] == "2026-09-03"
    assert ferry.json("undo --yes")["falls"] == [57, 58]


def test_a_late_entry_must_be_legal_at_its_place_and_leave_a_possible_story(ferry):
    assert "is dead" in ferry.refused("roll ines A --target 4 --dice 6 --after 13 --yes")
    assert "yet acting" in ferry.refused(
        "die ines Gone --story --dice 1 --gm-dice 1 --after 6 --yes"
    )


def test_late_entries_after_one_event_keep_the_order_they_were_entered_in(ana):
    ana.play("note Z --about Ana\nnote A --about Ana --after 2\nnote C --about Ana --after 2")
    ana("note B --about Ana --after 4")
    events = ana.json("timeline Ana")["lives"][0]["events"]
    assert [beat["text"] for beat in events[1:]] == ["A", "B", "C", "Z"]


def test_a_whole_journal_can_be_entered_late(ferry):
    paper = ferry.journal("""
        session "On paper" --on 2026-09-06
        roll zoe Slipped --target 4 --dice 1
        die zoe Drowned --dice 3 --gm-dice 3,1
        rebirth zoe --pass
    """)
    assert ferry.json("play --after 19 --yes", paper)["loose_ends"] == [23]
    assert [cause["session"] for cause in ferry.json("deaths zoe")[0]["causes"]] == [2, 3, 4]


def test_the_products_dice_are_never_previewed_for_the_past(ferry):
    result = ferry.run("roll ines Forgotten --target 4 --all --after 47")
    assert (result.code, "Forgotten" in result.out) == (1, True)
    assert not re.search(r"rolled \d", result.out)


def test_show_gives_odds_causes_and_effects(ferry):
    shown = ferry.json("show 13")
    assert shown["odds"] == {"gain": "125/216", "tie": "1/6", "lose": "55/216"}
    assert [[row["number"] for row in shown[key]] for key in ("causes", "effects")] == [[11], [14]]
    assert ferry.json("show 14")["used_by"] == [25, 45, 47]


@pytest.mark.parametrize(
    ("filters", "numbers"),
    [
        ("--type death --session 1", [13, 17]),
        ("zoe --type rebirths", [24, 44]),
        ("--type roll --last 2", [51, 53]),
        ("--last 0", []),
        ("--search 'ZOE STILL'", [19]),
        ('--search "KEEPER’S ring"', [19]),
        ("--search '%'", []),
        ("--search 'a\" OR \"b'", []),
        ("--session eel --type session", [20]),
    ],
)
def test_the_log_is_filtered_and_a_search_is_only_text(ferry, filters, numbers):
    assert [row["number"] for row in ferry.json(f"log {filters}")] == numbers


def test_each_die_and_token_traces_to_the_event_that_gave_it(ferry):
    ferry.play("edit zoe --tokens 3\nchallenge zoe Up --dice 1,1\nopportunity zoe token")
    explained = ferry.sheet("zoe", "--explain")["explained"]
    assert (explained["dice"], explained["tokens"]) == ({"5": [5], "24": [44]}, [57, 59])
    assert "1 die from @44" in ferry("sheet zoe --explain")
