"""A remedy as a line to paste means the command that it stands for."""

import shlex

import pytest

from cli.journal.script import read_line
from cli.parsing.pasting import unescaped
from cli.render.command_lines import command_line
from ledger import (
    AcceptLooseEnds,
    BeginSession,
    Challenge,
    Correct,
    Die,
    Dispute,
    Edit,
    Join,
    Note,
    Pass,
    Promote,
    Rebirth,
    Recover,
    Redo,
    Rest,
    Roll,
    SetHouseRule,
    SetTrigger,
    TakeOpportunity,
    Undo,
    Uphold,
    highest_only,
)
from tests.support.helpers import to_paste


@pytest.mark.parametrize(
    "command",
    [
        BeginSession("Low Water", on="2026-09-03", by="Kim"),
        Note('It\'s "$5"', about="Ana", after=3),
        SetHouseRule("targets", "1-6"),
        Join("Bo", "Sam", skills=["a", "b"], tokens=0, defining=[("E=mc2", 2)], deaths=1),
        Edit("Ana", add_skills="song", drop_skills="lore", archetype="", retired=False),
        Roll("Ana", "Ran far", 4, "all", [1, 6], as_played=True),
        Roll("Ana", "Ran", 4, [], []),
        Die("Ana", "Fell", highest_only(2), highest_only(6), True, Promote("@3", "Flew")),
        Rebirth("Ana", Pass()),
        Challenge("Ana", "Up", "rope", True, ["Bo", "Cy"]),
        TakeOpportunity("Ana", "token"),
        Rest(everyone=True),
        SetTrigger("A meal", 2, "bard"),
        Recover(["Ana", "Bo"], "@7"),
        Dispute(3, "Cocked"),
        Uphold([3, 4]),
        AcceptLooseEnds(),
        AcceptLooseEnds("Ana"),
        Undo(3, since=True),
        Undo(character="Ana"),
        Redo(9),
        Correct(3, story=False, no_gear=False, skills=[], helpers=[], tokens="none", played_on=""),
    ],
    ids=command_line,
)
def test_the_line_is_read_back_as_the_same_command(command):
    assert read_line(unescaped(shlex.split(command_line(command))[1:])) == (command, False)


def test_the_line_names_the_ledger_that_was_named(moth):
    moth("init Test --ledger 'my game.db'")
    moth("join Ana --moment Born --ledger 'my game.db'")
    (line,) = to_paste(moth.refused("roll Ana Ran --target 4 --dice 66 --ledger 'my game.db'"))
    assert moth.json(line)["outcome"] == "success"
