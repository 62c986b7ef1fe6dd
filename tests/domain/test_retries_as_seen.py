"""A retry tells what its own table saw, and counts only the dice that were thrown."""

import shutil

import pytest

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
