"""The audit of sealed dice: each cheat is forged or listed, and nothing honest is forged."""

import shutil

import pytest

from ledger import Campaign, Roll
from tests.support.helpers import bodies, forging, unguarded
from tests.support.sealing import (
    ANCHOR,
    DEATH,
    ROLL,
    indexes,
    listed,
    on_machine,
    proofs,
    seal_with_the_known_secret,
    secret_file,
    sides_of,
    thrown,
)

CLIMB = "challenge Ana Climbed --skill rope"
THERE = "--ledger copy.db"


@pytest.fixture
def sealed(moth):
    """The seal is @3. A challenge throws one die, and is one event whatever that shows."""
    moth.play("init Test\njoin Ana --moment Born --skill rope --tokens 30")
    seal_with_the_known_secret(moth)
    return moth


@pytest.fixture
def thrice(sealed):
    """@4, @5 and @6 hold links 1, 2 and 3."""
    sealed.play(f"{CLIMB} --word pike\n" * 3)
    return sealed


def copied(moth):
    return shutil.copy(moth.path, moth.folder / "copy.db")


def damage(moth, *numbers):
    with unguarded(moth.path) as db:
        for number in numbers:
            db.execute("UPDATE events SET body = substr(body, 2) WHERE number = ?", [number])


def salvaged(moth, *more):
    said = moth("salvage sound.db", *more)
    shutil.copy(moth.folder / "sound.db", moth.path)
    return " ".join(said.split())


def with_proof(**changes):
    dice = thrown(2, "pike")
    return dice | {"proof": dice["proof"] | changes}


@pytest.mark.parametrize(
    ("dice", "fault"),
    [
        (thrown(2, "pike") | {"faces": [thrown(2, "pike")["faces"][0] % 6 + 1]}, "do not follow"),
        (with_proof(word=""), "do not follow"),
        (with_proof(link="ab" * 32), "does not lead"),
        (with_proof(link=thrown(2)["proof"]["link"].upper()), "does not lead"),
        (with_proof(link="no hex"), "does not lead"),
        (with_proof(index=7), "does not lead"),
        (thrown(0, "pike"), "no link 0"),
        (with_proof(index=-1), "no link -1"),
        (with_proof(index=10_001), "no link 10001"),
        (with_proof(index=2**62), "no link"),
        (with_proof(anchor="../secret"), "no hash"),
        (with_proof(anchor=thrown(1)["proof"]["link"], index=1), "not that of an earlier seal"),
        (thrown(2, "Pike!"), "word is not one"),
    ],
)
@pytest.mark.parametrize("ruling", ["note Rain", "undo 5 --yes", "correct 5 --dice 2 --yes"])
def test_dice_that_do_not_follow_from_a_seal_are_forged_even_if_they_no_longer_stand(
    thrice, dice, fault, ruling
):
    thrice(ruling)
    with forging(thrice.path) as events:
        events[4]["facts"]["dice"] = dice
    ((number, message),) = thrice.problems()
    assert (number, fault in message) == (5, True), message
    thrice.refused("receipt", code=3)


def test_forged_dice_in_a_correction_are_blamed_on_it(thrice):
    thrice("correct 5 --text Scaled")
    with forging(thrice.path) as events:
        dice = sides_of(events[6])["dice"]
        dice["faces"] = [dice["faces"][0] % 6 + 1]
    assert [number for number, _ in thrice.problems()] == [7]


def test_a_seal_that_comes_after_its_throw_does_not_cover_it(sealed):
    sealed(CLIMB)
    with forging(sealed.path) as events:
        events[2:] = [events[3] | {"command": 3}, events[2] | {"command": 4}]
    assert [number for number, _ in sealed.problems()] == [3]


@pytest.mark.parametrize("anchor", [ANCHOR, ANCHOR.upper(), "", "../secret"])
def test_a_seal_whose_anchor_is_repeated_or_no_hash_is_forged(sealed, anchor):
    sealed("seal")
    with forging(sealed.path) as events:
        events[3]["facts"]["anchor"] = anchor
    assert [number for number, _ in sealed.problems()] == [4]


@pytest.mark.parametrize(
    ("players", "gms"),
    [(thrown(1), thrown(3)), (thrown(2), thrown(1)), (thrown(1), thrown(2, "pike"))],
)
def test_a_death_whose_throws_are_not_a_pair_is_forged(sealed, players, gms):
    sealed.play(f"{ROLL} --dice 6\n{DEATH}")
    with forging(sealed.path) as events:
        events[5]["facts"] |= {"dice": players, "gm_dice": gms}
    ((number, message),) = sealed.problems()
    assert (number, "link after the player's" in message) == (6, True)


