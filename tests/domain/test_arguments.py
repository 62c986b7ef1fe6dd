"""Wrong and odd arguments, for every field and parameter of the Python API."""

import pickle
import random
import re
import shutil
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

import attrs
import pytest

from ledger import (
    Batch,
    Campaign,
    Challenge,
    Command,
    Correct,
    Die,
    Join,
    Note,
    Promote,
    Rebirth,
    Refusal,
    Rest,
    Roll,
    Stored,
    Undo,
)
from projections import audit, party, sheet
from tests.support.helpers import SOAK, bodies
from tests.support.odd_arguments import ODD, Array, Five, Word, arguments, start


@pytest.fixture
def campaign(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    start(tmp_path)
    with Campaign.open("test.db", by="Noor") as opened:
        yield opened


def test_every_argument_refuses_by_name_what_is_of_no_type_that_it_takes(campaign):
    stored, found = bodies(campaign.path), list(arguments(campaign))
    for owner, name, attempt in found:
        for value in (Note, object(), [object()], 2.5):
            with pytest.raises(Refusal) as refused:
                attempt(value)
            assert f"`{name}` cannot be" in refused.value.cause, (owner, name, value)
            assert refused.value.next_step.startswith("It takes ")
            if value is Note and refused.value.next_step.startswith("It takes True or False"):
                break  # Any other value serves as a flag.
    assert len(found) > 200
    assert bodies(campaign.path) == stored


def test_no_odd_argument_ends_in_anything_but_an_answer_or_a_refusal(campaign, tmp_path):
    chance, answered = random.Random(1), 0
    for _, _, attempt in arguments(campaign):
        for value in [Array([3, 5]), *(ODD if SOAK else chance.sample(ODD, 8))]:
            with suppress(Refusal):
                attempt(value)
                answered += 1
            (tmp_path / "new.db").unlink(missing_ok=True)
    assert answered > 200
    assert audit(campaign.path).intact


def test_an_event_given_as_since_is_refused_with_the_way_to_say_it(campaign):
    with pytest.raises(Refusal, match=r"`since` cannot be 5\.\n.*Undo\(5, since=True\)"):
        campaign.execute(Undo(since=5))


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (Roll("Wren", "Ran", "5"), "In Roll, `target` cannot be '5'.\nIt takes a whole number or"),
        (Roll("Wren", "Ran", 5, dice="6"), "`dice` cannot be '6'.\nIt takes a list of whole"),
        (Roll("Wren", "Ran", 5, dice=[True]), "`dice` cannot be [True]"),
        (Join("Cy", tokens=True), "`tokens` cannot be True"),
        (Join("Cy", defining={"Old": 2}), "(each a pair of text and a whole number)"),
        (Die("Wren", "Fell", story="no"), "`story` cannot be 'no'.\nIt takes True or False."),
        (Correct(3, text="Ran", tokens=False), "`tokens` cannot be False"),
        (Note("A", on="tomorrow"), "`on` cannot be 'tomorrow'.\nIt takes a date, text such as"),
        (Undo("3"), 'It takes a whole number or "last".'),
        (Batch([Note("A"), Batch([Note(5)])]), "In Note, `text` cannot be 5"),
        (Rebirth("Bo", Promote(None)), "In Promote, `subject` cannot be None"),
        (Rest("Wren", 2), "`everyone` cannot be 2.\nIt takes True or False."),
        (Rest("Wren", "Bo"), "`everyone` cannot be 'Bo'"),
        (Undo(since="4"), "`since` cannot be '4'"),
        (Undo(since=[4]), "`since` cannot be [4]"),
        (Die("Wren", "Fell", story=" False\n"), "`story` cannot be ' False"),
        (Die("Wren", "Fell", [1], [6], Promote("Ran")), "`story` cannot be a Promote"),
        (Die("Wren", "Fell", story=input), "`story` cannot be"),
        (Roll("Wren", "Ran", 5, dice=[5.5]), "`dice` cannot be [5.5]"),
        ([Note("A"), Note("B")], "Batch"),
        (Command(), "A bare Command does nothing"),
    ],
)
def test_a_slip_is_told_what_its_field_takes(campaign, slip, words):
    with pytest.raises(Refusal) as refused:
        campaign.execute(slip)
    assert words in str(refused.value)


