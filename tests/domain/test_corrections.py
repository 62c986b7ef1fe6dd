import pytest

from cli.shell import registry
from cli.terminal.invocation import Console, Invocation
from ledger.model.errors import Refusal
from tests.support.helpers import forging, to_paste


def test_a_miss_corrected_to_a_success_fells_its_death_and_back_again(ferry):
    before = ferry.json("sheet")
    corrected = ferry.json("correct 11 --dice 6 --yes")
    assert (corrected["falls"], corrected["outcome"]) == ([13, 14], "success")
    assert ferry.json("correct 11 --dice 2 --yes")["returns"] == [13, 14]
    assert ferry.json("sheet") == before


def test_a_correction_never_makes_a_death_and_notes_a_new_moment_in_its_own_life(ferry):
    ferry("correct 8 --target 6 --yes")
    first_life = ferry.json("timeline rourke")["lives"][0]
    assert [(m["number"], m["outcome"]) for m in first_life["moments"]] == [
        (8, "miss"),
        (15, "miss"),
    ]
    assert (ferry.sheet("rourke")["deaths"], ferry.sheet("rourke")["loose_ends"]) == (3, [17])


def test_a_story_death_outlives_its_roll(ferry):
    ferry("correct 13 --story")
    assert ferry.json("undo 11 --yes")["falls"] == [11, 12]
    assert ferry.sheet("ines")["deaths"] == 2


def test_a_rebirth_whose_choice_has_become_impossible_is_mended_by_the_command_shown(ferry):
    said = ferry("correct 13 --dice 6 --yes")
    assert 14 in ferry.sheet("ines")["loose_ends"]
    ferry(to_paste(said)[0], "--yes")
    assert 14 not in ferry.sheet("ines")["loose_ends"]


def test_corrections_add_up_and_show_gives_each_with_its_values(ferry):
    ferry.play("correct 49 --target 6 --reason Harder\ncorrect 49 --dice 1,2")
    shown = ferry.json("show 49")
    assert (shown["facts"]["target"], shown["outcome"], shown["odds"]["miss"]) == (
        6,
        "miss",
        "25/36",
    )
    assert shown["rulings"][0]["changes"][0] == {"fact": "target", "before": "5", "after": "6"}
    assert "dice entered 6 6 → entered 1 2" in ferry("show 49")


def test_a_fact_must_be_legal_there_or_have_been_its_value(ferry):
    assert "has 1 die" in ferry.refused("correct 6 --dice 5,5")
    assert "No Defining Moment" in ferry.refused("correct 6 --using sluice")
    assert "targets run from 4 to 6" in ferry.refused("correct 6 --target 2")
    assert "has no gm dice" in ferry.refused("correct 6 --gm-dice 2")
    assert "change nothing" in ferry.refused("correct 6 --dice 5")
    ferry.play("undo 11 --yes\ncorrect 45 --using rope --yes\ncorrect 45 --using sluice --yes")
    assert ferry.json("show 45")["facts"]["using"] == [14]
    assert "has fallen with @11" in ferry.refused("correct 13 --text Drowned")


def test_rewording_a_roll_rewords_a_moment_that_followed_it_but_not_one_of_its_own(ferry):
    ferry.play("correct 11 --text 'Held the gate'\ncorrect 27 --text Hummed")
    assert ferry.sheet("ines")["defining_moments"][1]["text"] == "Held the gate"
    assert ferry.json("show 28")["facts"]["text"] == "Woke the choir under the ice"


def test_a_challenges_skill_gear_and_helpers_can_be_corrected(party):
    party("challenge Riya Up --dice 3,3")
    party("correct 5 --helper Bo")
    assert party.tokens() == [3, 1, 1]
    party("correct 5 --no-helpers --skill acro --dice 4")
    assert party.tokens() == [3, 1, 2]
    assert party.json("correct 5 --no-gear")["loose_ends"] == [5]


@pytest.mark.parametrize(
    "correction",
    [
        '11 --dice 6 --text "It\'s new"',
        "13 --story",
        "14 --add-to rope",
        "14 --as Held",
        "25 --unaided --dice none",
        "25 --highest 1",
        "27 --moment Sang",
        "3 --rename Inez --tokens 3",
        "19 --about ines",
        "2 --text Ebb --played-on 2026-09-04",
        "1 --why-death-fails Nobody",
    ],
)
def test_bare_undo_after_a_correction_gives_the_command_that_takes_it_back(ferry, correction):
    def story():
        return [(row["text"], row["date"], row["stands"]) for row in ferry.json("log")[:56]]

    before = story()
    ferry(f"correct {correction} --yes")
    assert story() != before
    ferry(to_paste(ferry.refused("undo"))[0], "--yes")
    assert story() == before


def test_a_reroll_shows_no_dice_until_they_are_stored(ferry):
    assert ferry.run("correct 11 --reroll").out == ferry.run("correct 11 --reroll").out
    assert "--yes" in ferry.refused("correct 11 --reroll")
    assert "dice" not in ferry.json("correct 11 --reroll --dry-run")
    outcomes = ferry.json("correct 11 --reroll --dry-run")["outcomes"]
    assert (outcomes["miss"]["falls"], outcomes["success"]["falls"]) == ([], [13, 14])
    assert ferry.json("correct 11 --reroll --yes")["source"] == "rolled"
    assert ferry.json("audit")["dice"]["rerolled"] == 1


