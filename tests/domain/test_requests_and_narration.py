import pytest

from ledger import AlreadyStored, Campaign, Note, Roll, Stored, Undo
from ledger.model.errors import RequestReused
from tests.support.helpers import bodies


def test_a_request_is_stored_once_even_after_a_restart(ana):
    with Campaign.open(ana.path) as campaign:
        first = campaign.execute(Roll("Ana", "Leapt", 4), request="tap-1")
        campaign.execute(Note('"request":"tap-2"'))
    with Campaign.open(ana.path) as campaign:
        again = campaign.execute(
            Roll("Ana", "Leapt", 4), request="tap-1", precondition=lambda _: 1 / 0
        )
        assert (type(again), again.number, again.entries) == (AlreadyStored, 3, first.entries)
        assert not isinstance(campaign.execute(Note("Other"), request="tap-2"), AlreadyStored)


def test_a_confirmation_that_is_sent_twice_is_stored_once(ferry):
    with Campaign.open(ferry.path) as campaign:
        preview = campaign.execute(Undo(11), request="tap")
        assert [campaign.confirm(preview).number for _ in range(2)] == [57, 57]


def test_a_request_that_comes_back_with_other_content_is_refused_even_after_a_restart(ana):
    with Campaign.open(ana.path) as campaign:
        campaign.execute(Note("Wind"), request="tap", content="wind")
        with pytest.raises(RequestReused, match="@3"):
            campaign.execute(Note("Rain"), request="tap", content="rain")
    stored = bodies(ana.path)
    with Campaign.open(ana.path) as campaign:
        for other in ("rain", ""):
            with pytest.raises(RequestReused):
                campaign.execute(Note("Rain"), request="tap", content=other)
        again = campaign.execute(Note("Wind"), request="tap", content="wind")
        assert (type(again), again.number, bodies(ana.path)) == (AlreadyStored, 3, stored)
        assert type(campaign.execute(Note("Wind"), request="next", content="wind")) is Stored


@pytest.mark.parametrize(("first", "second"), [("wind", None), (None, "rain"), (None, None)])
def test_a_request_is_answered_by_its_id_alone_unless_both_tries_have_content(ana, first, second):
    with Campaign.open(ana.path) as campaign:
        campaign.execute(Note("Wind"), request="tap", content=first)
        again = campaign.execute(Note("Rain"), request="tap", content=second)
    assert (type(again), again.number) == (AlreadyStored, 3)


def test_a_confirmation_keeps_the_content_of_its_request(ferry):
    with Campaign.open(ferry.path) as campaign:
        campaign.confirm(campaign.execute(Undo(11), request="tap", content="undo 11"))
        with pytest.raises(RequestReused):
            campaign.execute(Undo(12), request="tap", content="undo 12")


def test_a_script_can_repeat_a_command_safely(ana):
    ana("roll Ana Leapt --target 4 --request a")
    stored = bodies(ana.path)
    assert "already stored as @3" in ana("roll Ana Leapt --target 4 --request a")
    assert bodies(ana.path) == stored


def test_a_narration_joins_its_roll_and_is_no_intervention(ana):
    ana.play("roll Ana Leapt --target 4 --dice 6\ndispute 3 --reason Cocked\nnote Wind")
    ana("narrate last 'She lands hard'")
    ana("narrate 3 'She lands well'")
    ana("export log.csv")
    for told in (ana("show 3"), ana("timeline Ana"), (ana.folder / "log.csv").read_text()):
        assert "She lands well" in told
    audit = ana.json("audit")
    assert ([each["number"] for each in audit["interventions"]], audit["disputes"]) == ([5], [3])
    assert "lands" not in ana("log --at 6")
    ana("correct 3 --dice 5")
    assert ana.json("show 3")["facts"]["result"] == "She lands well"


def test_what_was_recorded_with_its_narration_needs_a_correction(ana):
    ana("roll Ana Leapt --target 4 --dice 6 --result Landed")
    assert "correct 3 --result Flew" in ana.refused("narrate 3 Flew")
    assert "no roll or challenge" in ana.refused("narrate 2 Flew")
