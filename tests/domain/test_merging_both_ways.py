"""Copies that merge each other end alike, or say how they differ. Inés dies of @11, at @13."""

import shutil

import pytest

from ledger import Merge
from tests.support.copies.copy import first_copy
from tests.support.helpers import bodies, forging

SIDE = "--ledger side.db"


@pytest.fixture
def two(ferry):
    shutil.copy(ferry.path, "side.db")
    return ferry


@pytest.fixture
def notes(ana):
    """The notes A to E, from @3 to @7, in both copies."""
    ana.play("\n".join(f"note {letter}" for letter in "ABCDE"))
    shutil.copy(ana.path, "side.db")
    return ana


def receipt(moth, ledger=""):
    return moth(f"receipt {ledger}").strip()


def order(moth, ledger=""):
    moth(f"export story.csv {ledger}")
    rows = (moth.folder / "story.csv").read_text(encoding="utf-8-sig").splitlines()
    return "".join(cell for row in rows[1:] for cell in row.split(",") if cell in tuple("ABCDEL"))


def test_the_receipt_of_a_twin_ruling_matches_once_both_copies_have_merged(notes):
    notes("undo 3")
    notes(f"undo 3 --by Sam {SIDE}")
    first = receipt(notes)
    notes("merge side.db --yes")
    assert notes.json(f"compare campaign.db {SIDE}")["lacks_originals"]
    assert "so that its receipts match here" in notes(f"merge campaign.db {SIDE}")
    assert notes.json(f"audit {SIDE} --receipt", first)["receipts"][0]["verdict"] == "merged"
    assert notes.json("merge side.db")["events"] == []
    assert notes.json(f"merge campaign.db {SIDE}")["events"] == []


def test_a_receipt_from_their_own_merge_is_answered_with_advice_to_share_one_file(notes):
    notes("note Ours")
    notes(f"note Theirs {SIDE}")
    notes("merge side.db --yes")
    notes(f"merge campaign.db --yes {SIDE}")
    failed = notes.run("audit --receipt", receipt(notes, SIDE))
    assert "merging again will not help" in " ".join((failed.out + failed.err).split())
    assert "send this file" in notes("merge side.db")


def test_a_bare_undo_passes_over_a_merge_that_took_nothing(notes):
    notes("undo 3")
    notes(f"undo 3 --by Sam {SIDE}")
    notes("merge side.db")
    notes("undo")
    assert notes.down() == [3, 7]


@pytest.mark.parametrize(("prefer", "dice"), [("ours", 2), ("theirs", 0)])
def test_one_rebirth_kept_in_two_ways_is_a_conflict(ana, prefer, dice):
    ana("roll Ana Leapt --target 4 --dice 1")
    ana("die Ana Fell --dice 1 --gm-dice 6 --add-to bell")
    shutil.copy(ana.path, "side.db")
    ana("undo 3 --keep-rebirth --yes")
    for line in ("correct 5 --dice 6 --gm-dice 1", "correct 6 --lose-from bell"):
        ana(f"{line} --yes {SIDE}")
    ana(f"undo 5 --keep-rebirth --yes {SIDE}")
    assert "@5 would end differently in each copy" in ana.refused("merge side.db --yes")
    ana(f"merge side.db --yes --prefer {prefer}")
    ana(f"merge campaign.db --yes {SIDE}")
    assert ana.sheet("Ana") == ana.sheet("Ana", *SIDE.split())
    assert ana.sheet("Ana")["dice"] == dice


@pytest.mark.parametrize(
    ("ours", "theirs", "prefer", "story"),
    [
        ("move 3 --after 5", "move 5 --after 7", "ours", "BCADE"),
        ("move 3 --after 5", "move 5 --after 7", "theirs", "ABDEC"),
        ("move 3 --after 7", "move 4 --after 7", "ours", "BCDEA"),
        ("move 3 --after 6", "note L --after 3", "ours", "BCDALE"),
        ("move 3 --after 6", "note L --after 3", "theirs", "ALBCDE"),
    ],
)
def test_places_that_depend_on_each_other_are_a_conflict(notes, ours, theirs, prefer, story):
    notes(f"{ours} --yes")
    notes(f"{theirs} --yes {SIDE}")
    assert "would end differently" in notes.refused("merge side.db --yes")
    notes(f"merge side.db --yes --prefer {prefer}")
    notes(f"merge campaign.db --yes {SIDE}")
    assert order(notes) == order(notes, SIDE) == story


def test_moves_that_do_not_meet_are_no_conflict(notes):
    notes("move 3 --after 4")
    notes(f"move 6 --after 7 {SIDE}")
    notes("merge side.db --yes")
    notes(f"merge campaign.db --yes {SIDE}")
    assert order(notes) == order(notes, SIDE) == "BACED"


