"""What `merge` and `compare` say is true, and names the step for each copy."""

import shutil

import pytest

from ledger.merging.obstacles import TWICE
from ledger.model.events import Part, Play
from ledger.storage.codec import EVENT_TYPES
from projections.copies.comparisons import compare
from tests.support.helpers import bodies, to_paste

SIDE = "--ledger side.db"
SEND = "to everyone"
REPLACE = "move this ledger aside"


def fork(moth):
    shutil.copy(moth.path, "side.db")


def flat(text):
    return " ".join(text.split())


def shown(moth, ledger=""):
    return moth.json(f"log --type roll {ledger}")[0]["text"]


@pytest.mark.parametrize("narrated_before", [True, False])
def test_a_corrected_result_holds_over_the_other_copys_narration(ana, narrated_before):
    ana("roll Ana Leapt --target 4 --dice 6")
    if narrated_before:
        ana("narrate 3 Old")
    fork(ana)
    ana("correct 3 --result Corrected")
    ana(f"narrate 3 Told {SIDE}")
    shutil.copy(ana.path, "sent.db")
    found = ana.json("compare side.db")
    assert (found["narrations"], found["hidden_narrations"]) == ([], [3])
    for said in (ana("merge side.db --yes"), ana(f"merge sent.db --yes {SIDE}")):
        assert "newer wording" not in said
        assert "The correction holds in both" in flat(said)
    assert shown(ana) == shown(ana, SIDE)
    assert "Corrected" in shown(ana)
    assert ana("log").count("Told") == 1
    ana("correct 3 --result", "")
    ana(f"merge campaign.db --yes {SIDE}")
    assert shown(ana) == shown(ana, SIDE)


@pytest.mark.parametrize(("prefer", "wording"), [("ours", "Corrected"), ("theirs", "Told")])
def test_a_narration_shows_if_the_corrected_result_is_overruled(ana, prefer, wording):
    ana.play("roll Ana Leapt --target 4 --dice 6\nnarrate 3 Old")
    fork(ana)
    ana(f"correct 3 --text Jumped {SIDE}")
    ana(f"narrate 3 Told {SIDE}")
    ana("correct 3 --result Corrected")
    merged = ana.json(f"merge side.db --yes --prefer {prefer}")
    assert merged["hidden_narrations" if prefer == "ours" else "narrations"] == [3]
    ana(f"merge campaign.db --yes {SIDE}")
    assert shown(ana) == shown(ana, SIDE)
    assert wording in shown(ana)


MISS = "roll Ana Leapt --target 4 --dice 1"
DEATH = "die Ana Fell --dice 1 --gm-dice 6"


@pytest.mark.parametrize(
    ("before", "line", "cause"),
    [
        (
            [MISS, DEATH],
            "rebirth Ana --add-to bell",
            "Ana is brought back twice from the death @5: at our @6 and at their @6.",
        ),
        ([MISS], DEATH, "One miss kills Ana twice: @3 kills at our @5 and at their @5."),
        (
            ["join Bo --skill rope", "challenge Bo Swam --dice 1,1"],
            "opportunity Bo effect Maps",
            "Bo takes the opportunity from @4 twice: at our @5 and at their @5.",
        ),
    ],
)
def test_what_both_copies_used_up_is_named_by_compare_and_merge(ana, before, line, cause):
    for each in before:
        ana(each)
    fork(ana)
    ana(line)
    ana(f"{line} --by Sam {SIDE}")
    assert cause in flat(ana.refused("merge side.db --yes"))
    assert cause in flat(ana("compare side.db"))


def test_each_kind_with_a_cause_can_say_that_it_used_it_twice():
    wholes = (k for k in EVENT_TYPES.values() if issubclass(k, Play) and not issubclass(k, Part))
    assert {kind for kind in wholes if kind.cause is not Play.cause} == set(TWICE)


def test_an_obstacle_that_no_preference_clears_is_told_before_the_choice(ana):
    ana.play(f"{MISS}\nnote Rain")
    fork(ana)
    for ledger, text in (("", "Snow"), (f"--by Sam {SIDE}", "Hail")):
        ana(f"{DEATH} {ledger}")
        ana(f"correct 5 --text {text} {ledger}")
    assert "kills Ana twice" in flat(ana.refused("merge side.db --yes"))


