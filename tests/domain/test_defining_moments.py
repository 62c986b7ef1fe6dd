import pytest

from tests.support.helpers import expected, like, to_paste


def test_the_sample_journal_gives_the_expected_sheets(ferry):
    sheets = expected("journal.expected.json")
    assert like(ferry.json("sheet"), sheets) == sheets


@pytest.mark.parametrize(
    ("die", "target", "outcome"),
    [(3, 4, "miss"), (4, 4, "mixed"), (5, 4, "success"), (5, 6, "miss"), (6, 6, "mixed")],
)
def test_a_roll_is_judged_against_its_target_and_only_a_mixed_one_notes_nothing(
    ana, die, target, outcome
):
    rolled = ana.json(f"roll Ana Leapt --target {target} --dice {die}")
    assert (rolled["number"], rolled["dice"], rolled["outcome"]) == (3, [die], outcome)
    noted = [] if outcome == "mixed" else [{"number": 3, "text": "Leapt", "outcome": outcome}]
    assert ana.sheet("Ana")["moments"] == noted


def test_only_the_highest_die_counts(ana):
    ana("join Bo --defining Old=3")
    assert ana.json("roll Bo Leapt --target 5 --dice 4,4,4")["outcome"] == "miss"
    assert ana.json("roll Bo Leapt --target 5 --dice 1,6,1")["outcome"] == "success"


def test_a_roll_with_no_dice_is_a_miss(ana):
    rolled = ana.json("roll Ana Leapt --target 4 --unaided")
    assert (rolled["dice"], rolled["outcome"]) == ([], "miss")


def test_the_product_rolls_when_no_dice_are_entered(ana):
    ana("join Bo --defining Old=300")
    rolled = ana.json("roll Bo Leapt --target 4")
    assert (len(rolled["dice"]), set(rolled["dice"]), rolled["source"]) == (
        300,
        {1, 2, 3, 4, 5, 6},
        "rolled",
    )


def test_a_miss_says_that_it_can_kill_and_with_how_many_dice(ana):
    ana("roll Ana Ran --target 4 --dice 6")
    said = ana("roll Ana Leapt --target 4 --dice 1")
    assert "can kill" in said
    assert "Ana would roll 1 die and the GM 2 dice" in said


@pytest.mark.parametrize(
    ("gm", "outcome", "choice", "held"),
    [
        (4, "gain", "--add-to bell", [2]),
        (4, "gain", "--promote leapt", [1, 1]),
        (3, "tie", "--promote last", [1, 0]),
        (3, "tie", "--pass", [1]),
        (2, "lose", "--lose-from bell", [0]),
        (2, "lose", "", [0]),
    ],
)
def test_each_death_gives_its_choices_and_rebirth_crosses_out_the_moments(
    ana, gm, outcome, choice, held
):
    ana("roll Ana Leapt --target 4 --dice 1")
    assert ana.json(f"die Ana Fell --dice 3 --gm-dice {gm}")["outcome"] == outcome
    assert not ana.sheet("Ana")["alive"]
    ana(f"rebirth Ana {choice}")
    sheet = ana.sheet("Ana")
    assert [defining["dice"] for defining in sheet["defining_moments"]] == held
    assert (sheet["alive"], sheet["deaths"], sheet["moments"]) == (True, 1, [])


@pytest.mark.parametrize(
    ("gm", "choice"),
    [
        (4, "--pass"),
        (4, "--lose-from bell"),
        (3, "--add-to bell"),
        (2, "--promote last"),
        (2, "--pass"),
        (4, ""),
    ],
)
def test_a_choice_that_the_death_does_not_give_is_refused_with_those_it_does(ana, gm, choice):
    ana.play(f"roll Ana Leapt --target 4 --dice 1\ndie Ana Fell --dice 3 --gm-dice {gm}")
    offered = to_paste(ana.refused(f"rebirth Ana {choice}"))
    assert len(offered) == (1 if gm == 2 else 2)
    for line in offered:
        ana(line, "--dry-run")


def test_only_the_latest_roll_can_kill_and_only_once(ana):
    assert "has not rolled" in ana.refused("die Ana Fell")
    ana.play("roll Ana Leapt --target 4 --dice 1\nroll Ana Ran --target 4 --dice 4")
    assert "mixed success" in ana.refused("die Ana Fell")
    ana.play("roll Ana Slid --target 4 --dice 1\ndie Ana Fell --dice 3 --gm-dice 3,3 --pass")
    assert "--story" in ana.refused("die Ana Fell")


def test_a_story_death_with_no_moments_loses_a_die_and_says_why(ana):
    assert "highest of 0" in ana("die Ana Sacrifice --story --dice 1")
    ana("rebirth Ana")
    assert ana.sheet("Ana")["dice"] == 0
    assert ana.json("deaths")[0]["causes"][0]["story"]
    assert ana.json("die Ana Again --story")["outcome"] == "tie"
    ana("rebirth Ana")
    assert ana.sheet("Ana")["alive"]


def test_the_suggested_loss_is_what_this_life_drew_on_and_then_what_it_sounds_like(ana):
    ana("join Bo --defining 'Sang in a storm=1' --defining 'Climbed the tower=1'")
    ana("roll Bo 'Fell from another tower' --target 4 --unaided")
    assert '"Climbed the tower" (suggested)' in ana("die Bo Fell --dice 6,6 --gm-dice 1")
    ana.play("undo\nroll Bo Hummed --target 4 --using storm --dice 1")
    assert '"Sang in a storm" (suggested)' in ana("die Bo Fell --dice 6,6 --gm-dice 1,1")


def test_a_rebirth_given_with_a_death_needs_entered_dice_and_is_stored_with_it_or_not_at_all(ana):
    ana("roll Ana Leapt --target 4 --dice 1")
    assert "before the dice are known" in ana.refused("die Ana Fell --dice 3 --pass")
    ana.refused("die Ana Fell --dice 3 --gm-dice 4 --pass")
    assert ana.json("die Ana Fell --dice 3 --gm-dice 4 --promote last --as Flew")["events"] == [
        5,
        6,
    ]
    assert ana.sheet("Ana")["defining_moments"][1] == {"number": 6, "text": "Flew", "dice": 1}


def test_deaths_are_counted_by_outcome(ferry):
    counted = [(c["deaths"], c["gains"], c["ties"], c["losses"]) for c in ferry.json("deaths")]
    assert counted == [(2, 1, 0, 1), (3, 2, 1, 0), (2, 1, 1, 0)]
    assert "Crushed under the sluice gate" in ferry("deaths ines")


def test_the_pool_has_a_point_for_joining_and_each_rebirth(ferry):
    assert [(p["number"], p["dice"]) for p in ferry.json("pool ines")] == [(3, 1), (14, 2), (32, 1)]
    assert " AB " in ferry("pool ines")


def test_play_inherits_its_sessions_date_unless_it_has_its_own(ferry):
    ferry("note Later --on '1 Oct 2026'")
    assert [row["date"] for row in ferry.json("log --last 2")] == ["2026-09-17", "2026-10-01"]
