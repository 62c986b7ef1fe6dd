"""No command, and no field of one, is missing from the shared table by accident."""

import ast
from typing import get_args

import attrs
import pytest

from cli.discord import gm_commands, player_commands, slash
from cli.discord.buttons import HANDLERS
from cli.discord.memory import ButtonKind
from cli.seats.permissions import FOR_PLAYERS, GM_ONLY
from cli.web import form_commands as forms
from ledger.facade import PLAY_COMMANDS
from ledger.rulings.commands import AnyRuling, Correct
from tests.support.helpers import ROOT

pytestmark = pytest.mark.kinds

COMMANDS = {kind.__name__: kind for kind in (*PLAY_COMMANDS, *get_args(AnyRuling))}
WEB = "cli/web/form_commands.py"
DISCORD = ("cli/discord/player_commands.py", "cli/discord/gm_commands.py")


def own_fields(kind):
    """Without those that every command has, and `as_played`, which only a remedy sets."""
    own = [field.name for field in attrs.fields(kind) if not field.kw_only]
    return [name for name in own if name != "as_played"]


def fields_given(*paths):
    """Each command that these files make, with the fields that they give it."""
    given = {}
    for path in paths:
        for call in ast.walk(ast.parse((ROOT / path).read_text("utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") in COMMANDS:
                kind = COMMANDS[call.func.id]
                fields = given.setdefault(kind, set())
                fields.update(own_fields(kind)[: len(call.args)])
                fields.update(keyword.arg for keyword in call.keywords)
    return given


def test_it_is_decided_for_every_command_whether_a_player_may_give_it():
    undecided = set(COMMANDS.values()) - (set(FOR_PLAYERS) ^ GM_ONLY)
    assert not undecided, "Put each in FOR_PLAYERS or in GM_ONLY, in cli/seats/permissions.py."


@pytest.mark.parametrize(
    ("paths", "lists", "made_elsewhere"),
    [([WEB], forms, {Correct}), (DISCORD, slash, set())],
    ids=["web", "discord"],
)
def test_every_command_and_field_is_carried_or_listed_as_left_out(paths, lists, made_elsewhere):
    given = fields_given(*paths)
    advice = f"Add it to {' or '.join(paths)}, or list it as left out in {lists.__name__}."
    assert set(COMMANDS.values()) - set(given) - made_elsewhere == lists.COMMANDS_LEFT_OUT, advice
    for kind, fields in given.items():
        left_out = lists.FIELDS_LEFT_OUT.get(kind, set())
        assert set(own_fields(kind)) - fields == left_out, f"{kind.__name__}: {advice}"


def test_every_discord_command_and_option_has_a_description():
    placeholder = "…"  # What discord.py shows in place of one.
    for command in (*player_commands.COMMANDS, *gm_commands.gm.commands):
        where = f"/{command.qualified_name} in {command.module.replace('.', '/')}.py"
        assert command.description != placeholder, f"{where} needs a docstring"
        bare = [each.name for each in command.parameters if each.description == placeholder]
        assert not bare, f"{where} needs @describe for {', '.join(bare)}"


def test_every_kind_of_discord_button_does_something():
    assert set(HANDLERS) == set(ButtonKind), "See HANDLERS in cli/discord/buttons.py."
