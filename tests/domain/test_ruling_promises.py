"""What a ruling says beforehand is what it does. Event numbers are those of the Salt Road."""

import pytest
from attrs import fields_dict

from ledger import (
    AcceptLooseEnds,
    Campaign,
    Correct,
    Die,
    Move,
    Narrate,
    Pass,
    Redo,
    Refusal,
    Roll,
    Undo,
)
from ledger.facade import take_back
from ledger.model.mismatch import IMPOSSIBLE, MismatchKind
from ledger.rulings.decide.correct import TO_BLAME
from projections import consequences, sheet
from tests.support.helpers import EXAMPLES, bodies


@pytest.fixture
def salt(moth):
    moth("play", EXAMPLES / "salt-road.moth")
    with Campaign.open(moth.path, by="gm") as campaign:
        yield campaign


def store(campaign, command):
    return campaign.execute(command, confirmed=True)


def outcomes(preview):
    return {each.outcome: each.change for each in preview.hidden.possibilities}


def result_of(campaign, number):
    history = campaign.history()
    return history.current(history.entry(number)).event.result


def test_a_reroll_is_tried_with_a_mixed_success_too(salt):
    preview = salt.execute(Correct(53, reroll=True))
    tried = outcomes(preview)
    assert set(tried) == {"miss", "mixed", "success"}
    assert [outcome for outcome, change in tried.items() if change.falls] == ["mixed"]
    assert (preview.outcome, consequences(preview).falls) == (None, [])


def test_a_death_is_tried_with_each_outcome_that_its_given_dice_leave_open(salt):
    both = outcomes(salt.execute(Correct(21, reroll=True)))
    assert {outcome: bool(change.loosened) for outcome, change in both.items()} == {
        "tie": False,
        "gain": True,
        "lose": True,
    }
    assert set(outcomes(salt.execute(Correct(21, reroll=True, gm_dice=[6, 6])))) == {"gain", "tie"}


def test_a_late_roll_is_tried_only_with_the_outcomes_that_its_target_allows(salt):
    preview = salt.execute(Roll("Ilo", "Dug", target=6, using="vow", after=9))
    assert set(outcomes(preview)) == {"miss", "mixed"}


def test_accepting_some_loose_ends_leaves_the_others_and_every_dispute(salt):
    store(salt, Undo(12))
    loose = set(salt.history().table.loose_ends)
    store(salt, AcceptLooseEnds(events=[26, 31]))
    table = salt.history().table
    assert (set(table.loose_ends), set(table.open_disputes)) == (loose - {26, 31}, {31})
    with pytest.raises(Refusal, match="@26 is no loose end"):
        salt.execute(AcceptLooseEnds(events=26))


def test_a_correction_replaces_a_narration_which_does_not_come_back(salt):
    store(salt, Narrate(12, "It burns."))
    corrected = store(salt, Correct(12, result="It snaps."))
    (back,) = take_back(corrected.history, corrected.entries[0])
    assert (result_of(salt, 12), back.command.result) == ("It snaps.", "It burns.")
    store(salt, Correct(12, result=""))
    assert result_of(salt, 12) == ""


def test_a_correction_can_empty_a_narration_and_is_not_made_of_the_same_words(salt):
    store(salt, Narrate(12, "It burns."))
    with pytest.raises(Refusal, match="would change nothing"):
        salt.execute(Correct(12, result="It burns."))
    store(salt, Correct(12, result=""))
    assert result_of(salt, 12) == ""


@pytest.mark.parametrize("asked", [Move(12, after=26), Move(15, after=8)])
def test_a_fatal_miss_moves_with_its_death_and_rebirth_in_one_step(salt, asked):
    before = sheet(salt.history(), "Maren")
    with pytest.raises(Refusal) as refusal:
        salt.execute(asked)
    (together,) = refusal.value.remedies
    moved = store(salt, together.command)
    assert [entry.event.target for entry in moved.entries] == [12, 14, 15]
    (back,) = take_back(moved.history, moved.entries[0])
    assert sheet(store(salt, back.command).history, "Maren") == before


@pytest.mark.parametrize("choice", [None, Pass()])
def test_a_late_death_for_someone_who_played_on_is_said_to_need_real_dice(salt, choice):
    with pytest.raises(Refusal, match="needs real dice") as refusal:
        salt.execute(Die("Maren", "Fell", story=True, choice=choice, after=26))
    assert refusal.value.remedies == ()


@pytest.mark.kinds
def test_every_kind_of_loose_end_is_blamed_on_fields_of_a_correction():
    assert set(TO_BLAME) == set(MismatchKind) - IMPOSSIBLE, "ledger/rulings/decide/correct.py"
    assert {name for names in TO_BLAME.values() for name in names} <= set(fields_dict(Correct))


def test_a_redo_of_a_death_is_not_told_to_undo_that_death(salt):
    death = store(salt, Die("Maren", "Again", [1, 1, 1], [], story=True)).number
    store(salt, Undo(death))
    later = store(salt, Roll("Maren", "Leapt", 4, "all", [5, 5, 5])).number
    with pytest.raises(Refusal) as refused:
        salt.execute(Redo(death))
    assert [each.command for each in refused.value.remedies] == [Undo(later, since=True)]


def test_dice_that_a_reroll_brings_back_are_shown_and_not_said_to_be_rolled(ana):
    ana("roll Ana Slipped --target 4 --dice 1")
    ana("die Ana Fell --dice 1")
    (thrown,) = bodies(ana.path)[4]["facts"]["gm_dice"]["faces"]
    other = thrown % 6 + 1
    ana(f"correct 5 --gm-dice {other} --yes")
    said = ana(f"correct 5 --reroll --gm-dice {thrown} --dry-run")
    assert f"entered {other} → rolled {thrown}. To be rolled: 1 die." in " ".join(said.split())


@pytest.fixture
def late_miss(ana):
    """The miss @7 is entered after the death @4, which it is then made the cause of."""
    ana.play("""
        note First
        die Ana Fell --story --dice 3
        rebirth Ana
        note Last
    """)
    ana("roll Ana Slipped --target 4 --dice 1 --after 3 --yes")
    ana("correct 4 --no-story --gm-dice 3 --yes")
    return ana


def test_a_miss_cannot_move_past_a_death_that_was_stored_before_it(late_miss):
    assert "cannot go after the death @4" in late_miss.refused("move 7 --after 6 --yes")


def test_a_miss_takes_along_a_death_that_was_stored_before_it(late_miss):
    late_miss("move 7 --with-effects --after 2 --yes")
    moves = [each for each in bodies(late_miss.path) if each["type"] == "move"]
    assert [each["facts"]["target"] for each in moves] == [7, 4, 5]