def test_a_dispute_is_open_until_upheld_corrected_or_down(ferry):
    ferry.play("".join(f"dispute {number} --reason Cocked\n" for number in (6, 9, 49, 51)))
    assert "no loose ends" in ferry.refused("uphold --all")
    ferry.play("uphold 6\ncorrect 9 --dice 5\nundo 49")
    assert ferry.json("audit")["disputes"] == [51]
    assert "neither disputed" in ferry.refused("uphold 6")


def test_a_preview_is_not_stored_if_the_ledger_moved_while_it_was_read(ferry):
    def agree_slowly(question, fits):
        ferry("note Meanwhile")
        return "y"

    with pytest.raises(Refusal, match="has moved from @56 to @57"):
        registry.run(Invocation(Console(ask=agree_slowly)), "undo", ["11"])
    assert ferry.down() == []


def test_a_corrected_day_moves_the_moment_too_and_can_be_taken_back(ana):
    def days():
        return [row["date"] for row in ana.json("log --type roll --type moment")]

    ana("session --on 2026-09-03")
    ana("roll Ana Leapt --target 4 --dice 6")
    assert "--played-on" in ana.refused("correct 4 --on 2026-09-04")
    ana("correct 4 --played-on 2026-09-04")
    assert days() == ["2026-09-04"] * 2
    ana(to_paste(ana.refused("undo last"))[0])
    assert days() == ["2026-09-03"] * 2


def test_every_kind_of_mismatch_in_an_event_is_shown(ana):
    ana.play("""
        roll Ana Leapt --target 4 --dice 1
        die Ana Fell --dice 1 --gm-dice 6 --add-to bell
        roll Ana Swam --target 4 --dice 1,1
        die Ana Sank --dice 1,1 --gm-dice 6 --add-to bell
    """)
    preview = ana("undo 5 --yes")
    assert "@7 and @9 (1 roll and 1 death): threw 1 die more" in preview
    assert '@9 (Ana\'s death "Sank"): the GM threw 1 die fewer' in preview
    assert "one more way: @9" in ana("roll Ana Ran --target 4 --dice 4 --after 7")


def test_a_late_entry_is_told_and_refused_as_of_its_own_place(ana):
    ana.play("""
        session --on 2026-09-03
        roll Ana Leapt --target 4 --dice 1
        die Ana Fell --dice 6 --gm-dice 6 --pass
        session --on 2026-09-10
        roll Ana Swam --target 4 --dice 4
    """)
    assert "Just after @6: Ana is dead" in ana.refused("roll Ana Ran --target 4 --after 6")
    assert "the rebirth with it" in ana.refused("die Ana Sank --story --dice 1 --after 7")
    assert "To be rolled: 1 die." in ana("roll Ana Ran --target 4 --after 7 --dry-run")
    ana("roll Ana Ran --target 4 --dice 4 --after 7")
    assert ana("log --last 1").startswith("Session 1 · 2026-09-03")
    life = ana.json("timeline Ana")["lives"][0]
    assert life["first_date"] == life["last_date"] == "2026-09-03"


def test_a_moment_takes_its_rolls_day_and_keeps_one_of_its_own(ana):
    ana("roll Ana Leapt --target 4 --dice 4 --on 2026-09-04")
    ana("correct 3 --dice 6")
    assert ana.json("show 5")["date"] == "2026-09-04"
    ana("correct 5 --played-on 2026-09-09")
    ana("correct 3 --text Jumped")
    assert ana.json("show 5")["date"] == "2026-09-09"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("correct 4 --deaths 2", "need a Defining Moment"),
        ("correct 2 --no-purse", "needs a purse"),
        (f"correct 1 --text {'x' * 201}", "200 or fewer"),
        ("correct 4 --rename Riya\u2060", "Two characters"),
        ("join Bo\u2060 --tokens 1", "Two characters"),
        ("join Bo\u200d --tokens 1", "cannot be seen"),
        ("edit Riya --rename B\ufe0fo", "cannot be seen"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_correction_is_refused_what_a_joining_is(party, line, cause):
    assert cause in party.refused(line)


@pytest.mark.parametrize("fact", ["--skill song", "--archetype bard"])
def test_a_corrected_skill_or_archetype_brings_a_purse_and_takes_it_back(ana, fact):
    ana(f"correct 2 {fact}")
    assert ana.tokens() == [5]
    ana(to_paste(ana.refused("undo"))[0])
    assert ana.tokens() == [None]


def test_a_released_ledger_that_holds_what_is_now_refused_still_opens(party):
    with forging(party.path) as events:
        del events[1]["facts"]["tokens"]
        events[3]["facts"] |= {"deaths": 2, "name": "Riya\u2060"}
    party("correct 4 --player Kim")
    assert (party.json("audit")["intact"], party.tokens()) == (True, [None, 1, 2])