def test_a_command_cannot_be_confirmed_in_place_of_its_preview(campaign):
    with pytest.raises(Refusal, match=r"`result` cannot be a Note\.\n.*`preview`"):
        campaign.confirm(Note("x"))


@pytest.mark.parametrize(
    ("odd", "plain"),
    [
        (Die("Wren", "Fell", [1], [6], story=1), Die("Wren", "Fell", [1], [6], story=True)),
        (Die("Wren", "Fell", [1], [6], "yes", False), Die("Wren", "Fell", [1], [6], True)),
        (Die("Wren", "Fell", [1], [6], story=2), Die("Wren", "Fell", [1], [6], story=True)),
        (Roll("Wren", "Ran", 4.0, dice=[5.0]), Roll("Wren", "Ran", 4, dice=[5])),
        (Join("Cy", moment="Born", skills=None, defining=None), Join("Cy", moment="Born")),
        (Rest(None, everyone=True), Rest(everyone=True)),
        (Rest(everyone="all"), Rest(everyone=True)),
        (Die("Wren", "Fell", [1], [6], story="x"), Die("Wren", "Fell", [1], [6], story=True)),
        (Die("Wren", "Fell", [1], [6], story=[1]), Die("Wren", "Fell", [1], [6], story=True)),
        (Correct(8, no_gear=1, dice=[1, 1, 1]), Correct(8, no_gear=True, dice=[1, 1, 1])),
        (Undo(11.0, since=None, keep_rebirth=0), Undo(11)),
        (Roll(Word.WREN, "Ran", Five.FIVE, dice=iter([6])), Roll("Wren", "Ran", 5, dice=[6])),
        (Challenge("Wren", "Ran", "rope", dice={4}), Challenge("Wren", "Ran", ["rope"], dice=[4])),
        (Join("Cy", defining=[["Old", 2]], deaths=False), Join("Cy", defining=[("Old", 2)])),
        (Join("Cy", defining={"Old": 2}.items(), gathered=""), Join("Cy", defining=[("Old", 2)])),
        (
            Join("Cy", defining=Array([("Old", 2)]), gathered=Array([("Ran", "miss")])),
            Join("Cy", defining=[("Old", 2)], gathered=[("Ran", "miss")]),
        ),
        (Note("A", on=datetime(2026, 9, 3, 20)), Note("A", on="2026-09-03")),
        (Correct(3, played_on=date(2026, 9, 3)), Correct(3, played_on="2026-09-03")),
        (Batch(Note(text) for text in "AB"), Batch([Note("A"), Note("B")])),
    ],
)
def test_what_can_mean_only_one_thing_is_stored_as_that(campaign, odd, plain):
    campaign.execute(odd, confirmed=2)
    with Campaign.open(Path("other.db"), by="Noor", chance=random) as other:
        other.execute(plain, confirmed=True)
    ours, theirs = ([(b["facts"], b.get("on")) for b in bodies(p)] for p in ("test.db", "other.db"))
    assert repr(ours) == repr(theirs)


@pytest.mark.parametrize("yes", [[1], "sure", re.match("y", "yes")])
def test_what_python_takes_for_true_confirms(campaign, yes):
    assert isinstance(campaign.execute(Undo(3, since=True), confirmed=yes), Stored)


def test_projections_take_what_can_mean_only_one_thing(campaign):
    history = campaign.history()
    assert party(history.at(3.0, corrected=0), retired=1) == party(history.at(3), retired=True)
    assert sheet(history, Word.WREN) == sheet(history, 2)
    assert audit(shutil.copy("test.db", "copy.db"), receipt=iter(())).intact


def test_a_projection_can_still_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(audit)) is audit


def test_the_fields_that_a_program_adds_to_a_command_are_its_own(campaign):
    @attrs.frozen
    class Weather(Note):
        wind: "Unknown" = 0  # noqa: F821

    assert campaign.execute(Weather("Rain", wind=2.5)).command.wind == 2.5


def test_a_path_given_to_the_class_itself_is_sent_to_open():
    with pytest.raises(Refusal, match=r"Campaign\.open"):
        Campaign("test.db")
