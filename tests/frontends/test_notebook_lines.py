"""Lines as a notebook has them: numbered headings, and commands told with the name first."""

import re

import pytest

from tests.support.typist import at_the_prompt


def test_a_command_may_be_told_with_the_name_first(duo):
    told = """
        Session 1: The Ferry
        Ana leaps 5: 2
        Ana dies, pole through the chest: 2 vs 6
        Ana reborn, add to bell
        Ana slips 5: 2 1
        Ana died in the pit: 2 1 vs 2, pass
        Bo rests
        everyone rests
    """
    commands = """
        session The Ferry
        Ana leaps 5: 2
        die Ana pole through the chest: 2 vs 6
        rebirth Ana add to bell
        Ana slips 5: 2 1
        die Ana died in the pit: 2 1 vs 2, pass
        rest Bo
        rest all
    """
    stored = duo.facts_from_each(told, commands)
    assert stored[0] == stored[1]


def test_a_death_with_the_name_first_answers_whether_a_miss_kills(ana):
    screen = at_the_prompt(ana, "ana slips 4: 1", ("Does it kill", "ana dies, cold: 2 vs 2, pass"))
    assert (ana.json("log --type die")[0]["facts"]["how"], "Taken as no" in screen) == (
        "cold",
        False,
    )


@pytest.mark.parametrize(
    "text",
    [
        "Ana dies, crushed\nAna reborn, add to bell\nAna runs 4: 5 6",
        "Ana dies, crushed: 1 vs 6\nAna reborn, add to bell\nAna runs 4: 5 6",
        "join Odile, a sailor\nOdile swims 4: 1\nOdile dies, cold: 1 vs 6",
        "join Bo, a cook\neveryone rests",
        "Session 1: The Ferry, 5 Dec\nSession 2: The Mines",
    ],
)
def test_what_follows_from_a_line_in_a_notebooks_style_is_held_back(ana, text):
    said = ana.refused("play", ana.journal(text))
    assert re.findall(r"(?im)(?:^|\.moth, )line (\d+):", said) == ["1"]
