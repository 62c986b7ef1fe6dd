"""A repair takes what it needs from a copy, and never our own play."""

import shutil

import pytest

from tests.support.helpers import bodies, to_paste, unguarded

ROT = "UPDATE events SET body = body || ' ' WHERE number = {}"
WIPE = "UPDATE events SET body = '', hash = '' WHERE number = {}"
DELETE = "DELETE FROM events WHERE number = {}"


def change(path, statement):
    with unguarded(path) as db:
        db.execute(statement)


@pytest.fixture
def parted(ana):
    """Both copies have @1 to @4. Ours has gone on to @7, and side.db to @9."""
    ana.play("note A\nnote B")
    ana.shared = ana("receipt").strip()
    shutil.copy(ana.path, "side.db")
    ana.theirs = {}
    for number in range(5, 10):
        ana(f"note Theirs{number} --ledger side.db")
        ana.theirs[number] = ana("receipt --ledger side.db").strip()
    ana.play("note Ours5\nnote Ours6\nnote Ours7")
    ana.ours = ana("receipt").strip()
    return ana


@pytest.mark.parametrize("theirs", [5, 7, 9])
@pytest.mark.parametrize("with_ours", [True, False])
def test_a_receipt_from_a_copy_that_played_on_is_refused(parted, theirs, with_ours):
    events = bodies(parted.path)
    change(parted.path, ROT.format(3))
    files = set(parted.folder.iterdir())
    pasted = f"{parted.ours if with_ours else parted.shared} {parted.theirs[theirs]}"
    said = parted.refused("repair side.db --receipt", pasted)
    assert (parted.theirs[theirs] in said, parted.ours in said) == (True, False)
    assert set(parted.folder.iterdir()) == files
    assert parted.json("repair side.db --receipt", parted.ours)["mended"] == [3]
    assert bodies(parted.path) == events


@pytest.mark.parametrize("harm", [ROT, WIPE, DELETE], ids=["rot", "wipe", "delete"])
@pytest.mark.parametrize("number", [5, 6, 7])
def test_their_receipt_never_buys_our_other_events_with_a_damaged_one(parted, harm, number):
    change(parted.path, harm.format(number))
    parted.refused("repair side.db --receipt", parted.theirs[9])


def test_a_sound_ledger_is_not_replaced_by_a_copy_that_has_a_receipt(parted):
    parted.refused("repair side.db --receipt", parted.theirs[9])


def test_receipts_that_disagree_mend_nothing_even_where_all_our_own_play_is_lost(parted):
    change(parted.path, "DELETE FROM events WHERE number > 4")
    said = parted.refused("repair side.db --receipt", f"{parted.ours} {parted.theirs[9]}")
    assert parted.ours in said


def test_an_end_that_was_cut_off_comes_back_as_far_as_a_receipt_vouches(parted):
    shutil.copy("side.db", parted.path)
    change(parted.path, "DELETE FROM events WHERE number > 5")
    assert parted.json("repair side.db --receipt", parted.theirs[8])["mended"] == [6, 7, 8]
    assert bodies(parted.path) == bodies("side.db")[:8]


def test_the_receipts_of_a_copy_that_was_merged_agree_with_ours(parted):
    parted("merge side.db --yes")
    events = bodies(parted.path)
    change(parted.path, ROT.format(3))
    pasted = " ".join([parted.ours, *parted.theirs.values()])
    assert parted.json("repair side.db --receipt", pasted)["mended"] == [3]
    assert bodies(parted.path) == events


def test_a_receipt_that_neither_file_reaches_is_pointed_out(parted):
    parted("backup old.jsonl")
    change(parted.path, ROT.format(3))
    said = parted("repair old.jsonl --receipt", f"{parted.ours} {parted.theirs[9]}")
    assert "Mended @3" in said
    assert (parted.theirs[9] in said, parted.ours in said) == (True, False)


def test_an_edit_that_was_given_a_fitting_hash_is_mended_by_the_next_hash(parted):
    shutil.copy(parted.path, "good.db")
    with unguarded(parted.path) as db:
        db.execute("ATTACH 'side.db' AS side")
        theirs = "SELECT body, hash FROM side.events WHERE number = 5"
        db.execute(f"UPDATE main.events SET (body, hash) = ({theirs}) WHERE number = 5")
        db.execute("DETACH side")
    change(parted.path, WIPE.format(7))
    assert parted.json("repair good.db --receipt", parted.ours)["mended"] == [5, 7]


@pytest.mark.parametrize(
    "harm",
    ["hash = 'g' || substr(hash, 2)", "hash = ''", "body = substr(body, 2)", "body = ''"],
)
def test_half_of_our_only_own_event_is_enough_to_keep_their_play_out(parted, harm):
    change(parted.path, "DELETE FROM events WHERE number > 5")
    change(parted.path, f"UPDATE events SET {harm} WHERE number = 5")
    assert "other play" in parted.refused("repair side.db --receipt", parted.theirs[8])


def test_a_wrong_hash_on_an_event_that_both_hold_is_no_other_play(parted):
    shutil.copy("side.db", parted.path)
    change(parted.path, "DELETE FROM events WHERE number > 5")
    change(parted.path, f"UPDATE events SET hash = '{'0' * 64}' WHERE number = 5")
    assert parted.json("repair side.db --receipt", parted.theirs[6])["mended"] == [5, 6]


def test_rows_that_rest_on_one_receipt_are_refused_while_another_is_out_of_reach(parted):
    for number in (8, 9, 10):
        parted(f"note Ours{number}")
    ours = parted("receipt").strip()
    change(parted.path, "DELETE FROM events WHERE number > 4")
    damaged = parted.path.read_bytes()
    said = parted.refused("repair side.db --receipt", f"{ours} {parted.theirs[9]}")
    assert (ours in said, parted.theirs[9] in said) == (True, True)
    assert parted.path.read_bytes() == damaged


def test_an_older_backup_mends_a_cut_end_with_just_the_receipt_that_it_reaches(parted):
    parted("backup old.jsonl")
    parted("note Ours8")
    newer = parted("receipt").strip()
    change(parted.path, "DELETE FROM events WHERE number > 4")
    said = parted.refused("repair old.jsonl --receipt", f"{parted.ours} {newer}")
    (line,) = to_paste(said)
    assert parted.json(line)["mended"] == [5, 6, 7]
