import pytest

from tests.support.helpers import EXAMPLES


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


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [("1,6", "mishap"), ("5,5", "clean"), ("1,3", "clean"), ("2,2", "opportunity")],
)
def test_a_six_is_a_mishap_and_nothing_above_two_an_opportunity(party, dice, outcome):
    assert party.json(f"challenge Riya Climbed --dice {dice}")["outcome"] == outcome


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


def test_the_dead_and_the_penniless_cannot_help_and_the_dead_do_not_rest(party):
    party.play("die Riya Fell --story --dice 1\nchallenge Will Brewed --skill alch --dice 3")
    assert "Riya is dead" in party.refused("challenge Bo Up --helper Riya")
    assert "William has no token" in party.refused("challenge Bo Up --helper Will")
    assert "Riya is dead" in party.refused("rest Riya Bo")
    party("rest --all")
    assert party.tokens() == [4, 5, 5]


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
