"""The flags, output and JSON of both games. The rules themselves are tested in tests/domain."""

import pytest

from tests.support.helpers import EXAMPLES, expected, like, to_paste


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


def test_the_published_example_leaves_riya_2_and_william_0(moth):
    moth("play", EXAMPLES / "riya-and-william.moth")
    assert moth.tokens() == [2, 0]
    assert [row["outcome"] for row in moth.json("log --type challenge")] == ["clean", "clean"]


@pytest.mark.parametrize(
    ("flags", "cost"),
    [
        ("--skill acro", 1),
        ("--skill acro --skill hunt", 1),
        ("", 2),
        ("--skill hunt --no-gear", 2),
        ("--no-gear", 3),
    ],
)
def test_a_challenge_costs_two_less_for_skill_and_more_for_gear(party, flags, cost):
    faced = party.json(f"challenge Riya Climbed {flags}")
    assert (faced["cost"], len(faced["dice"]), party.tokens()[0]) == (cost, cost, 4 - cost)


def test_friends_may_pay_it_all_and_share_the_mishap(party):
    said = party("challenge Riya Climbed --helper Will --helper Bo --dice 6,1")
    assert "mishap, shared with William and Bo" in said
    assert party.tokens() == [4, 0, 1]
    assert party.json("timeline Bo")["lives"][0]["events"][-1]["actor"] == "Riya"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("challenge Riya Up --helper Riya", "own helper"),
        ("challenge Riya Up --helper Bo --helper bo", "named twice"),
        ("challenge Riya Up --skill acro --helper Bo --helper Will", "at most 1 helper"),
        ("challenge Riya Up --skill magic", '"acrobatics" or "hunting"'),
        ("challenge Will Up --no-gear", "2 helpers: Riya or Bo could help"),
        ("challenge Riya Up --dice 3", "has 2 dice"),
        ("opportunity Riya token", "no open opportunity"),
        ("roll Bo Leapt --target 4", "does not play Defining Moments"),
        ("recover Bo --trigger meal", "no triggers"),
        ("rest", "--all"),
        ("trigger meal --tokens 0", "from 1 to"),
    ],
)
def test_bad_token_play_is_refused_with_the_cause_and_the_options(party, line, cause):
    assert cause in party.refused(line)


def test_opportunities_are_taken_once_oldest_first_and_a_token_at_a_full_purse_is_wasted(party):
    party.play("challenge Riya A --skill acro --dice 1\n" * 3)
    party("opportunity Riya token")
    assert (party.sheet("Riya")["opportunities"], party.tokens()[0]) == ([6, 7], 2)
    party.play("opportunity Riya information 'A way in'\nrest Riya\nopportunity Riya token")
    assert (party.sheet("Riya")["opportunities"], party.tokens()[0]) == ([], 5)


def test_a_trigger_gives_its_tokens_up_to_a_full_purse_and_only_to_its_archetype(party):
    party.play("trigger 'Shared meal' --tokens 2\ntrigger Study --tokens 1 --archetype Wizard")
    party.play("recover Riya Will --trigger meal\nrecover Will --trigger study")
    assert party.tokens() == [5, 4, 2]
    assert 'Riya can use "Shared meal"' in party.refused("recover Riya --trigger study")


def test_undoing_a_challenge_refunds_every_payer_and_takes_its_opportunity(party):
    party.play("challenge Riya Up --helper Bo --dice 1,2\nopportunity Riya token")
    assert party.json("undo 5 --yes")["falls"] == [5, 6]
    assert party.tokens() == [4, 1, 2]


def test_a_shortfall_shows_on_the_sheet_of_whoever_was_short(party):
    party.play("edit Will --tokens 0\nrest Will\nchallenge Riya Up --helper Will --dice 3,3")
    assert party.json("undo 6 --yes")["loose_ends"] == [7]
    assert [sheet["loose_ends"] for sheet in party.json("sheet")] == [[], [7], []]
    assert party.tokens() == [3, 0, 2]


def test_shared_play_stands_for_the_others_when_a_joining_is_undone(party):
    party.play("rest --all\nchallenge Riya Up --helper Bo --dice 3,3")
    undone = party.json("undo 4 --yes")
    assert (undone["falls"], undone["loose_ends"], party.tokens()) == ([4], [6], [4, 5])


def test_the_purse_history_gives_a_reason_for_each_change(party):
    party.play("challenge Riya Up --helper Bo --dice 3,3\nrest Bo\nedit Bo --tokens 3")
    history = party.json("pool Bo --purse")
    assert [(point["tokens"], point["change"]) for point in history] == [
        (2, 2),
        (1, -1),
        (5, 4),
        (3, -2),
    ]
    assert "adjusted by hand" in history[-1]["reason"]
    assert [(p["number"], p["dice"]) for p in party.json("pool Bo")] == [(4, 0)]
