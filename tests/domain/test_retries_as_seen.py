"""A retry tells what its own table saw, and counts only the dice that were thrown."""

import shutil

import pytest

from tests.support.sealing import seal_with_the_known_secret, thrown

THERE = "--ledger copy.db"


@pytest.fixture
def copied(moth):
    """Both copies hold the challenge @3, which showed a 1."""
    moth.play("init Test\njoin Ana --tokens 30 --skill rope")
    moth("challenge Ana Climbed --skill rope --dice 1")
    shutil.copy(moth.path, moth.folder / "copy.db")
    return moth


def shown_before(moth, flags=""):
    retries = moth.json(f"audit {flags}")["retries"]
    assert moth.json(f"show 3 {flags}")["retries"] == retries
    return [each["text"].split("(")[1].split(")")[0] for each in retries]


@pytest.mark.parametrize("prefer", ["ours", "theirs"])
def test_each_copy_rolled_again_what_it_had_itself_seen(copied, prefer):
    copied("correct 3 --reroll --yes")
    copied(f"correct 3 --text Scaled --yes {THERE}")
    copied(f"correct 3 --reroll --yes {THERE}")
    copied(f"merge copy.db --prefer {prefer} --yes")
    copied(f"merge campaign.db --yes {THERE}")
    assert shown_before(copied) == shown_before(copied, THERE) == ["entered 1", "entered 1"]


def test_the_other_copy_had_seen_a_correction_that_it_took_from_here(copied):
    copied(f"note Rain {THERE}")
    copied("correct 3 --dice 2 --yes")
    copied(f"merge campaign.db --yes {THERE}")
    copied("correct 3 --dice 3 --yes")
    copied(f"correct 3 --reroll --yes {THERE}")
    copied("merge copy.db --prefer ours --yes")
    assert shown_before(copied) == ["entered 2"]


def test_the_other_copy_undid_what_it_had_itself_seen(copied):
    copied("correct 3 --dice 2 --yes")
    copied(f"undo 3 --yes {THERE}")
    copied(f"challenge Ana Climbed --skill rope --dice 6 {THERE}")
    copied("merge copy.db --prefer theirs --yes")
    assert shown_before(copied) == ["entered 1"]


def test_sealed_dice_that_a_reroll_brings_back_are_not_counted_as_thrown(moth):
    moth.play("init Test\njoin Wren --moment Fire")
    seal_with_the_known_secret(moth)
    moth.play("roll Wren Leapt --target 4 --dice 1\ndie Wren Fell")
    (gms,) = thrown(2)["faces"]
    moth(f"correct 6 --gm-dice {gms % 6 + 1} --yes")
    moth(f"correct 6 --reroll --gm-dice {gms} --yes")
    assert moth.json("audit")["dice"]["rerolled"] == 1
    moth("correct 6 --reroll --yes")
    assert moth.json("audit")["dice"]["rerolled"] == 3


def test_nor_are_dice_from_before_the_seal(moth):
    moth.play("init Test\njoin Wren --moment Fire\nroll Wren Leapt --target 4 --dice 1")
    (gms,) = moth.json("die Wren Fell")["gm_dice"]
    moth("seal")
    moth(f"correct 5 --reroll --gm-dice {gms} --yes")
    assert moth.json("audit")["dice"]["rerolled"] == 1
