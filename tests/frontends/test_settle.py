import pytest

from tests.support.helpers import EXAMPLES, to_paste
from tests.support.terminal import Terminal
from tests.support.typist import at_the_prompt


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


@pytest.fixture
def salt(moth):
    moth("play", EXAMPLES / "salt-road.moth")
    return moth


def test_a_question_shows_its_play_and_new_dice_are_previewed(ana):
    ana("roll Ana Leapt --target 4 --dice 6,6 --as-played")
    script = ["settle", ("Which", "enter"), ("Dice for @3", "1"), ("Store this?", "n")]
    screen = at_the_prompt(ana, *script)
    assert "Leapt (target 4, entered 6 6)" in screen
    assert "success → miss" in screen
    assert ana.json("show 3")["facts"]["dice"]["faces"] == [6, 6]


def test_a_move_that_loosened_its_play_can_be_taken_back(salt):
    sheets = salt.json("sheet")
    salt("move 12 --with-effects --after 31 --yes")
    said = salt("settle")
    assert said.count("Take back the move @58 of @12") == 1
    assert "@15), which was not on the sheet" in said
    salt(next(line for line in to_paste(said) if "move 12" in line), "--yes")
    assert (salt.json("sheet"), salt.json("settle")) == (sheets, [])


def test_a_move_is_not_blamed_for_what_was_loose_before(ana):
    ana.play("roll Ana Leapt --target 4 --dice 6,6 --as-played\nnote Rain")
    ana("move 3 --after 5 --yes")
    said = ana("settle")
    assert "Enter 1 die for @3" in said
    assert "Take back" not in said


def test_a_note_is_doubted_only_while_a_move_puts_it_before_the_play_that_it_followed(salt):
    assert salt.json("move 19 --with-effects --after 28 --yes")["notes"] == []
    assert salt.json("move 19 --with-effects --after 30 --yes")["notes"] == [29]
    assert [each["events"] for each in salt.json("settle")] == [[29]]
    salt("move 19 --with-effects --after 18 --yes")
    assert salt.json("settle") == []


def test_a_preview_names_its_one_loose_end(ana):
    ana.play("roll Ana Leapt --target 4 --dice 6\nroll Ana Slid --target 4 --dice 1")
    ana("die Ana Fell --dice 1 --gm-dice 6,6")
    screen = at_the_prompt(ana, "undo 3", ("Store this?", "n"))
    assert '@7 (Ana\'s death "Fell"): the GM threw 1 die more' in screen


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("correct 7 6", "`correct 7 --dice 6`"),
        ("move 7 9", "`move 7 after N`"),
        ("correct 7", "Its facts are text, result, moment, target, using, dice"),
    ],
)
def test_a_ruling_that_lacks_its_flag_is_told_which(salt, line, advice):
    assert advice in " ".join(at_the_prompt(salt, line).split())


def test_a_move_is_not_blamed_for_what_a_later_ruling_loosened(ana):
    ana.play("""
        roll Ana Slid --target 4 --dice 1
        die Ana Fell --dice 1 --gm-dice 6 --add-to bell
        roll Ana Leapt --target 4 --dice 6,6
        note Rain
    """)
    ana("move 7 --after 9 --yes")
    ana("undo 3 --yes")
    said = ana("settle")
    assert ("Enter 1 die for @7" in said, "Take back" in said) == (True, False)


def test_a_note_that_was_itself_moved_ahead_of_play_is_not_doubted(ana):
    ana.play("roll Ana Leapt --target 4 --dice 6\nnote Rain\nnote Proud --about Ana")
    ana("move 3 --after 5 --yes")
    ana("move 6 --after 2 --yes")
    assert ana.json("settle") == []


def test_a_question_names_all_that_letting_its_play_stand_accepts(salt):
    salt("undo 12 --yes")
    said = " ".join(salt("settle").split())
    assert "Letting @34 stand accepts this too: the GM threw 1 die fewer" in said


def test_a_move_that_loosens_only_its_own_play_is_previewed_at_a_terminal(ana):
    ana.play("""
        roll Ana Slid --target 4 --dice 1
        die Ana Fell --dice 1 --gm-dice 6 --add-to bell
        roll Ana Leapt --target 5 --dice 5,5
        dispute 7 --reason Earlier
    """)
    screen = at_the_prompt(ana, "move 7 after 2", ("Store this?", "n"))
    assert "1 new loose end" in screen
    assert "A move closes no dispute" in screen
    assert ana.json("move 7 --after 2")["loose_ends"] == [7]
