"""Each kind of event is declared once and whole. A failure here names what a new one lacks."""

import json
from typing import get_args

import attrs
import pytest

import ledger
from ledger import Correct
from ledger.facade import PLAY_COMMANDS
from ledger.merging.merge import DONE
from ledger.merging.renumbering import renumbered
from ledger.model.commands import PlayCommand
from ledger.model.dice import Dice
from ledger.model.events import Entry, Play, Revision, Ruling, Throw
from ledger.model.facts import RefersTo, declared_facts
from ledger.model.kinds import ThrowKind
from ledger.model.mismatch import (
    AbsentHelper,
    Concerning,
    Condition,
    Detail,
    Miscount,
    Mismatch,
    MismatchKind,
    MissingSkill,
    Option,
    Shortfall,
    TooMany,
    WrongChoice,
    WrongTrigger,
)
from ledger.model.outcomes import Choice, DeathOutcome
from ledger.model.state import Table
from ledger.play.kinds import KINDS
from ledger.play.odds import ATTEMPTS
from ledger.play.party.events import NoteWritten
from ledger.replay.notes import keeping_key
from ledger.replay.story import note_ruling
from ledger.rulings.decide.facts import AMENDERS
from ledger.rulings.events import (
    Accepted,
    CopyMerged,
    CopyPreferred,
    PlayCorrected,
    PlayDisputed,
    PlayMoved,
    PlayRedone,
    PlayUndone,
    PlayUpheld,
    ResultNarrated,
)
from ledger.sealing.events import DiceSealed
from ledger.storage import snapshots
from ledger.storage.codec import EVENT_TYPES
from ledger.storage.formats import NEWEST
from tests.support.helpers import ROOT
from tests.support.kinds import all_facts, must_cover

pytestmark = pytest.mark.kinds

PASSING = Option(Choice.PASS, None, "", False)
KEYS = {
    "3/2": Miscount(thrown=3, due=2),
    "2/1": Shortfall(due=2, held=1),
    "4/2": TooMany(given=4, most=2),
    "7": Concerning(7),
    "@7": AbsentHelper(7),
    "rope": MissingSkill("rope"),
    "7/2": WrongTrigger(7, gives=2),
    "7/archetype": WrongTrigger(7, gives=None),
    "tie/add-to/7": WrongChoice(DeathOutcome.TIE, Choice.ADD_TO, 7, (PASSING,)),
    "gain/pass/None": WrongChoice(DeathOutcome.GAIN, Choice.PASS, None, ()),
    "no-purse": Condition.NO_PURSE,
    "rolled": "rolled",
}
WITHOUT_A_CORRECTED_MARK = {
    "init": {"identity"},
    "gap": {"through"},
    "rule": {"name"},
    "join": {"brought_in"},
    "edit": {"character", "add_skills", "drop_skills", "retired"},
    "roll": {"as_played"},
    "moment": {"character", "roll"},
    "death": {"character", "as_played"},
    "rebirth": {"character", "death", "choice", "subject", "as_played"},
    "paper-defining": {"character"},
    "paper-moment": {"character"},
    "challenge": {"as_played"},
    "opportunity": {"character", "challenge"},
    "rest": {"characters"},
    "recover": {"characters", "tokens"},
}
"""No one field of `Correct` replaces these. Some follow from other facts, and an amender corrects
a rebirth's choice with its subject. For the rest, the play is undone and entered again."""
FOUND_AS = {
    Miscount: [MismatchKind.DICE, MismatchKind.GM_DICE],
    Shortfall: [MismatchKind.TOKENS],
    TooMany: [MismatchKind.SKILL, MismatchKind.HELPER],
    Concerning: [MismatchKind.DEFINING, MismatchKind.MISS],  # DEAD is never upheld.
    AbsentHelper: [MismatchKind.HELPER],
    MissingSkill: [MismatchKind.SKILL, MismatchKind.SHEET],
    WrongTrigger: [MismatchKind.TRIGGER],
    WrongChoice: [MismatchKind.CHOICE],
    Condition: [MismatchKind.SHEET, MismatchKind.SKILL],
    str: [MismatchKind.SOURCE, MismatchKind.TARGET],
}


def ours_under(base):
    for kind in base.__subclasses__():
        if kind.__module__.startswith("ledger.") and attrs.has(kind):
            yield kind.__name__
        yield from ours_under(kind)


def test_every_event_has_a_kind_and_a_tag_of_its_own():
    classes = {*ours_under(Play), *ours_under(Ruling)}
    assert classes == {kind.__name__ for kind in EVENT_TYPES.values()}, "Add it to KINDS or RULINGS"


def test_every_command_of_play_is_decided_and_public():
    decided = {command.__name__ for command in PLAY_COMMANDS}
    assert set(ours_under(PlayCommand)) - {"Batch"} == decided, "Add it to its game's DECIDERS"
    assert decided - {"Start"} <= set(ledger.__all__), "Add it to ledger/__init__.py"


def test_every_whole_number_says_whether_it_refers_to_an_event():
    silent = [
        f"{holder.__name__}.{fact.name}"
        for holder, fact in all_facts()
        if int in fact.types and fact.refers_to is None
    ]
    assert not silent, (
        "Annotate it as an Amount, or as what it refers to: see ledger/model/facts.py"
    )


