"""The prompt, when a sync tool or a person puts another file in its ledger's place."""

import shutil
from functools import partial

import pytest

from tests.support.helpers import bodies, unguarded
from tests.support.typist import at_the_prompt

REPLACED = "has been replaced"


@pytest.fixture
def put_back(ana):
    """Copies side.db, which has only @1 and @2 so far, over the ledger."""
    shutil.copyfile(ana.path, "side.db")
    return partial(shutil.copyfile, "side.db", ana.path)


def warning_on(screen):
    assert screen.count(REPLACED) == 1
    return screen.partition(REPLACED)[2].partition("moth> ")[0]


def test_an_older_copy_is_announced_with_the_events_that_are_gone(ana, put_back):
    elsewhere = partial(ana, "note Snow --by Sam")
    screen = at_the_prompt(ana, "note Rain", elsewhere, "sheet", put_back, "sheet", "note Sun")
    warning = warning_on(screen)
    assert "@3 and @4" in warning
    assert ("Rain" in warning, "Snow" in warning, "merge" in warning) == (True, True, True)
    assert "@3 Note: Sun" in screen


@pytest.mark.parametrize("further", [1, 3])
def test_a_copy_with_other_play_is_announced_and_that_play_is_news(ana, put_back, further):
    for number in range(further):
        ana(f"note Theirs{number} --ledger side.db --by Sam")
    warning = warning_on(at_the_prompt(ana, "note Ours", put_back, "sheet"))
    assert "Ours" in warning
    assert "@3 [Sam] Note: Theirs0" in warning


def test_play_from_before_the_prompt_opened_is_missed_too(ana, put_back):
    ana.play("note Rain\nnote Snow")
    assert "@4" in warning_on(at_the_prompt(ana, "sheet", put_back, "sheet"))


def test_a_copy_that_has_only_gone_further_is_ordinary_news(ana, put_back):
    ana("note Theirs --ledger side.db --by Sam")
    screen = at_the_prompt(ana, "sheet", put_back, "sheet")
    assert (REPLACED in screen, "[Sam] Note: Theirs" in screen) == (False, True)


def test_a_copy_that_has_merged_ours_has_lost_nothing(ana, put_back):
    ana("note Theirs --ledger side.db")
    merge = partial(ana, "merge campaign.db --ledger side.db --yes")
    warning = warning_on(at_the_prompt(ana, "note Ours", merge, put_back, "sheet"))
    assert ("Nothing is lost" in warning, "Gone" in warning) == (True, False)


def test_another_campaign_is_named(ana):
    ana("init Elsewhere --ledger other.db")
    swap = partial(shutil.copyfile, "other.db", ana.path)
    warning = warning_on(at_the_prompt(ana, "note Ours", swap, "sheet"))
    assert ('another campaign, "Elsewhere"' in warning, "Ours" in warning) == (True, True)


def test_a_long_loss_is_counted_and_only_its_end_is_listed(ana, put_back):
    elsewhere = partial(ana.play, "".join(f"note N{n}x\n" for n in range(30)))
    warning = warning_on(at_the_prompt(ana, elsewhere, "sheet", put_back, "sheet"))
    assert "30 events" in warning
    assert ("N0x" in warning, "N29x" in warning) == (False, True)


def test_the_copy_that_we_merged_lacks_our_own_play(ana, put_back):
    ana("note Theirs --ledger side.db")
    ana("note Ours")
    ana("merge side.db --yes")
    assert "may be gone" in warning_on(at_the_prompt(ana, "sheet", put_back, "sheet"))


def test_of_a_salvaged_file_only_the_gap_is_gone(ana):
    def salvage():
        shutil.copyfile(ana.path, "rotten.db")
        with unguarded("rotten.db") as db:
            db.execute("UPDATE events SET body = body || ' ' WHERE number = 3")
        ana("salvage new.db --keep-later --ledger rotten.db")
        shutil.copyfile("new.db", ana.path)

    screen = at_the_prompt(ana, "note Rain", "note Snow", salvage, "sheet")
    assert "Gone, 1 event seen here: @3." in warning_on(screen)


def test_a_numbered_step_is_not_taken_in_another_file(ana, put_back):
    ana.play("roll Ana Swam --target 4 --dice 2\ndie Ana Drowned --dice 1 --gm-dice 6")
    shutil.copyfile(ana.path, "side.db")
    ana("note Rain")
    screen = at_the_prompt(ana, "roll Ana Ran --target 4 --dice 6", put_back, "1")
    assert " 1. " in screen
    assert ana.path.read_bytes() == (ana.folder / "side.db").read_bytes()


def test_a_line_typed_before_the_warning_is_held_back_until_it_is_entered_again(ana, put_back):
    screen = at_the_prompt(ana, "note Rain", put_back, "note Sun\nnote Hail")
    assert "held back" in warning_on(screen)
    assert len(bodies(ana.path)) == 2
    at_the_prompt(ana, "note Rain", put_back, "note Sun", "note Sun")
    assert [each["facts"]["text"] for each in bodies(ana.path)[2:]] == ["Sun"]


def test_an_answer_typed_before_the_warning_is_held_back_too(ana, put_back):
    screen = at_the_prompt(ana, "note Rain", "roll Ana Ran", put_back, ("", "4"))
    assert "held back" in warning_on(screen)
    assert len(bodies(ana.path)) == 2