def test_a_copy_that_is_put_back_gets_new_links_and_the_audit_counts_those_thrown_away(sealed):
    copy = copied(sealed)
    for _ in range(3):
        shutil.copy(copy, sealed.path)
        sealed(CLIMB)
    assert listed(sealed) == [([1, 2], [])]
    assert "2 throws were made and are not in this ledger" in " ".join(sealed("audit").split())


def test_putting_the_count_back_too_gives_the_same_dice_again(sealed):
    copy, home = copied(sealed), secret_file().read_bytes()
    first = sealed.json(f"{CLIMB} --word pike")["dice"]
    shutil.copy(copy, sealed.path)
    secret_file().write_bytes(home)
    assert sealed.json(f"{CLIMB} --word pike")["dice"] == first
    assert indexes(sealed.path) == [1]


def test_a_new_seal_hides_a_discarded_throw_and_so_the_audit_counts_the_seals(sealed):
    copy = copied(sealed)
    sealed(CLIMB)
    shutil.copy(copy, sealed.path)
    sealed("seal")
    said = " ".join(sealed("audit").split())
    assert ("2 seals" in said, "just before a new seal cannot be seen" in said) == (True, True)


@pytest.mark.parametrize(
    ("dice", "missing", "irregular"),
    [
        (thrown(9), [2, 4, 5, 6, 7, 8], [(6, "out_of_turn")]),
        (thrown(1, "pike"), [2], [(4, "reused"), (5, "out_of_turn"), (5, "reused")]),
        ({"faces": [6], "source": "rolled"}, [2], [(5, "unsealed")]),
        ({"faces": [6], "source": "entered"}, [2], []),
    ],
)
def test_a_chosen_link_or_dice_without_one_are_listed(thrice, dice, missing, irregular):
    with forging(thrice.path) as events:
        events[4]["facts"]["dice"] = dice
    assert listed(thrice) == [(missing, irregular)]


def test_a_throw_under_an_old_seal_is_out_of_turn(sealed):
    sealed("seal")
    sealed(CLIMB)
    with forging(sealed.path) as events:
        events[4]["facts"]["dice"] = thrown(1)
    assert listed(sealed) == [([], [(5, "out_of_turn")]), ([], [])]


def test_a_restored_backup_lacks_the_throws_since(thrice):
    thrice("backup old.jsonl")
    thrice(CLIMB)
    thrice.path.unlink()
    thrice("restore old.jsonl")
    thrice(CLIMB)
    assert listed(thrice) == [([4], [])]


def test_a_side_session_on_this_machine_is_missing_until_it_is_merged(sealed):
    copied(sealed)
    sealed(f"{CLIMB} {THERE}")
    sealed(CLIMB)
    assert listed(sealed) == [([1], [])]
    sealed("merge copy.db --yes")
    sealed(CLIMB)
    assert listed(sealed) == [([], [(6, "merged")])]


def test_a_seal_that_a_merge_took_is_not_current(sealed, tmp_path):
    copied(sealed)
    with on_machine(tmp_path / "second"):
        sealed(f"seal {THERE}")
        sealed(f"{CLIMB} {THERE}")
    sealed(CLIMB)
    sealed("merge copy.db --yes")
    sealed(CLIMB)
    assert proofs(sealed.path)[-1] == thrown(2)["proof"]
    assert listed(sealed) == [([], []), ([], [(7, "merged")])]


def test_two_machines_with_one_synced_home_reuse_links_and_then_go_on_above_both(sealed, tmp_path):
    copied(sealed)
    with on_machine(shutil.copytree(secret_file().parent.parent, tmp_path / "synced")):
        sealed(f"challenge Ana Swung --skill rope {THERE}")
        sealed(f"challenge Ana Slid --skill rope {THERE}")
    sealed(CLIMB)
    sealed("merge copy.db --yes")
    sealed(CLIMB)
    assert indexes(sealed.path) == [1, 1, 2, 3]
    assert listed(sealed) == [([], [(4, "reused"), (6, "merged"), (6, "reused"), (7, "merged")])]


@pytest.mark.parametrize(("prefer", "index"), [("ours", 4), ("theirs", 5)])
def test_preferring_one_copys_reroll_keeps_its_proof(thrice, prefer, index):
    copied(thrice)
    thrice("correct 4 --reroll --yes")
    thrice(f"correct 4 --reroll --yes {THERE}")
    thrice(f"merge copy.db --prefer {prefer} --yes")
    assert indexes(thrice.path) == [1, 2, 3, 4, 5, index]
    assert listed(thrice) == [([], [(9, "merged")])]
    thrice(f"merge campaign.db --yes {THERE}")
    assert listed(thrice, *THERE.split()) == [([], [(9, "merged")])]


