"""What the GM and the table are told of sealed dice."""

import shutil

import pytest

from tests.support.sealing import on_machine

CLIMB = "challenge Ana Climbed --skill rope"
THERE = "--ledger copy.db"


@pytest.fixture
def unsealed(moth):
    moth.play("init Test\njoin Ana --skill rope --tokens 30")
    return moth


@pytest.fixture
def sealed(unsealed):
    """The seal is @3, and copy.db holds it too."""
    unsealed("seal")
    copy(unsealed)
    return unsealed


def copy(moth):
    shutil.copy(moth.path, moth.folder / "copy.db")


def put_back(moth):
    shutil.copy(moth.folder / "copy.db", moth.path)


def flat(text):
    return " ".join(text.split())


def test_a_seal_tells_how_to_give_a_word_and_what_players_must_check(unsealed):
    said = flat(unsealed("seal"))
    assert "--word" in said
    assert "check that the word shown with their throw is the one that they gave" in said


def test_a_request_that_stored_something_else_promises_no_seal(unsealed):
    unsealed("note Rain --request 1")
    said = flat(unsealed("seal --request 1"))
    assert "already stored as @3" in said
    assert "the dice are not sealed" in said
    assert ("From now on" in said, "moth:" in said) == (False, False)
    assert "receipt" not in unsealed.json("seal --request 1")
    unsealed("seal")
    assert "no new seal" in flat(unsealed("seal --request 1"))


def test_nor_does_a_request_whose_seal_came_by_a_merge(unsealed):
    copy(unsealed)
    unsealed(f"seal --request 1 {THERE}")
    unsealed("note Rain")
    unsealed("merge copy.db --yes")
    assert "the dice are not sealed" in flat(unsealed("seal --request 1"))


def test_a_handover_is_called_normal_at_the_merge_the_refusal_and_the_new_seal(sealed, tmp_path):
    with on_machine(tmp_path / "second"):
        sealed(f"seal {THERE}")
    merged = flat(sealed("merge copy.db --yes"))
    assert "The other copy's seal, @4, now holds here" in merged
    refused, again = flat(sealed.refused(CLIMB)), flat(sealed("seal"))
    assert "another machine" in refused
    assert all("normal at a handover" in each for each in (merged, refused, again))


def test_a_gm_whose_own_seal_was_merged_is_told_why_it_does_not_hold(sealed, tmp_path):
    with on_machine(tmp_path / "second"):
        sealed(f"seal {THERE}")
    sealed("note Rain")
    assert "The dice stay under @3" in flat(sealed("merge copy.db --yes"))
    with on_machine(tmp_path / "second"):
        assert "@6 came by a merge" in flat(sealed.refused(CLIMB))


def test_dice_typed_in_place_of_a_discarded_throw_are_counted_in_the_recap(sealed):
    sealed(CLIMB)
    put_back(sealed)
    sealed(f"{CLIMB} --dice 6")
    assert "1 more was typed." in sealed("recap")
    assert "shows as missing only once the next sealed throw is made" in flat(sealed("audit"))


def test_missing_throws_are_told_at_the_roll_atop_the_audit_and_in_the_recap(sealed):
    assert [sealed.json(CLIMB)["notices"] for _ in range(2)] == [[], []]
    put_back(sealed)
    missing = "2 sealed throws were made and are not in this ledger"
    assert missing in flat(sealed(CLIMB))
    assert sealed.json(CLIMB)["notices"] == []
    audit = sealed("audit --strict")
    assert audit.splitlines()[1].startswith(f"  MISSING: {missing}")
    assert "Retries: none, not counting 2 missing throws" in audit
    assert f"{missing}. Either dice were thrown away, or" in flat(sealed("recap"))


def test_a_reroll_that_opens_a_gap_says_so_and_a_rewording_does_not(sealed):
    sealed(CLIMB)
    copy(sealed)
    sealed(CLIMB)
    put_back(sealed)
    assert "1 sealed throw was made and is not" in flat(sealed("correct 4 --reroll --yes"))
    assert sealed.json("correct 4 --text Scaled --yes")["notices"] == []


def test_a_merged_throw_is_counted_by_its_cause(sealed):
    sealed(f"{CLIMB} {THERE}")
    sealed("note Rain")
    assert sealed.json("merge copy.db --yes")["notices"] == []
    for said in (sealed("audit"), sealed("recap")):
        assert "1 throw, none with a word, none missing, 1 from another copy." in flat(said)