def test_an_obstacle_that_a_preference_clears_is_not_foretold(ana):
    ana.play(f"{MISS}\n{DEATH}")
    fork(ana)
    ana("rebirth Ana --add-to bell")
    ana("correct 5 --text Slipped")
    ana(f"undo 5 --yes {SIDE}")
    ana(f"{DEATH} {SIDE}")
    assert ana.json("compare side.db")["obstacle"] is None
    ana("merge side.db --yes --prefer theirs")


def steps(said):
    return [step for step in (SEND, REPLACE) if step in flat(said)]


@pytest.fixture
def apart(ana):
    fork(ana)
    ana("note Ours")
    ana(f"note Theirs {SIDE}")
    return ana


def test_whoever_merged_first_sends_the_file_and_the_other_puts_it_in_place(apart):
    assert steps(apart("merge side.db --yes")) == [SEND]
    for line in ("compare campaign.db", "merge campaign.db --yes", "merge campaign.db"):
        assert steps(apart(f"{line} {SIDE}")) == [REPLACE]
    for line in ("compare side.db", "merge side.db"):
        assert steps(apart(line)) == [SEND]
    shutil.copy(apart.path, "side.db")
    assert steps(apart("merge side.db")) == []


def test_copies_whose_merges_crossed_name_the_same_file(apart):
    shutil.copy(apart.path, "sent.db")
    apart("merge side.db --yes")
    apart(f"merge sent.db --yes {SIDE}")
    said = steps(apart("merge side.db")) + steps(apart(f"merge campaign.db {SIDE}"))
    assert sorted(said) == sorted([SEND, REPLACE])


def test_the_file_that_lacks_a_twins_original_is_not_the_one_to_keep(ana):
    ana("note Rain")
    fork(ana)
    ana("undo 3")
    ana(f"undo 3 --by Sam {SIDE}")
    ana("merge side.db --yes")
    assert len(bodies("side.db")) == 4
    assert ana.json("compare side.db")["go_on_with"] == "ours"
    assert ana.json(f"compare campaign.db {SIDE}")["go_on_with"] == "theirs"


def test_a_merge_that_is_not_stored_tells_nobody_to_send_this_file(apart):
    said = flat(apart("merge side.db --dry-run"))
    assert "send the merged file to everyone. Each runs `moth compare`" in said


def test_whoever_is_told_to_take_the_other_file_is_not_offered_a_merge(apart):
    apart("merge side.db --yes")
    assert to_paste(apart(f"compare campaign.db {SIDE}")) == []


def test_whoever_leaves_a_seal_behind_is_told_to_seal_again(apart):
    apart(f"seal {SIDE}")
    apart("merge side.db --yes")
    for line in ("compare campaign.db", "merge campaign.db --yes"):
        assert "Your seal @4 does not hold in that file" in flat(apart(f"{line} {SIDE}"))


def test_a_seal_from_before_the_copies_parted_is_not_left_behind(ana):
    ana("seal")
    fork(ana)
    ana("note Ours")
    ana(f"note Theirs {SIDE}")
    ana("merge side.db --yes")
    found = ana.json(f"compare campaign.db {SIDE}")
    assert (found["go_on_with"], found["seal_left_behind"]) == ("theirs", None)


def test_three_copies_come_to_one_file(ana):
    for attempt in range(8):  # Hashes break ties, and differ each time.
        for name in "abc":
            shutil.copy(ana.path, f"{name}.db")
            ana(f"note {name}{attempt} --ledger {name}.db")
            shutil.copy(f"{name}.db", f"sent-{name}.db")
        for name, others in {
            "a": ["sent-b", "sent-c"],
            "b": ["a"],
            "c": ["sent-a", "sent-b"],
        }.items():
            for other in others:
                ana(f"merge {other}.db --yes --ledger {name}.db")
        named = {
            compare(f"{one}.db", f"{other}.db").go_on_with for one, other in ("ba", "cb", "ac")
        }
        assert named == {"ours", "theirs"}