def test_both_copies_pick_the_same_of_two_narrations_and_say_so(ana):
    ana("roll Ana Leapt --target 4 --dice 6")
    shutil.copy(ana.path, "side.db")
    ana("narrate 3 Badly")
    ana(f"narrate 3 Well {SIDE}")
    shutil.copy(ana.path, "sent.db")
    for said in (ana("merge side.db --yes"), ana(f"merge sent.db --yes {SIDE}")):
        assert "Both copies narrated @3" in said
    assert ana("log --type roll").count("Well") == ana(f"log --type roll {SIDE}").count("Well") == 1
    assert "came with a merge" in ana.refused("undo")


def test_where_both_played_merge_and_compare_say_whose_sheets_differ(party):
    shutil.copy(party.path, "side.db")
    party("challenge Bo Swam --dice 3,3")
    party(f"rest Bo {SIDE}")
    said = party("merge side.db --yes")
    assert "If the other copy merges this one" in said
    assert party.json(f"merge campaign.db --yes {SIDE}")["differing_sheets"] == ["Bo"]
    assert (party.sheet("Bo")["tokens"], party.sheet("Bo", *SIDE.split())["tokens"]) == (5, 3)
    for text in (said, party("compare side.db")):
        assert "a different sheet for Bo" in text
        assert "file to everyone" in text


def test_a_merge_that_cannot_be_returned_says_so_and_the_other_copy_is_told_to_take_the_file(ana):
    shutil.copy(ana.path, "side.db")
    ana("roll Ana Leapt --target 4 --dice 6")
    ana(f"die Ana Slept --story --dice 1 --gm-dice none {SIDE}")
    assert ana.json("merge side.db --yes")["cannot_merge_back"]
    assert "use that file in place of this one" in ana.refused(f"merge campaign.db --yes {SIDE}")


def test_a_dispute_that_stays_open_in_one_copy_only_is_pointed_out(notes):
    notes("dispute 3 --reason Wrong")
    notes(f"correct 3 --text Mended {SIDE}")
    assert notes.json("merge side.db --yes")["differing_disputes"] == [3]
    notes(f"merge campaign.db --yes {SIDE}")
    assert "The dispute about @3 is open in one copy only" in notes("compare side.db")


@pytest.mark.parametrize(
    "holder",
    [
        lambda roll, correction: roll,
        lambda roll, correction: roll["facts"],
        lambda roll, correction: roll["facts"]["dice"],
        lambda roll, correction: correction["facts"]["play"]["facts"],
    ],
)
def test_an_event_with_a_fact_that_we_do_not_know_is_not_taken(notes, holder):
    notes("note Ours")
    notes(f"roll Ana Leapt --target 4 --dice 4 {SIDE}")
    notes(f"correct 8 --text Jumped {SIDE}")
    originals = bodies("side.db")
    with forging("side.db") as events:
        holder(*events[7:])["weather"] = "rain"
    assert bodies("side.db")[:7] == originals[:7]
    error = notes.refused("merge side.db --yes")
    assert '"weather"' in error
    assert "Upgrade Deathshead" in error


def test_the_moment_of_a_contested_roll_goes_with_it_and_nobody_is_blamed_for_our_dice(ana):
    ana("roll Ana Picked --target 5 --dice 3")
    shutil.copy(ana.path, "side.db")
    ana("correct 3 --dice 6")
    ana(f"correct 3 --text Vaulted --by Ben {SIDE}")
    ana("merge side.db --prefer ours --yes")
    assert [moment["text"] for moment in ana.sheet("Ana")["moments"]] == ["Picked"]
    texts = " ".join(row["text"] for row in ana.json("log"))
    assert 'roll "Picked") in another copy. Against the version here: ' in texts
    assert "To that end, gm's merge corrected @3" in texts


def test_a_wording_that_someone_goes_back_to_is_as_new_as_that(tmp_path):
    ours = first_copy(tmp_path)
    for line in ("join Ana --moment Born", "roll Ana Ran --target 4 --dice 6", "narrate 3 First"):
        ours.run(line)
    theirs = ours.forked("b.db")
    for copy, text in ((ours, "Typo"), (theirs, "Other"), (theirs, "First")):
        copy.run(f"narrate 3 {text}")
    merged = ours.campaign.execute(Merge(theirs.path), confirmed=True).history
    assert merged.current(merged.entry(3)).event.result == "First"
    for copy in (ours, theirs):
        copy.campaign.close()


def test_a_correction_of_play_that_has_fallen_here_is_pointed_out(two):
    two("undo 11 --keep-rebirth --yes")
    two(f"correct 13 --text Drowned {SIDE}")
    assert "corrects @13, which does not stand here" in two("merge side.db --yes")
