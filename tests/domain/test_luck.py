import random
from collections import Counter

import pytest

from ledger.model.dice import Dice, DiceSource
from ledger.play.moments.events import FateTempted
from projections.chance.luck import RATE, judge, tally
from projections.chance.statistics import count_p_value, faces_p_value
from projections.chance.throws import Thrown
from tests.support.helpers import SOAK


def verdicts(chance, characters, dice, weights=None):
    """Of a table at which only the first character's die may be loaded."""
    throws = []
    for character in range(1, characters + 1):
        left = dice
        while left:
            pool = min(chance.randint(1, 3), left)
            faces = chance.choices(range(1, 7), weights if character == 1 else None, k=pool)
            thrown = Dice(tuple(faces), chance.choice([DiceSource.ROLLED, DiceSource.ENTERED]))
            play = FateTempted(character, "Leapt", chance.randint(4, 6), thrown)
            throws.append(Thrown(character, "", 1, thrown, "standing", play))
            left -= pool
    whole, parts = tally(throws, lambda throw: throw.character)
    return [luck.verdict for luck in judge([*parts.items(), ("all", whole)])]


@pytest.mark.parametrize(("characters", "dice", "tables"), [(4, 35, 1500), (5, 120, 500)])
@pytest.mark.long
def test_a_fair_table_is_called_unusual_no_more_often_than_stated(characters, dice, tables):
    chance = random.Random(1)
    tables //= 1 if SOAK else 5
    accused = sum("unusual" in verdicts(chance, characters, dice) for _ in range(tables))
    assert accused <= RATE * tables


@pytest.mark.long
def test_a_die_that_shows_six_a_third_of_the_time_is_caught_within_300_throws():
    chance = random.Random(1)
    caught = Counter(verdicts(chance, 4, 300, [2, 2, 2, 2, 2, 5])[0] for _ in range(100))
    assert caught["unusual"] >= 98


# Recorded from SciPy 1.17.1, as `stats.chisquare(counts).pvalue`.
@pytest.mark.parametrize(
    ("counts", "recorded"),
    [
        ([5] * 6, 1.0),
        ([3, 9, 4, 6, 2, 8], 0.19421116871425712),
        ([40, 41, 39, 38, 42, 100], 1.1051140857841959e-11),
    ],
)
def test_the_p_value_of_faces_is_scipys(counts, recorded):
    assert faces_p_value(counts) == pytest.approx(recorded, rel=1e-9, abs=0)


# Recorded from SciPy 1.17.1, as twice the smaller tail of the exact distribution:
#     chances = [chance for chance, tries in attempts.items() for _ in range(tries)]
#     shares = stats.poisson_binom(chances).pmf(range(len(chances) + 1))
#     min(1, 2 * min(shares[: observed + 1].sum(), shares[observed:].sum()))
@pytest.mark.parametrize(
    ("attempts", "observed", "recorded", "tolerance"),
    [
        ({0.5: 20, 4 / 9: 15, 1.0: 2}, 20, 0.7761593150525026, 1e-9),
        ({0.5: 20, 5 / 6: 40}, 25, 2.263217987045009e-07, 1e-9),
        ({1 / 6: 300, 0.0: 5}, 80, 1.7083047915952133e-05, 1e-9),
        ({0.5: 1500, 5 / 6: 500}, 1120, 0.02873396658679977, 0.01),
    ],
)
def test_the_p_value_of_outcomes_is_scipys(attempts, observed, recorded, tolerance):
    assert count_p_value(observed, attempts) == pytest.approx(recorded, rel=tolerance, abs=0)


def test_a_few_dice_are_too_few_and_the_gms_are_not_the_characters(ferry):
    luck = ferry.json("luck ines")
    assert (luck["dice"], luck["faces"], luck["verdict"]) == (10, [1, 2, 2, 1, 1, 3], "too few")
    assert ferry.json("luck --player priya")["faces"] == luck["faces"]
    assert ferry.json("luck")["dice"] == 45
    assert [part["dice"] for part in ferry.json("luck --per session")["each"]] == [10, 19, 16]
    assert ferry.json("luck --session 1")["dice"] == 10


def test_undoing_bad_luck_does_not_hide_it(ana):
    ana.play("roll Ana Leapt --target 4 --dice 1\nundo\n" * 40)
    luck = ana.json("luck Ana")
    assert (luck["verdict"], luck["undone"][0], luck["outcomes"]["miss"]["observed"]) == (
        "unusual",
        40,
        40,
    )
    assert "showed 1 40 times" in luck["summary"]


def test_rerolled_dice_count_once_each_and_a_slip_of_the_pen_does_not(ana):
    ana.play("roll Ana Leapt --target 4 --dice 1\ncorrect 3 --dice 2\ncorrect 3 --text Ran")
    assert ana.json("luck Ana")["faces"] == [0, 1, 0, 0, 0, 0]
    ana.play("correct 3 --reroll --yes\ncorrect 3 --reroll --yes")
    luck = ana.json("luck Ana")
    assert (luck["dice"], sum(luck["rerolled"]), sum(luck["rolled"])) == (3, 2, 2)


def test_highest_only_dice_count_for_outcomes_but_not_for_faces(ana):
    ana.play("join Bo --defining Old=2\nroll Bo Leapt --target 5 --highest 6")
    luck = ana.json("luck Bo")
    assert (luck["dice"], luck["highest_only"]) == (0, 1)
    assert luck["outcomes"]["success"] == {"observed": 1, "expected": pytest.approx(11 / 36)}
