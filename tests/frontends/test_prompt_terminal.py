"""What only a pseudo-terminal shows: keys, the status line, and a question in the shell."""

import pytest

from tests.support.terminal import CTRL_C, CTRL_D, TAB, UP, Terminal

pytestmark = pytest.mark.posix

pytestmark = pytest.mark.posix


@pytest.fixture
def open_terminal(moth):
    opened = []

    def start(*arguments):
        opened.append(Terminal(*arguments))
        return opened[-1]

    yield start
    for terminal in opened:
        terminal.child.close(force=True)


def test_tab_completes_news_arrives_and_history_outlives_the_prompt(ana, open_terminal):
    prompt = open_terminal("play")
    prompt.until(lambda: prompt.line == "moth>")
    ana("roll Ana Leapt --target 4 --dice 6 --by Pat")
    prompt.sees("@3 [Pat] Ana: Leapt")
    prompt.sees("Ana 1d 1m")
    prompt.type("roll ana", then="What they attempt:")
    prompt.type(CTRL_C, enter="")
    for keys, line in [("ro", "roll"), ("an", "roll Ana"), ("x +bell", '"Rang the bell"')]:
        prompt.press(keys + TAB)
        prompt.until(lambda line=line: prompt.line.endswith(line))
    prompt.type("4: 6")
    prompt.press("quit\r")
    assert (prompt.exit_code(), ana.sheet("Ana")["moments"][1]["text"]) == (0, "x")
    again = open_terminal("play")
    again.sees("Ana 1d 2m")
    again.press(UP + UP)
    again.sees('moth> roll Ana x --using "Rang the bell" 4: 6')
    again.type(CTRL_C, enter="")
    again.press(CTRL_D)
    assert again.exit_code() == 0


def test_a_ruling_shows_its_preview_and_asks_in_the_shell_too(ferry, open_terminal):
    shell = open_terminal("undo", "11")
    shell.sees("Store which?")
    assert "1. Let it all fall" in shell.text
    shell.press("1\r")
    assert (shell.exit_code(), [n for n in ferry.down() if n < 15]) == (0, [11, 12, 13, 14])
