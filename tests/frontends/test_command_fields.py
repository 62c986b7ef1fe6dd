"""The shell can give every command and each of its fields, by the line that is offered to paste."""

import shlex

import attrs
import pytest

from cli.journal.script import read_line
from cli.listing import COMMANDS
from cli.render.command_lines import command_line
from ledger import Promote, Rebirth
from ledger.facade import PLAY_COMMANDS
from ledger.model.dice import Dice
from ledger.model.errors import Refusal
from ledger.model.facts import declared_facts
from ledger.play.party.commands import Start
from ledger.rulings.commands import AnyRuling, Move, Narrate
from tests.support.kinds import must_list

pytestmark = pytest.mark.kinds

EVERY_COMMAND = (*PLAY_COMMANDS, *AnyRuling.__args__)
LEFT_OUT = {(Rebirth, "as_played"), (Narrate, "on"), (Start, "after"), (Start, "after_session")}
LISTING = "COMMANDS in cli/listing.py"
OWN_VALUES = {
    "on": "2026-09-03",
    "played_on": "2026-09-03",
    "choice": Promote("Leapt"),
    "defining": [("Sang", 2)],
    "gathered": [("Swam", "miss")],
}


def value_for(field):
    if field.name in OWN_VALUES:
        return OWN_VALUES[field.name]
    for kind, value in {Dice: [3, 5], bool: True, str: f"Some {field.name}", int: 4}.items():
        if kind in field.types:
            return value
    raise AssertionError(f"OWN_VALUES in {__file__} needs one for {field.name}")


def fields_to_try():
    for kind in EVERY_COMMAND:
        for field in declared_facts(kind):
            if (kind, field.name) not in LEFT_OUT:
                yield pytest.param(kind, field, id=f"{kind.__name__}.{field.name}")


def listing_of(kind):
    for word, listing in COMMANDS.items():
        if kind.__name__ in listing.gives:
            return word, listing
    raise AssertionError(f"{LISTING} lacks {kind.__name__}")


def test_every_command_is_listed():
    listed = {name for each in COMMANDS.values() if each.in_journals for name in each.gives}
    must_list(listed, [kind.__name__ for kind in EVERY_COMMAND], LISTING)


@pytest.mark.parametrize(("kind", "field"), list(fields_to_try()))
def test_a_field_is_read_back_from_its_line(kind, field):
    word, listing = listing_of(kind)
    tried = {field.name}
    if field.name in listing.arguments:
        tried |= set(listing.arguments)
    if kind is Move and field.name != "after_session":
        tried.add("after")
    values = {
        each.name: value_for(each)
        for each in declared_facts(kind)
        if each.name in tried or each.default is attrs.NOTHING
    }
    command = kind(**values)
    place = f"`{word}` in cli/{listing.module.replace('.', '/')}.py does not carry {field.name}"
    try:
        read, _ = read_line(shlex.split(command_line(command))[1:])
    except Refusal as refusal:
        pytest.fail(f"{place}: {refusal.cause}")
    assert read == command, place