def test_a_copy_with_forged_dice_is_not_merged(sealed):
    copy = copied(sealed)
    sealed(f"{CLIMB} {THERE}")
    with forging(copy) as events:
        events[3]["facts"]["dice"]["proof"]["index"] = 2
    assert sealed.run("merge copy.db --yes").code != 0
    assert len(bodies(sealed.path)) == 3


@pytest.mark.parametrize("number", [3, 5])
def test_a_repair_brings_back_a_seal_or_a_proof(thrice, number):
    thrice("backup old.jsonl")
    damage(thrice, number)
    thrice("repair old.jsonl")
    thrice(CLIMB)
    assert (indexes(thrice.path), listed(thrice)) == ([1, 2, 3, 4], [([], [])])


def test_damage_to_a_seal_is_not_called_forged_dice(thrice):
    damage(thrice, 3)
    assert [number for number, _ in thrice.problems()] == [3]


@pytest.mark.parametrize(("flags", "missing"), [([], [2, 3]), (["--keep-later"], [2])])
def test_throws_that_a_salvage_lost_are_missing(thrice, flags, missing):
    damage(thrice, 5)
    assert "moth seal" in salvaged(thrice, *flags)
    thrice(CLIMB)
    assert listed(thrice) == [(missing, [])]


def test_throws_whose_seal_a_salvage_lost_are_unproven(thrice):
    damage(thrice, 3)
    assert "moth seal" in salvaged(thrice, "--keep-later")
    thrice("seal")
    thrice(CLIMB)
    assert listed(thrice) == [([], [(n, "unproven") for n in (4, 5, 6)]), ([], [])]
    lost, _ = thrice.json("audit")["seals"]
    assert (lost["number"], lost["lost"]) == (3, True)


def test_a_correction_that_outlives_its_throw_is_not_out_of_turn(thrice):
    thrice("correct 4 --text Scaled")
    damage(thrice, 4)
    salvaged(thrice, "--keep-later")
    assert listed(thrice) == [([], [])]


def test_a_correction_that_outlives_its_death_need_not_hold_a_pair(sealed):
    sealed.play(f"{ROLL} --dice 6\n{DEATH}")
    sealed(f"correct 6 --reroll --gm-dice {thrown(2)['faces'][0]} --yes")
    assert indexes(sealed.path) == [1, 2, 3, 2]
    damage(sealed, 6)
    salvaged(sealed, "--keep-later")
    assert listed(sealed) == [([1], [])]


def test_a_seal_cannot_come_back_after_its_throws_by_a_merge_across_its_gap(thrice):
    copied(thrice)
    damage(thrice, 3)
    salvaged(thrice, "--keep-later")
    assert "salvaged across a gap" in thrice.refused("merge copy.db --yes")


def test_dice_that_a_program_passes_on_do_not_bring_their_proof(sealed):
    with Campaign.open(sealed.path) as campaign:
        dice = campaign.execute(Roll(2, "Leapt", 4)).entries[0].event.dice
        assert campaign.execute(Roll(2, "Again", 4, dice=dice)).entries[0].event.dice.proof is None
    assert [each["why"] for each in sealed.json("audit")["seals"][0]["irregular"]] == ["unsealed"]


def test_a_repeated_seal_gives_its_receipt_again(ana):
    assert ana.json("seal --request once")["receipt"] == ana.json("seal --request once")["receipt"]


def test_throws_after_a_seal_that_was_only_merged_are_listed_as_unsealed(ana):
    copied(ana)
    ana("seal --ledger copy.db")
    ana("note Here")
    assert "Seal the dice again" in ana("merge copy.db --yes")
    number = ana.json("roll Ana Leapt --target 4")["number"]
    (seal,) = ana.json("audit")["seals"]
    assert (seal["merged"], seal["irregular"]) == (True, [{"number": number, "why": "unsealed"}])
    assert "are not sealed" in ana("audit")


def test_a_missing_throw_is_placed_and_reaches_the_recap(sealed):
    copy = copied(sealed)
    sealed("roll @2 Unseen --target 4")
    shutil.copy(copy, sealed.path)
    number = sealed.json("roll @2 Seen --target 4")["number"]
    assert f"not in this ledger, just before @{number}." in sealed("audit")
    assert "1 missing" in sealed("recap")
    assert "sealed already" in sealed("seal")


def test_dice_typed_after_the_only_seal_was_lost_are_counted(thrice):
    thrice("roll @2 Typed --target 4 --dice 5")
    damage(thrice, thrice.json("log --type seal")[0]["number"])
    thrice("salvage saved.db --keep-later")
    (lost,) = thrice.json("audit --ledger saved.db")["seals"]
    assert (lost["lost"], lost["entered"]) == (True, 1)