def test_whatever_a_release_does_not_know_raises_the_format():
    released = json.loads((ROOT / "tests/released/facts.json").read_text())
    newest_released = max(max(facts.values()) for facts in released.values())
    for holder, fact in all_facts():
        name = getattr(holder, "TAG", holder.__name__)
        since = max(fact.since_format, getattr(holder, "SINCE_FORMAT", 1))
        if fact.name in released.get(name, {}):
            assert since == released[name][fact.name], f"{name}.{fact.name}"
        else:
            assert since > newest_released, f"Give {name} a SINCE_FORMAT, or {fact.name} a Since"
        assert since <= NEWEST, "Raise NEWEST in ledger/storage/formats.py"


def test_every_fact_that_is_corrected_has_its_field_and_its_reader():
    fields = attrs.fields_dict(Correct)
    for holder, fact in all_facts():
        if fact.corrected:
            assert fact.corrected.by in fields, f"Correct lacks {fact.corrected.by}"
            by_hand = fact.corrected.read is None and Dice not in fact.types
            assert not by_hand or holder in AMENDERS, f"AMENDERS lacks {holder.__name__}"


def test_every_fact_of_play_can_be_corrected_unless_it_is_listed_as_left_out():
    for kind in KINDS:
        unmarked = {fact.name for fact in declared_facts(kind.event) if not fact.corrected}
        assert unmarked == WITHOUT_A_CORRECTED_MARK.get(kind.event.TAG, set()), (
            f"Mark the fact of {kind.event.__name__} as Corrected(...), or list it in this file"
        )


def test_every_event_with_dice_is_a_throw_with_an_outcome_and_odds():
    with_dice = {k.event for k in KINDS if any(Dice in f.types for f in declared_facts(k.event))}
    must_cover(with_dice, "The events with dice", Throw)
    must_cover({k.event for k in KINDS if isinstance(k, ThrowKind)}, "KINDS, as a ThrowKind", Throw)
    must_cover(ATTEMPTS, "ledger/play/odds.py", Throw)


def test_every_ruling_is_noted_on_the_table_unless_it_is_listed_as_left_out():
    rulings = [
        PlayDisputed(3, "Cocked"),
        PlayUpheld((3,), closes_disputes=True, accepted=(Accepted(3, "dice:2:1/2"),)),
        PlayUndone((3,)),
        PlayRedone(4, (3,)),
        PlayCorrected(3, NoteWritten("Rain")),
        ResultNarrated(3, "Well"),
        DiceSealed("00"),
    ]
    noted = set()
    for ruling in rulings:
        table = Table()
        note_ruling(table, Entry(5, ruling, 5, "", ""))
        if table != Table():
            noted.add(type(ruling))
    where = "note_ruling in ledger/replay/story.py, or this test's sample,"
    must_cover(noted, where, Ruling, but=(PlayMoved, CopyMerged, CopyPreferred))


def test_a_merges_conflict_can_name_every_revision():
    must_cover(DONE, "DONE in ledger/merging/merge.py", Revision)


@pytest.mark.parametrize(("spelled", "detail"), KEYS.items())
def test_a_mismatch_keeps_its_released_key_and_its_value_through_a_snapshot(spelled, detail):
    mismatch = Mismatch(MismatchKind.SHEET, 2, "Cause", "Step", detail=detail)
    assert mismatch.key == f"sheet:2:{spelled}"
    ((loaded,),) = snapshots.load(
        snapshots.dump(Table(mismatches={5: (mismatch,)}))
    ).mismatches.values()
    assert (loaded, type(loaded.detail)) == (mismatch, type(detail))


def further(number):
    return number + 100


def parts_of(annotation):
    yield annotation
    for part in get_args(annotation):
        yield from parts_of(part)


def with_its_events_further(detail):
    """Worked out from its annotations, and not from its text."""
    for name, annotation in getattr(type(detail), "__annotations__", {}).items():
        parts = list(parts_of(annotation))
        if int in parts:
            marks = [part for part in parts if isinstance(part, RefersTo)]
            assert marks, f"Annotate {name} as an Amount, or as what it refers to"
            if marks != [RefersTo.NOTHING] and getattr(detail, name):
                detail = detail._replace(**{name: further(getattr(detail, name))})
    return detail


def test_every_detail_has_a_sample_and_its_kinds():
    assert set(map(type, KEYS.values())) == set(FOUND_AS) == set(get_args(Detail))


@pytest.mark.parametrize("detail", KEYS.values(), ids=KEYS)
def test_a_merge_renumbers_the_events_in_an_upheld_key_and_nothing_else(detail):
    for kind in FOUND_AS[type(detail)]:
        there = Mismatch(kind, 2, "", "", detail=detail)
        here = Mismatch(kind, 102, "", "", detail=with_its_events_further(detail))
        merged = renumbered(Accepted(5, there.key), further)
        assert merged == Accepted(105, here.key), "See _BEFORE_AN_EVENT in ledger/model/mismatch.py"


def test_a_merge_renumbers_the_ruling_in_the_key_of_a_kept_note():
    assert renumbered(Accepted(5, keeping_key(7)), further) == Accepted(105, "note:107")
