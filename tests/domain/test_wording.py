"""Every kind and every fact is put into words. A failure here names the place that lacks one."""

from enum import Enum
from typing import Annotated, get_args, get_origin

import attrs
import pytest

from cli.render.log import around_dice
from cli.render.play import MEANINGS, THROW_KEYS
from ledger import Campaign, Join, Roll
from ledger.model import outcomes
from ledger.model.dice import Dice, as_dice
from ledger.model.events import Entry, Event, Play, Ruling, Throw
from ledger.model.facts import declared_facts
from ledger.storage.codec import EVENT_TYPES
from projections.log import Filter, Log
from projections.stories.beats import PARTICULARS
from projections.stories.tracing import TEXT_THAT_RULES_READ
from projections.wording.events import describe
from projections.wording.facts import fact_text
from projections.wording.nouns import NOUNS
from projections.wording.play import PLAY_SENTENCES
from projections.wording.rulings import RULING_SENTENCES
from tests.support.kinds import must_cover

pytestmark = pytest.mark.kinds

LEFT_OUT_OF_SENTENCES = {
    "init": {"identity"},
    "gap": {"through"},
    "roll": {"using", "as_played"},
    "moment": {"roll"},
    "death": {"miss", "as_played"},
    "rebirth": {"death", "as_played"},
    "challenge": {"as_played"},
}
LEFT_OUT_OF_BEATS = {
    "roll": {"character", "as_played"},
    "death": {"character", "miss", "as_played"},
    "challenge": {"as_played"},
}
LEFT_OUT_OF_MEANINGS = {
    *("init", "gap", "session", "rule", "trigger"),
    *("join", "edit", "moment", "paper-defining", "paper-moment"),
}
"""After these, the terminal has nothing to add to the sentence."""
LEFT_OUT_OF_NOUNS = {
    *("roll", "moment", "death", "rebirth", "challenge", "rest", "trigger", "session", "note"),
    *("gap", "dispute", "uphold", "undo", "redo", "move", "narration", "merge", "prefer"),
    "seal",
}
"""These go by their tag, as in: 2 rolls."""
LEFT_OUT_OF_PARTICULARS = {"init", "gap", "session", "rule", "trigger", "moment"}
"""These have no beat in a timeline, or are told there in their own sentence."""
MERE_WORDING = {
    *("action", "how", "text", "title", "result", "moment"),
    *("name", "player", "identity", "why_death_fails"),
}
ANA, BO = 2, 3


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "words.db", "Words") as made:
        for name in ("Ana", "Bo"):
            made.execute(Join(name, moment=f"Born as {name}"))
        yield made


def holds_several(annotation):
    if get_origin(annotation) is Annotated:
        annotation = get_args(annotation)[0]
    return get_origin(annotation) is tuple


def two_values(kind, fact):
    samples = {str: ("one", "two"), bool: (False, True), int: (ANA, BO)}
    samples[Dice] = as_dice([1]), as_dice([2])
    (held,) = fact.types - {type(None)}
    values = list(held)[:2] if issubclass(held, Enum) else samples[held]
    if holds_several(attrs.fields_dict(kind)[fact.name].type):
        return [(value,) for value in values]
    return values


def variations(kind):
    """Each fact, with two events that differ only in it."""
    facts = declared_facts(kind)
    first = kind(**{fact.name: two_values(kind, fact)[0] for fact in facts})
    for fact in facts:
        yield fact, (first, attrs.evolve(first, **{fact.name: two_values(kind, fact)[1]}))


def test_every_kind_has_a_sentence():
    must_cover(PLAY_SENTENCES, "PLAY_SENTENCES in projections/wording/play.py", Play)
    must_cover(RULING_SENTENCES, "RULING_SENTENCES in projections/wording/rulings.py", Ruling)


@pytest.mark.parametrize(
    ("name", "path", "table", "base", "left_out"),
    [
        ("MEANINGS", "cli/render/play.py", MEANINGS, Play, LEFT_OUT_OF_MEANINGS),
        ("NOUNS", "projections/wording/nouns.py", NOUNS, Event, LEFT_OUT_OF_NOUNS),
        ("PARTICULARS", "projections/stories/beats.py", PARTICULARS, Play, LEFT_OUT_OF_PARTICULARS),
    ],
    ids=["meanings", "nouns", "particulars"],
)
def test_no_kind_falls_back_on_the_default_by_accident(name, path, table, base, left_out):
    where = f"{name} in {path} (or LEFT_OUT_OF_{name} in {__file__})"
    must_cover(table, where, base, but=[EVENT_TYPES[tag] for tag in left_out])


def test_every_throw_has_its_dice_in_a_timeline_and_in_json():
    throws = {kind for kind in PARTICULARS if issubclass(kind, Throw)}
    must_cover(throws, "PARTICULARS in projections/stories/beats.py", Throw)
    must_cover(THROW_KEYS, "THROW_KEYS in cli/render/play.py", Throw)


def test_a_throws_beat_carries_every_fact_that_is_not_listed_as_left_out(campaign):
    history = campaign.history()
    ana = history.table.characters[ANA]
    for kind, particulars in PARTICULARS.items():
        if issubclass(kind, Throw):
            silent = {
                fact.name
                for fact, (one, other) in variations(kind)
                if particulars(history, ana, 4, one) == particulars(history, ana, 4, other)
            }
            where = f"See Beat, and {kind.__name__}, in projections/stories/beats.py"
            assert silent == LEFT_OUT_OF_BEATS[kind.TAG], where


def test_a_sentence_carries_every_fact_that_is_not_listed_as_left_out(campaign):
    history = campaign.history()
    for kind in PLAY_SENTENCES:
        silent = {
            fact.name
            for fact, events in variations(kind)
            if len({describe(history, Entry(4, each, 4, "", "GM")) for each in events}) == 1
        }
        left_out = LEFT_OUT_OF_SENTENCES.get(kind.TAG, set())
        assert silent == left_out, f"See {kind.__name__} in projections/wording/play.py"


def test_every_fact_is_worded_from_its_declaration(campaign):
    history = campaign.history()
    for kind in PLAY_SENTENCES:
        for fact, events in variations(kind):
            first, second = (fact_text(history, each, fact) for each in events)
            assert first != second, f"{kind.__name__}.{fact.name}"


def test_every_text_is_either_read_by_a_rule_or_mere_wording():
    facts = (fact for kind in PLAY_SENTENCES for fact in declared_facts(kind))
    texts = {fact.name for fact in facts if str in fact.types}
    assert texts - MERE_WORDING == TEXT_THAT_RULES_READ, (
        "List it in MERE_WORDING here, or in TEXT_THAT_RULES_READ in projections/stories/tracing.py"
    )


def test_every_outcome_choice_and_benefit_has_its_words():
    thrown = {*outcomes.RollOutcome, *outcomes.DeathOutcome, *outcomes.ChallengeOutcome}
    assert set(outcomes.OUTCOME_WORDS) == thrown
    assert set(outcomes.DEATH_WORDS) == set(outcomes.DeathOutcome)
    assert set(outcomes.CHOICE_WORDS) == set(outcomes.Choice)
    assert set(outcomes.BENEFIT_WORDS) == set(outcomes.Benefit)


def test_a_page_draws_the_real_dice_though_the_action_reads_like_a_throw(campaign):
    campaign.execute(Roll("Ana", "Said (entered 5): no", 4, using=["Born"], dice=[5]))
    (row,) = Log(campaign.history()).rows(Filter(types=frozenset({"roll"})))
    assert around_dice(row) == [
        ("Ana: Said (entered 5): no (target 4, entered ", (5,)),
        ("): success.", ()),
    ]
