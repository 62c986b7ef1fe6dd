import pytest

from tests.support.helpers import to_paste
from tests.support.terminal import Terminal


@pytest.fixture
def ruled(ferry):
    """Inés keeps her death, but not the roll whose moment she promoted."""
    ferry("note --about ines --after 14", "Her sister weeps at the grave")
    ferry("correct 13 --story")
    assert "Her sister weeps" in ferry("undo 11 --yes").partition("no longer be true")[2]
    return ferry


def test_away_from_a_terminal_it_lists_remedies_and_following_them_settles_all(ruled):
    kinds = [question["kind"] for question in ruled.json("settle ines")]
    assert (kinds[0], kinds[1], kinds[-1]) == ("rebirth", "loose_ends", "note")
    assert ruled.json("settle zoe") == []
    for _ in range(len(kinds) + 1):
        for line in to_paste(ruled("settle"))[:1]:
            ruled(line, "--yes")
    assert "Nothing is left" in ruled("settle")
    assert ruled.json("audit --strict")["intact"]


def test_a_kept_note_is_asked_about_again_only_after_another_ruling(ruled):
    ruled("uphold 57")
    assert "sister" not in ruled("settle")
    ruled("undo 13 --yes")
    assert "sister" in ruled("settle")


@pytest.mark.posix
def test_at_a_terminal_it_asks_one_question_at_a_time(ruled):
    terminal = Terminal("settle", "ines")
    terminal.until(lambda: terminal.line == "Which:")
    terminal.type("1", then="Which:")
    while "sister" not in terminal.text.rpartition("left. Enter")[2]:
        terminal.type("", then="Which:")
    terminal.type("reword", then="New wording:")
    terminal.press("Her sister laughs\r")
    assert terminal.exit_code() == 0
    assert ruled.json("show 57")["facts"]["text"] == "Her sister laughs"
    assert 14 not in ruled.sheet("ines")["loose_ends"]
