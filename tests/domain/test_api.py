"""The way in, as a program sees it."""

import shutil
import subprocess
import sys
from datetime import date
from random import Random

import pytest

from ledger import (
    Batch,
    Campaign,
    Correct,
    Die,
    Join,
    NeedsConfirmation,
    Note,
    Promote,
    Rebirth,
    Refusal,
    Roll,
    Stored,
    Undo,
    highest_only,
)
from projections import audit, consequences, deaths, sheet
from tests.support.helpers import bodies, environment

MISS = Roll("Wren", "Leapt", target=5, dice=[2])
DEATH = Die("Wren", "Fell", dice=[2], gm_dice=[6])


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "test.db", "Test", by="Noor", chance=Random(1)) as made:
        made.execute(Join("Wren", moment="Cut the rope"))
        yield made


def test_a_history_never_changes_under_its_holder(campaign):
    campaign.execute(MISS)
    held = campaign.history()
    preview = campaign.preview(DEATH)
    with pytest.raises(Refusal):
        campaign.execute(Batch([DEATH, MISS]))
    campaign.execute(Batch([Roll("Wren", "Ran", 4, dice=[6]), Undo(3)]), confirmed=True)
    assert (sheet(held, "Wren").alive, sheet(held, "Wren").killing_miss) == (True, 3)
    assert (held.head, deaths(held)[0].causes) == (4, [])
    assert [cause.how for cause in deaths(preview.history)[0].causes] == ["Fell"]


def test_a_history_of_a_closed_or_replaced_ledger_refuses_to_mix_in_other_events(
    campaign, tmp_path
):
    other = shutil.copy(campaign.path, tmp_path / "other.db")
    campaign.execute(MISS)
    held = campaign.history()
    with Campaign.open(other) as copy:
        copy.execute(Batch([Note("A"), Note("B")]))
    shutil.copy(other, campaign.path)
    assert sheet(campaign.history(), "Wren").moments == []
    with pytest.raises(Refusal, match="closed or replaced"):
        deaths(held)


def test_a_ruling_that_spreads_waits_for_its_confirmation(campaign):
    campaign.execute(Batch([MISS, DEATH]))
    preview = campaign.execute(Undo(3))
    assert (type(preview), campaign.history().head) == (NeedsConfirmation, 5)
    assert consequences(preview).remedies[-1].command == Batch([Correct(5, story=True), Undo(3)])
    stored = campaign.confirm(preview)
    assert (type(stored), stored.number, campaign.confirm(stored)) == (Stored, 6, stored)
    with pytest.raises(Refusal, match="has moved from @5 to @6"):
        campaign.confirm(preview)


@pytest.mark.parametrize(
    "command",
    [
        Correct(3, reroll=True),
        Roll("Wren", "Ran", 4, after=2),
        Batch([Roll("Wren", "Ran", 4)], after=2),
        Batch([Note("Rain"), Correct(3, reroll=True)]),
    ],
)
def test_dice_rolled_into_the_past_are_seen_only_once_stored(campaign, command):
    campaign.execute(MISS)
    for preview in (campaign.preview(command), campaign.execute(command)):
        assert (preview.hides_dice, preview.outcome, preview.history.head) == (True, None, 4)
        assert consequences(preview).stored == []
    campaign.confirm(preview)
    assert audit(campaign.path).dice.rolled == 1


def test_a_batch_is_stored_whole_or_not_at_all_and_lends_its_author_and_day(campaign):
    with pytest.raises(Refusal, match="is dead"):
        campaign.execute(Batch([MISS, DEATH, MISS]))
    campaign.execute(Batch([Note("A"), Note("B", by="Ada")], by="Kofi", on=date(2026, 9, 3)))
    stamps = [(body["by"], body["on"]) for body in bodies(campaign.path)[2:]]
    assert stamps == [("Kofi", "2026-09-03"), ("Ada", "2026-09-03")]


@pytest.mark.parametrize(
    "refused", [Roll("Wren", "Ran", 4, dice=[1, 1], after=2), Roll("Wren", "Ran", 9, after=2)]
)
def test_a_script_goes_on_at_the_end_of_the_story_once_late_play_is_refused(campaign, refused):
    def script(draft):
        with pytest.raises(Refusal, match="Just after @2"):
            draft.execute(refused)
        assert not draft.rolled_into_past
        draft.execute(DEATH)

    campaign.execute(MISS)
    assert isinstance(campaign.execute(Batch(script)), Stored)
    death = bodies(campaign.path)[4]
    assert (death["facts"]["miss"], death.get("after")) == (3, None)


def test_a_remedy_is_a_command_that_works(campaign):
    with pytest.raises(Refusal) as refused:
        campaign.execute(Roll("Wren", "Leapt", dice=[2]))
    (remedy,) = refused.value.remedies
    campaign.execute(Batch([remedy.filled(5), DEATH]))
    with pytest.raises(Refusal) as refused:
        campaign.execute(Rebirth("Wren"))
    assert refused.value.remedies[0].command == Rebirth("Wren", Promote(3))
    campaign.execute(refused.value.remedies[0].command)
    assert sheet(campaign.history(), "Wren").dice == 2


def test_a_value_that_could_not_be_read_back_is_never_stored(campaign):
    with pytest.raises(Refusal, match="cannot be stored"):
        campaign.execute(Roll("Wren", "Ran", 5, dice=highest_only(2.0)))
    assert (audit(campaign.path).intact, campaign.history().head) == (True, 2)


def test_it_needs_no_typer():
    script = "from ledger import *; from projections import *; import sys; print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], env=environment(), capture_output=True, text=True
    )
    assert {"projections.auditing.audits", "typer", "cli"} & set(done.stdout.split()) == {
        "projections.auditing.audits"
    }


def test_an_interventions_text_is_a_plain_string(campaign):
    campaign.execute(Batch([MISS, Undo(3)]), confirmed=True)
    assert [type(each.text) for each in audit(campaign.path).interventions] == [str]
