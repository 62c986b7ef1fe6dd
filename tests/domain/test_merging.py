"""Comparing and merging two copies. In the sample, Inés misses at @11 and dies at @13."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from ledger import Campaign, Merge, Note, Refusal
from tests.support.helpers import bodies, to_paste, unguarded

SIDE = "--ledger side.db"


def forked(moth):
    shutil.copy(moth.path, "side.db")
    return moth


@pytest.fixture
def two(ferry):
    return forked(ferry)


@pytest.fixture
def apart(ana):
    """Ana (@2) and Bo (@3). Ours has @4 and @5, and theirs @4 to @6."""
    ana("join Bo --moment Born")
    forked(ana)("roll Ana Ours --target 4 --dice 6")
    ana(f"roll Bo Theirs --target 6 --by Sam --on 2026-09-03 {SIDE}")
    ana(f"note Rain {SIDE}")
    return ana


def receipt(moth, ledger="campaign.db"):
    return moth("receipt --ledger", ledger).strip()


def relations(moth):
    ours, theirs = moth.json("compare side.db"), moth.json(f"compare campaign.db {SIDE}")
    return ours["relation"], theirs["relation"], ours["shared"]


def test_a_ledger_that_is_simply_behind_takes_the_same_bytes_unasked(two):
    assert relations(two) == ("same", "same", 56)
    two(f"undo 11 --yes {SIDE}")
    assert relations(two) == ("behind", "ahead", 56)
    assert two.json("merge side.db")["taken"] == 1
    assert receipt(two) == receipt(two, "side.db")
    assert (two.json("merge side.db")["taken"], len(bodies(two.path))) == (0, 57)


def test_their_play_follows_ours_as_it_was_recorded(apart):
    other, original = (apart.folder / "side.db").read_bytes(), bodies("side.db")[3]
    assert relations(apart) == ("diverged", "diverged", 3)
    assert "--yes" in apart.refused("merge side.db")
    assert apart.json("merge side.db --yes")["taken"] == len(bodies("side.db")) - 3
    merged = bodies(apart.path)[6]
    assert merged == original | {"number": 7, "command": 7, "merged": merged["merged"]}
    assert merged["facts"]["dice"]["source"] == "rolled"
    assert "from side.db, its @4" in apart("log")
    assert (apart.folder / "side.db").read_bytes() == other
    assert relations(apart)[:2] == ("ahead", "behind")


def test_a_backup_merges_as_its_ledger_would_and_every_receipt_survives_a_restore(apart):
    receipts = receipt(apart), receipt(apart, "side.db")
    apart(f"backup side.jsonl {SIDE}")
    apart("merge side.jsonl --yes")
    apart("backup all.jsonl")
    apart("restore all.jsonl --ledger restored.db")
    for each in receipts:
        assert apart.json("audit --ledger restored.db --receipt", each)["intact"]


def test_an_accepted_loose_end_stays_accepted_under_its_new_numbers(ana):
    forked(ana)("note Ours")
    script = """
        join Bo --moment Born
        roll Bo A --target 4 --dice 1
        die Bo Fell --dice 1 --gm-dice 6 --promote A
        roll Bo B --target 4 --all --dice 5,5
        undo 6 --yes
        uphold --all
    """
    ana(f"play {SIDE}", ana.journal(script))
    ana("merge side.db --yes")
    assert ana.json("audit --strict")["loose_ends"] == []


def test_play_that_no_longer_adds_up_is_a_loose_end_and_no_forgery(party):
    forked(party)("challenge Bo Ours --dice 3,3")
    party(f"challenge Bo Theirs --dice 4,4 {SIDE}")
    assert party.json("merge side.db --yes")["loose_ends"] == [7]
    assert party.json("audit")["intact"]


def test_play_keeps_the_day_that_its_session_gave_it(ana):
    ana("session --on 2026-09-03")
    forked(ana)("session --on 2026-09-10")
    ana(f"note Theirs {SIDE}")
    assert "Lands in session 2" in ana("merge side.db --yes")
    assert ana.json("log --last 1")[0]["date"] == "2026-09-03"


def test_what_both_did_alike_counts_once(two):
    two("undo 11 --keep-rebirth --yes --reason Ours")
    two(f"undo 11 --keep-rebirth --yes --reason Theirs {SIDE}")
    assert two.json("merge side.db --yes")["twins"] == [57]
    two("redo --yes")
    assert two.down() == []


def test_a_moment_that_both_corrections_noted_counts_once(ana):
    ana("roll Ana Leapt --target 4 --dice 4")
    forked(ana)("correct 3 --dice 6")
    ana(f"correct 3 --dice 1 {SIDE}")
    ana("merge side.db --prefer theirs --yes")
    assert [moment["outcome"] for moment in ana.sheet("Ana")["moments"]] == ["miss"]
    assert ana.json("audit")["intact"]


@pytest.mark.parametrize("prefer", ["ours", "theirs"])
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("undo 11", "correct 11 --text Slipped"),
        ("undo 11", "undo 11 --keep-rebirth"),
        ("correct 11 --dice 6 --keep-rebirth", "correct 11 --dice 6"),
        ("correct 8 --character zoe", "correct 8 --dice 1"),
        ("move 8 --after 5", "correct 8 --dice 4"),
    ],
)
def test_different_rulings_need_a_preference_which_then_travels(two, ours, theirs, prefer):
    def story(ledger):
        lives = (
            life
            for each in ("ines", "zoe")
            for life in two.json(f"timeline {each} {ledger}")["lives"]
        )
        told = [(beat["number"], beat["text"]) for life in lives for beat in life["events"]]
        return [each for each in told if each[0] <= 56], two.json(f"sheet {ledger}")

    two(ours, "--yes")
    two(theirs, *SIDE.split(), "--yes")
    wanted = story(SIDE * (prefer == "theirs"))
    assert two.json("compare side.db")["conflicts"]
    offered = to_paste(two.refused("merge side.db --yes"))
    assert offered == ["merge side.db --prefer ours", "merge side.db --prefer theirs"]
    two(f"merge side.db --yes --prefer {prefer}")
    two(f"merge campaign.db --yes {SIDE}")
    assert story("") == story(SIDE) == wanted
    assert two.json("merge side.db")["taken"] == 0
    assert "chose between two copies" in two(f"audit {SIDE}")


@pytest.mark.parametrize("advice", [0, -1])
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("die Ana Fell --dice 1 --gm-dice 6 --promote last", "One miss kills Ana twice"),
        ("join Cy --moment Born", "Two characters would be called Cy"),
    ],
)
def test_an_impossible_story_says_what_to_rule_in_which_copy(ana, line, cause, advice):
    ana("roll Ana Leapt --target 4 --dice 1")
    forked(ana)(line)
    ana(f"{line} {SIDE} --by Sam")
    error = ana.refused("merge side.db --yes")
    assert cause in error
    assert "in side.db, or else undo @5 in this ledger" in error
    ana([each for each in to_paste(error) if "undo" in each][advice], "--yes")
    assert ana.json("merge side.db --yes")["taken"]


def test_play_entered_in_both_is_pointed_out_and_kept(ana):
    forked(ana)("roll Ana 'Swam the river' --target 4 --dice 5")
    ana(f"roll Ana Swims --target 4 --dice 5 {SIDE}")
    ana(f"roll Ana Hides --target 4 --dice 6 {SIDE}")
    doubles = ana.json("merge side.db --yes")["doubles"]
    assert [(each["number"], each["ours"]) for each in doubles] == [(6, 3)]
    assert len(ana.sheet("Ana")["moments"]) == 3


def test_repeated_merges_keep_each_row_once(ana):
    forked(ana)
    for week in range(5):
        ana(f"note Ours{week}")
        ana(f"note Theirs{week} {SIDE}")
        ana("merge side.db --yes")
        ana(f"merge campaign.db --yes {SIDE}")
    ana("merge side.db --yes")
    with closing(sqlite3.connect(ana.path)) as db:
        kept = [body for (body,) in db.execute("SELECT body FROM originals")]
    assert len(kept) == len(set(kept)) == 3 * 5 - 2
    assert (len(ana.json("log --type note")), max(map(len, kept)) < 400) == (10, True)


def test_what_is_no_sound_copy_of_this_campaign_is_refused(apart):
    apart("init Other --ledger other.db")
    (apart.folder / "notes.txt").write_text("Hello")
    for name, change in (
        ("newer", "PRAGMA user_version = 9"),
        ("rotten", "UPDATE events SET body = body || ' '"),
    ):
        with unguarded(shutil.copy("side.db", f"{name}.db")) as db:
            db.execute(change)
    causes = {"other.db": "another campaign", "campaign.db": "itself", "notes.txt": "neither"}
    causes |= {
        "newer.db": "newer version",
        "rotten.db": "does not pass the audit",
        "no.db": "no file",
    }
    rotten = (apart.folder / "rotten.db").read_bytes()
    for name, cause in causes.items():
        assert cause in apart.refused("merge --yes", name)
        assert cause in apart.refused("compare", name)
    assert (apart.folder / "rotten.db").read_bytes() == rotten


def test_a_merge_is_not_confirmed_if_the_other_copy_has_changed(apart):
    with Campaign.open(apart.path) as ours, Campaign.open("side.db") as theirs:
        preview = ours.execute(Merge("side.db"))
        theirs.execute(Note("Unseen"))
        with pytest.raises(Refusal, match="has changed since the preview"):
            ours.confirm(preview)
        assert ours.confirm(ours.execute(Merge("side.db"))).taken == preview.taken + 1


def test_a_bare_undo_after_a_merge_does_not_take_their_last_play(apart):
    apart("merge side.db --yes")
    assert "cannot be taken back" in apart.refused("undo")


def test_a_conflict_about_a_death_leaves_the_keep_of_its_miss_alone(two):
    two.play("correct 13 --text Ours\nundo 11 --keep-rebirth --yes")
    two(f"correct 13 --text Theirs {SIDE}")
    two("merge side.db --prefer theirs --yes")
    assert two.down() == [11, 12, 13]
    two.play("redo 11 --yes\nundo 13 --yes")
    assert two.down() == [13, 14]
