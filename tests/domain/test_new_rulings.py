"""Keeping a rebirth, the wrong character, the wrong order, and sessions."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.helpers import forging, to_paste


def format_of(moth):
    with closing(sqlite3.connect(moth.path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def texts(moth, name):
    return [
        beat["text"] for life in moth.json("timeline", name)["lives"] for beat in life["events"][1:]
    ]


def test_a_preview_sets_three_choices_side_by_side_and_each_costs_what_it_says(ferry):
    preview = ferry("undo 11 --dry-run").partition("The table's choices")[2]
    for told in (
        "Let it all fall (as asked). Inés Marañón lives, with 1 death (was 2) and no dice (was 1)",
        "Keep the rebirth. Inés Marañón lives, with 1 death (was 2) and 1 die. No new loose end",
        "2 deaths and no dice (was 1). 6 new loose ends, with 1 rebirth to choose again",
    ):
        assert told in preview
    assert to_paste(preview) == [
        "undo 11",
        "undo 11 --keep-rebirth",
        "correct 13 --story",
        "undo 11",
    ]


def test_a_kept_rebirth_keeps_its_wording_and_can_be_corrected_or_undone(ferry):
    before = ferry.sheet("ines")
    kept = ferry.json("undo 11 --keep-rebirth --yes")
    assert (kept["falls"], kept["kept"], kept["loose_ends"]) == ([11, 12, 13], [14], [])
    assert ferry.sheet("ines") == before | {"deaths": 1}
    assert len(ferry.json("timeline ines")["lives"]) == 2
    ferry("correct 14 --text Endured")
    assert ferry.sheet("ines")["defining_moments"][1]["text"] == "Endured"
    assert ferry.json("undo 14 --yes")["loose_ends"] == [25, 31, 45, 47]


def test_a_keep_ends_when_the_death_stands_again(ferry):
    ferry.play("correct 11 --dice 6 --keep-rebirth --yes\ncorrect 11 --dice 2 --yes")
    assert ferry.json("undo 13 --yes")["falls"] == [13, 14]


def test_since_spares_every_rebirth_in_reach(ferry):
    dice = [sheet["dice"] for sheet in ferry.json("sheet")]
    ferry("undo --since 11 --keep-rebirth --yes")
    assert [sheet["dice"] for sheet in ferry.json("sheet")] == dice
    assert ferry.json("log --type death --last 1")[0]["stands"] is False


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("undo 6 --keep-rebirth", "no rebirth to keep"),
        ("undo 3 --keep-rebirth", "no rebirth to keep"),
        ("correct 11 --dice 1 --keep-rebirth", "no rebirth to keep"),
        ("correct 13 --character zoe", "has no character"),
        ("correct 49 --character ines", "Which apply?"),
        ("correct 49 --character ines --all", "has 1 die"),
        ("move 13 --after 6", "before its cause, the roll @11"),
        ("move 11 --after 14", "after the death @13, which follows from it"),
        ("move 6 --after 1", "before its character's joining"),
        ("move 12 --after 6", "moves only with it"),
        ("move 8 --after 6", "already"),
        ("move 14 --after 25", "yet acting"),
        ("note Hi --after-session 9", "no session 9"),
    ],
)
def test_what_makes_no_sense_is_refused(ferry, line, cause):
    assert cause in ferry.refused(line, "--yes")


def test_a_roll_changes_hands_with_its_moment_and_its_dice_stay_rolled(ana):
    ana.play("join Bo --moment Born\nroll Ana Leapt --target 6 --moment Flew")
    rolled = ana.json("show 4")["facts"]["dice"]
    ana("correct 4 --character Bo")
    facts = ana.json("show 4")["facts"]
    assert (facts["dice"], facts["using"], rolled["source"]) == (rolled, [3], "rolled")
    assert (texts(ana, "Ana"), texts(ana, "Bo"), ana.sheet("Ana")["moments"]) == ([], ["Leapt"], [])


def test_what_it_caused_falls_and_the_new_payers_pay(party):
    party.play("challenge Riya Up --dice 1,1\nopportunity Riya effect")
    assert "is now Bo's" in party("correct 5 --character Bo --yes")
    assert (party.tokens(), party.sheet("Bo")["opportunities"], party.down()) == (
        [4, 1, 0],
        [5],
        [6],
    )


def test_a_move_lands_ahead_of_late_entries_leaves_its_own_behind_and_show_takes_it_back(ana):
    ana.play("".join(f"note {text} --about Ana\n" for text in "ABC"))
    ana.play("note a --about Ana --after 3\nnote c --about Ana --after 5")
    ana("move 5 --after 3")
    assert texts(ana, "Ana") == ["A", "C", "a", "B", "c"]
    assert to_paste(ana("show 8")) == to_paste(ana("show 5")) == to_paste(ana.refused("undo"))
    ana(to_paste(ana("show 8"))[0])
    assert texts(ana, "Ana") == ["A", "a", "B", "C", "c"]


def test_a_late_session_takes_no_play_unseen_and_no_ruling_at_all(ferry):
    ferry("dispute 6 --reason Cocked")
    assert ferry.json("session Midway --after 47 --dry-run")["changing_session"] == [
        49,
        51,
        53,
        55,
        56,
    ]
    assert 'Now in session 4, "Midway": @49 (Zoë' in ferry("session Midway --after 47")
    assert ferry.json("show 57")["session"] == 3
    assert "--yes" in ferry.refused("move 58 --after 51")


def test_after_session_means_its_end_even_before_a_late_session(ferry):
    assert ferry.json("session Side --after-session 1")["changing_session"] == []
    assert format_of(ferry) == 1
    ferry("play --after-session 1", ferry.journal("note A\nnote B"))
    ferry("note C --after-session Side")
    assert [row["session"] for row in ferry.json("log --last 3")] == [1, 1, 2]


@pytest.mark.parametrize(
    ("line", "raised"),
    [
        ("undo 11", 1),
        ("correct 11 --dice 6", 1),
        ("edit zoe --retire --note Farewell", 1),
        ("undo 11 --keep-rebirth", 2),
        ("move 8 --after 5", 2),
        ("correct 8 --character zoe", 2),
    ],
)
def test_a_ledger_stays_format_1_until_the_first_release_would_misread_it(ferry, line, raised):
    ferry(line, "--yes")
    ferry("backup all.jsonl")
    assert format_of(ferry) == raised
    ferry.path.unlink()
    ferry("restore all.jsonl")
    assert (format_of(ferry), ferry.json("audit")["intact"]) == (raised, True)


def test_a_forged_keep_is_a_problem(ferry):
    ferry("undo 11 --keep-rebirth --yes")
    with forging(ferry.path) as events:
        events[-1]["facts"]["kept"][0]["outcome"] = "tie"
    assert 57 in dict(ferry.problems())


def test_a_miss_is_left_behind_with_its_session_and_a_death_from_it_says_so(ana):
    ana.play("session\nroll Ana Leapt --target 4 --dice 1")
    assert "can still kill" in ana("sheet")
    assert ana.json("die Ana Fell --dry-run")["notices"] == []
    ana("session")
    assert "can still kill" not in ana("sheet")
    assert 'an old miss: @4, "Leapt", in session 1' in ana("die Ana Fell")


def test_a_date_in_the_future_gets_a_warning(ana):
    assert "future" not in ana("note Now --on today") + ana("note Then --on 2020-01-01")
    assert "2206-01-01 is in the future" in ana("note Soon --on 2206-01-01")
    assert "future" in ana("correct 3 --played-on 2206-01-01")
    assert "Check the date of @7" in ana.play("note Soon --on 2206-01-01")
