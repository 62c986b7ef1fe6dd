"""The prompt, through a pseudo-terminal."""

import shutil

import pytest

from tests.support.helpers import bodies
from tests.support.terminal import CTRL_C, CTRL_D, TAB, UP, Terminal

ROLL_FOR_ME = "(Enter rolls for you):"


@pytest.fixture
def open_terminal(moth):
    opened = []

    def start(*arguments):
        opened.append(Terminal(*arguments))
        return opened[-1]

    yield start
    for terminal in opened:
        terminal.child.close(force=True)


@pytest.fixture
def prompt(ana, open_terminal):
    terminal = open_terminal("play")
    terminal.until(lambda: terminal.line == "moth>")
    return terminal


def test_it_leads_from_a_miss_through_death_to_rebirth(ana, prompt):
    prompt.type("ana swam the millrace 4: 2", then="Does it kill Ana? [y/N]")
    prompt.type("y", then="How they die:")
    prompt.type("Drowned at the weir", then=f"Ana throws 1 die {ROLL_FOR_ME}")
    prompt.type("1 2", then=ROLL_FOR_ME)
    prompt.sees("That is 2 dice")
    prompt.type("1", then=f"The GM throws 1 die {ROLL_FOR_ME}")
    prompt.type("6", then="Which:")
    prompt.sees("Ana DEAD 1d 1m")
    prompt.type("millrace")
    prompt.sees("Ana 2d 0m")
    assert "moth die" not in prompt.text
    assert ana.json("deaths")[0]["causes"][0]["how"] == "Drowned at the weir"
    assert ana.sheet("Ana")["defining_moments"][1]["text"] == "swam the millrace"
    prompt.press(CTRL_D)
    assert prompt.exit_code() == 0


def test_it_asks_for_what_is_missing(ana, prompt):
    prompt.type("roll", then="A character:")
    prompt.type("an", then="What they attempt:")
    prompt.type("Leapt the wall", then="Target:")
    prompt.type("5", then=ROLL_FOR_ME)
    prompt.type("6 6", then=ROLL_FOR_ME)
    prompt.type("6")
    facts = bodies(ana.path)[2]["facts"]
    assert (facts["action"], facts["target"], facts["dice"]["faces"]) == ("Leapt the wall", 5, [6])


def test_a_command_in_place_of_an_answer_is_run(ana, prompt):
    prompt.type("ana slips 4: 1", then="[y/N]")
    prompt.type("note only a bruise")
    assert [row["type"] for row in ana.json("log --last 3")] == ["roll", "moment", "note"]


def test_no_mistake_ends_it(ana, prompt):
    mistakes = {
        "shet": "Did you mean `sheet`?",
        "ana leaps 4: 7": "A die cannot show 7",
        'note "open': "never closed",
        "sheet --nope": "No such option",
        "undo 99": "There is no event @99",
        "die ana fell": "has not rolled",
        "sheet --ledger other.db": "one ledger",
        "demo other.db": "one ledger",
        "play": "Give a FILE",
        "play missing.moth": "missing.moth",
    }
    for line, cause in mistakes.items():
        prompt.type(line)
        prompt.sees(cause)
    prompt.type("roll ana", then="What they attempt:")
    prompt.type(CTRL_C, enter="")
    prompt.type("note Still here")
    assert [row["type"] for row in ana.json("log")] == ["init", "join", "note"]


def test_play_from_another_process_shows_up_while_it_waits(ana, prompt):
    ana("roll Ana Leapt --target 4 --dice 6 --by Pat")
    prompt.sees("@3 [Pat] Ana: Leapt")
    prompt.sees("Ana 1d 1m")


def test_it_follows_a_file_that_a_sync_tool_has_replaced(ana, prompt):
    shutil.copy(ana.path, "synced.db")
    ana("note Elsewhere --ledger synced.db")
    shutil.move("synced.db", ana.path)
    prompt.type("note Here")
    assert [row["facts"]["text"] for row in ana.json("log --type note")] == ["Elsewhere", "Here"]


def test_tab_completes_and_history_outlives_the_prompt(ana, prompt, open_terminal):
    for keys, line in [("ro", "roll"), ("an", "roll Ana"), ("x +bell", '"Rang the bell"')]:
        prompt.press(keys + TAB)
        prompt.until(lambda line=line: prompt.line.endswith(line))
    prompt.type("4: 6")
    prompt.press("quit\r")
    assert (prompt.exit_code(), ana.sheet("Ana")["moments"][0]["text"]) == (0, "x")
    again = open_terminal("play")
    again.sees("Ana 1d 1m")
    again.press(UP + UP)
    again.sees('moth> roll Ana x --using "Rang the bell" 4: 6')


def test_a_ruling_shows_its_preview_and_asks_in_the_shell_too(ferry, open_terminal):
    for answer, code, down in (("n", 1, []), ("y", 0, [11, 12, 13, 14])):
        shell = open_terminal("undo", "11")
        shell.sees("Store this? [y/N]")
        assert "Falls" in shell.text
        shell.press(f"{answer}\r")
        assert (shell.exit_code(), [n for n in ferry.down() if n < 15]) == (code, down)


def test_without_a_terminal_it_reads_a_journal(ana):
    assert ana.process("play", input="note One\nnote Two\n").returncode == 0
    assert len(ana.json("log --type note")) == 2


def test_a_remedy_is_a_numbered_choice(ana, prompt):
    prompt.type("ana leaps 4: 6 6")
    prompt.sees("1. Keep it as played")
    prompt.type("1")
    assert (ana.sheet("Ana")["loose_ends"], "moth roll" in prompt.text) == ([3], False)
