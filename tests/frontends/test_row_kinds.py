"""A spreadsheet has a row for every kind of play, and the row carries every fact both ways."""

import attrs
import pytest

from cli.spreadsheet.columns import KIND_OF_EVENT, WITHOUT_A_ROW
from ledger import (
    BeginSession,
    Campaign,
    Challenge,
    Die,
    Edit,
    Join,
    Note,
    Promote,
    Recover,
    Rest,
    Roll,
    SetHouseRule,
    SetTrigger,
    TakeOpportunity,
)
from ledger.model.events import Play
from ledger.model.facts import declared_facts
from tests.support.kinds import must_cover

pytestmark = pytest.mark.kinds

WHERE = "cli/spreadsheet/kinds/"
LEFT_OUT = {"as_played"}  # A loose end is exported in its own way.
EVERY_FACT = [
    BeginSession(),
    SetHouseRule("targets", "1-6"),
    Join("Ana", moment="Born", skills=["rope"], archetype="bard", tokens=6),
    Join("Bo", tokens=5, defining=[("Sang", 2)], gathered=[("Swam", "miss")], deaths=2),
    Roll("Ana", "Leapt", 5, dice=[1], moment="The leap"),
    Die("Ana", "Fell", dice=[1], gm_dice=[6], choice=Promote("last", "Flew")),
    Challenge("Ana", "Climbed", no_gear=True, helpers=["Bo"], dice=[1, 2, 3]),
    Challenge("Ana", "Tied", skills=["rope"], dice=[2]),
    TakeOpportunity("Ana", "effect"),
    SetTrigger("A song", 1, "bard"),
    Recover(["Ana"], "A song"),
    Rest(["Ana", "Bo"]),
    Note("Rain", about="Bo"),
    Join("Cy", skills=["lore"]),
    Edit("Cy", rename="Cyd"),
    Edit("Cyd", player="Kim"),
    Edit("Cyd", add_skills=["song"]),
    Edit("Cyd", drop_skills=["lore"]),
    Edit("Cyd", archetype="monk"),
    Edit("Cyd", tokens=2),
    Edit("Cyd", moment="Woke"),
    Edit("Cyd", retired=True),
]


def with_every_text(command):
    """So a new text fact is tried with no change here."""
    empty = [key for key, value in attrs.asdict(command, recurse=False).items() if value == ""]
    return attrs.evolve(command, **{key: f"Some {key}" for key in empty if key != "word"})


def play_in(campaign):
    history = campaign.history()
    return [history.entry(number).event for number in range(2, history.head + 1)]


@pytest.fixture
def results(moth):
    with Campaign.create(moth.folder / "played.db", "Test") as campaign:
        return [campaign.execute(with_every_text(command)) for command in EVERY_FACT]


def test_every_kind_of_play_has_a_row():
    must_cover(KIND_OF_EVENT, WHERE, base=Play, but=WITHOUT_A_ROW)


def why_never_stored(kind, fact, commands):
    """`commands` are those of the sample that stored this kind."""
    name = f"{kind.__name__}.{fact.name}"
    decide = f"{kind.__module__.rpartition('.')[0].replace('.', '/')}/decide.py"
    for command in commands:
        field = attrs.fields_dict(type(command)).get(fact.name)
        if field and getattr(command, field.name) != field.default:
            return f"{decide} does not pass {type(command).__name__}.{field.name} on to {name}"
    return f"EVERY_FACT in {__file__} does not try {name}, or {decide} does not pass it on"


def test_the_sample_gives_every_fact_a_value(results):
    for kind in KIND_OF_EVENT:
        stored = [
            (result.command, entry.event)
            for result in results
            for entry in result.entries
            if type(entry.event) is kind
        ]
        commands = [command for command, _ in stored]
        for fact in declared_facts(kind):
            tried = any(getattr(event, fact.name) != fact.default for _, event in stored)
            assert tried or fact.name in LEFT_OUT, why_never_stored(kind, fact, commands)


def test_every_fact_comes_back_from_its_row(moth, results):
    played = [entry.event for result in results for entry in result.entries]
    moth("export log.csv --ledger played.db")
    moth("init Test --ledger copy.db")
    moth("import log.csv --ledger copy.db")
    with Campaign.open(moth.folder / "copy.db") as copy:
        for ours, theirs in zip(played, play_in(copy), strict=True):
            assert theirs == ours, f"its row in {WHERE} loses a fact"
