"""The prompt's flows. Only the keys and the live screen need a real terminal."""

import shutil
from functools import partial
from io import BytesIO, TextIOWrapper

import pytest

from tests.support.helpers import bodies
from tests.support.typist import at_the_prompt

STORE = "Store this? [y/N]"


def test_it_leads_from_a_miss_through_death_to_a_reworded_rebirth(ana):
    screen = at_the_prompt(
        ana,
        "ana swam the millrace 4: 2",
        ("Does it kill Ana? [y/N]", "y"),
        ("How they die:", "Drowned at the weir"),
        ("Ana throws 1 die (Enter rolls for you):", "1 2"),
        ("Ana throws 1 die", "1"),
        ("The GM throws 1 die", "6"),
        ("Which:", "millrace"),
        ('Reword "swam the millrace" (Enter keeps it)', "Beat the weir"),
    )
    assert "That is 2 dice" in screen
    assert "moth die" not in screen
    assert ana.json("deaths")[0]["causes"][0]["how"] == "Drowned at the weir"
    assert ana.sheet("Ana")["defining_moments"][1]["text"] == "Beat the weir"


@pytest.mark.parametrize("answer", ["", "note --about ana She is back"])
def test_a_rebirth_stands_as_worded_after_enter_or_the_next_command(ana, answer):
    ana.play("roll ana Swam --target 4 --dice 2\ndie ana Drowned --dice 1 --gm-dice 6")
    at_the_prompt(ana, "rebirth ana", ("Which:", "1"), ("Reword", answer))
    assert ana.sheet("Ana")["defining_moments"][1]["text"] == "Swam"
    assert len(ana.json("log --type note")) == bool(answer)


def test_it_asks_for_what_is_missing(ana):
    at_the_prompt(
        ana,
        "roll",
        ("A character:", "an"),
        ("What they attempt:", "Leapt the wall"),
        ("Target:", "5"),
        ("Dice", "6 6"),
        ("Dice", "6"),
    )
    facts = bodies(ana.path)[2]["facts"]
    assert (facts["action"], facts["target"], facts["dice"]["faces"]) == ("Leapt the wall", 5, [6])


def test_join_asks_for_the_sheet_unless_the_line_gives_a_game(ana):
    at_the_prompt(
        ana,
        "join Bo",
        ("Player", "Sam"),
        ("First Defining Moment", ""),
        ("Skills", "hunting, animal handling"),
        "join Cy --moment Left home",
    )
    bo = ana.sheet("Bo")
    assert (bo["player"], bo["skills"], bo["tokens"]) == ("Sam", ["hunting", "animal handling"], 5)
    assert ana.sheet("Cy")["defining_moments"][0]["text"] == "Left home"


def test_no_mistake_ends_it(ana):
    mistakes = {
        "xyzzy": "`moth play --help` shows how",
        "ana leaps 4: 7": "A die cannot show 7",
        'note "open': "never closed",
        "sheet --nope": "There is no flag --nope",
        "log --last few": '--last takes a whole number, in digits, not "few"',
        "undo 99": "There is no event @99",
        "die ana fell": "has not rolled",
        "sheet --ledger other.db": "one ledger",
        "demo other.db": "one ledger",
        "play": "Give a FILE",
        "play missing.moth": "missing.moth",
    }
    stopped = ("roll ana", ("What they attempt:", KeyboardInterrupt()))
    screen = at_the_prompt(ana, *mistakes, *stopped, "note Still here")
    assert [cause for cause in mistakes.values() if cause not in screen] == []
    assert [row["type"] for row in ana.json("log")] == ["init", "join", "note"]


def test_it_follows_a_file_that_a_sync_tool_has_replaced(ana):
    shutil.copy(ana.path, "synced.db")
    ana("note Elsewhere --ledger synced.db")
    at_the_prompt(ana, partial(shutil.move, "synced.db", ana.path), "note Here")
    assert [row["facts"]["text"] for row in ana.json("log --type note")] == ["Elsewhere", "Here"]


def test_a_remedy_is_a_numbered_choice(ana):
    screen = at_the_prompt(ana, "ana leaps 4: 6 6", "1")
    assert "1. Keep it as played" in screen
    assert (ana.sheet("Ana")["loose_ends"], "moth roll" in screen) == ([3], False)


def test_it_compares_and_merges_and_asks_nothing_about_their_miss(ana):
    shutil.copy(ana.path, "their copy.db")
    ana("roll ana Slipped --target 4 --dice 1 --ledger", "their copy.db")
    screen = at_the_prompt(ana, "note Ours", "compare their copy.db", "1", (STORE, "y"))
    assert "[gm]" not in screen
    ana("note Theirs --ledger", "their copy.db")
    at_the_prompt(ana, "merge their copy.db", (STORE, "y"))
    assert [row["facts"]["text"] for row in ana.json("log --type note")] == ["Ours", "Theirs"]
    assert ana.sheet("ana")["moments"][0]["text"] == "Slipped"


def test_it_moves_narrates_and_settles(ana):
    ana.play("roll ana One --target 4 --dice 6,6 --as-played")
    ana.play("roll ana Two --target 4 --dice 5,5 --as-played\nnote Dusk")
    at_the_prompt(ana, "move 7 --after 2", "narrate 3 only just")
    assert "only just" in ana("show 3")
    assert ana.json("log --type move")[0]["stands"]
    screen = at_the_prompt(ana, "settle", ("Which:", "1"))
    assert "Nothing is left to settle" in screen
    assert ("[gm]" in screen, ana.sheet("ana")["loose_ends"]) == (False, [])


def test_without_a_terminal_it_reads_a_journal(ana, monkeypatch):
    monkeypatch.setattr("sys.stdin", TextIOWrapper(BytesIO(b"note One\nnote Two\n")))
    ana("play")
    assert len(ana.json("log --type note")) == 2
