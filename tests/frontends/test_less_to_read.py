"""Answers and help that say a thing once."""

import re

import pytest

from cli.listing import AN_EVENING, COMMANDS
from cli.shell import registry
from cli.shell.grouped_help import FLAG_GROUPS
from tests.support.helpers import to_paste
from tests.support.typist import at_the_prompt

MISS = "roll Ana Leapt --target 4 --dice 1"


def test_a_rule_is_said_once_in_a_session_and_then_a_miss_is_two_lines(ana):
    first, second = ana(MISS), ana(MISS)
    assert "it can kill" in first
    assert to_paste(first) == ["die Ana HOW"]
    assert second.splitlines() == [
        "@5 Ana: Leapt (target 4, entered 1): miss.",
        "  At death Ana would roll 1 die and the GM 2 dice.",
    ]
    assert "the player narrates" in ana("roll Ana Ran --target 4 --dice 5")
    ana("session")
    assert "it can kill" in ana(MISS)


def test_a_moment_is_echoed_only_in_words_of_its_own(ana):
    assert "noted" not in ana(MISS)
    assert 'noted the moment "Fell hard"' in ana(MISS, "--moment", "Fell hard")


@pytest.mark.parametrize(("rule", "warned"), [("miss", True), ("one-die", False)])
def test_the_loss_of_the_last_die_is_explained_once(ana, rule, warned):
    ana(f"rule empty-pool {rule}")
    ana(MISS)
    ana("die Ana Fell --dice 6 --gm-dice 1")
    assert ("empty-pool and keep-last-die" in ana("rebirth Ana")) == warned
    assert "last die" not in ana("roll Ana Again --target 4")


def test_the_help_explains_an_evenings_commands_and_names_every_other(moth):
    said = moth("--help")
    explained, _, named = said.partition("The rest")
    assert re.findall(r"(?m)^  (\w+) ", explained) == list(AN_EVENING)
    assert set(re.findall(r"\w+", named)) >= set(COMMANDS) - set(AN_EVENING)
    assert moth("help") == said
    assert moth("help undo") == moth("--ledger other.db help undo") == moth("undo --help")


@pytest.mark.kinds
def test_every_flag_of_correct_is_under_one_heading(moth):
    grouped = [flag for flags in FLAG_GROUPS["correct"].values() for flag in flags]
    parameters = registry.command("correct").params
    own = [each for each in parameters if each.name not in (*registry.SHARED, "number")]
    assert sorted(grouped) == sorted(each.opts[0] for each in own), "cli/shell/grouped_help.py"
    assert re.search(r"(?s)A death:\s+--gm-dice.*Options:.*--ledger", moth("correct --help"))


def test_reroll_is_pointed_to_the_flag(moth):
    assert "correct N --reroll" in moth.run("reroll 38").err


def test_an_opportunity_takes_its_benefit_as_a_flag_too(party):
    party("challenge Riya Leapt --dice 1,1")
    assert "once" in party.refused("opportunity Riya token Gold --benefit effect", code=2)
    assert "learn something. Tracks" in party("opportunity Riya --benefit information Tracks")


@pytest.mark.parametrize("shell", ["pwsh", None])
def test_under_powershell_a_bare_undo_warns_and_gives_the_way_back(ana, monkeypatch, shell):
    monkeypatch.setattr("cli.terminal.powershell.powershell", lambda: shell)
    ana(MISS)
    said = ana("undo --yes")
    assert to_paste(said) == (["redo 5"] if shell else [])
    assert to_paste(ana("redo --yes")) == (["undo 3"] if shell else [])
    assert "PowerShell" not in ana("undo 3 --yes")
    assert ana.json("redo --yes")["stored"]


def test_wrong_turns_towards_earlier_play_are_pointed_the_right_way(ana):
    ana("session")
    assert "undo --since 2" in ana.refused("undo 2-3")
    assert "such as @1" in ana.refused("note Rain --after-session 0")
    screen = at_the_prompt(ana, "session 1", ("This begins session", ""), "help")
    assert screen.count("--after-session 1") == 2
    assert ana.json("log")[-1]["number"] == 3
    assert "--helper" in ana.refused("play", ana.journal("challenge Ana Ran --help Bo"))


def test_a_journal_that_was_undone_is_not_said_to_be_in_the_ledger(ana):
    journal = ana.journal("note Rain")
    ana("play", journal)
    ana("undo")
    assert "all of it was undone" in ana.refused("play", journal)
