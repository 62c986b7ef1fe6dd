from fractions import Fraction

import pytest
from icepool import Die, d6

from ledger.play.moments.odds import death_odds, roll_odds
from ledger.play.tokens.odds import challenge_odds


def highest(dice):
    return d6.highest(dice) if dice else Die([0])


@pytest.mark.parametrize("pool", range(13))
def test_the_closed_formulas_agree_with_icepool(pool):
    mine = highest(pool)
    for target in range(1, 7):
        sides = [mine.probability(sign, target) for sign in (">", "==", "<")]
        assert list(roll_odds(pool, target).values()) == sides
    for moments in range(13):
        margin = mine - highest(moments)
        sides = [margin.probability(sign, 0) for sign in ("<", "==", ">")]
        assert list(death_odds(pool, moments).values()) == sides
    paid = challenge_odds(pool)
    assert (paid["mishap"], paid["opportunity"]) == (mine.probability(6), mine.probability("<=", 2))
    assert sum(paid.values()) == 1


@pytest.mark.parametrize(
    ("case", "odds"),
    [
        ("roll --pool 2 --target 5", {"miss": "4/9", "mixed": "1/4", "success": "11/36"}),
        ("roll --pool 3 --target 6", {"miss": "125/216", "mixed": "91/216", "success": "0"}),
        (
            "death --pool 2 --moments 3",
            {"gain": "3667/7776", "tie": "107/432", "lose": "2183/7776"},
        ),
        ("challenge --tokens 3", {"clean": "13/24", "mishap": "91/216", "opportunity": "1/27"}),
    ],
)
def test_one_case_is_exact_and_needs_no_ledger(moth, case, odds):
    assert moth.json(f"odds {case}") == odds


def test_without_flags_there_is_a_table(moth):
    assert len(moth.json("odds roll")) == 21
    assert "42.1% (91/216)" in moth("odds challenge")


@pytest.mark.parametrize(
    ("moments", "mean", "deviation"),
    [(0, 0, 0), (1, 1.4481, 1.018), (3, 3.4168, 1.538), (10, 10.4401, 2.154), (20, 20.4877, 2.314)],
)
def test_dice_settle_near_the_length_of_a_life(moth, moments, mean, deviation):
    settled = moth.json(f"odds pool --moments {moments}")
    assert (round(settled["mean"], 4), round(settled["deviation"], 3)) == (mean, deviation)
    assert sum(settled["distribution"]) == pytest.approx(1)


def test_the_longest_lives_do_not_overflow(moth):
    assert moth.json("odds pool --moments 1000")["mean"] == pytest.approx(1000.5, abs=0.01)


def test_a_characters_odds_use_the_sheet_and_the_house_rules(ferry):
    assert Fraction(ferry.json("odds death ines")["gain"]) == Fraction(125, 216)
    assert ferry.json("odds roll ines --using rope --target 4")["miss"] == "1"
    ferry.play("rule empty-pool one-die\nrule targets 2-3\nrule keep-last-die yes")
    assert [row["miss"] for row in ferry.json("odds roll ines --using rope")] == ["1/6", "1/3"]
    assert ferry.json("odds pool ines")["distribution"][0] == 0


@pytest.mark.parametrize(
    "line",
    [
        "odds roll --pool -1",
        "odds roll --pool 99999999999999999999",
        "odds roll --target 7",
        "odds challenge --tokens 0",
        "odds challenge --target 4",
        "odds pool",
        "odds pool --moments 1001",
        "odds fumble",
        "simulate --rolls 0",
        "simulate --rolls 1000000 --runs 1000",
        "simulate --lethality nan",
        "simulate --draw 2",
        "simulate --targets 6-4",
        "simulate tokens --tokens -1",
        "simulate tokens --party 9999",
        "simulate campaign",
    ],
)
def test_absurd_arguments_are_refused(moth, line):
    assert any(step in moth.refused(line) for step in ("Give", "Choose", "It takes"))
