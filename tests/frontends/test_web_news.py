"""What a player is told of rulings, in play's words."""

import re
from html import unescape

import pytest
from playwright.sync_api import expect

from cli.web.player_news import RULED_WITHIN
from tests.support.helpers import forging

DEATH = """
    roll Ana Leapt --target 4 --dice 1
    die Ana Fell --dice 1 --gm-dice 6
"""
REBIRTH = "rebirth Ana --add-to bell"
LEAP, WALL = 'Ana\'s roll "Leapt"', 'Ana\'s challenge "Wall"'
WON, RULED_ON = "You won your dispute:", "The GM ruled on your dispute:"


@pytest.fixture
def news_of(table):
    """A player's news of rulings, which alone has a key to be dismissed by."""

    def of(player="Pat"):
        page = table.players[player].http.get("log").text
        return [unescape(each) for each in re.findall(r'data-key="[^"]+"><a [^>]+>([^<]+)', page)]

    return of


@pytest.mark.parametrize(
    ("dice", "ruling", "told"),
    [
        ("1", "correct 4 --dice 6", f"{RULED_ON} {WALL} is now a success with a mishap."),
        ("1", "undo 4", f"{RULED_ON} {WALL} no longer counts."),
        ("6", "undo 4", f"{WON} {WALL} no longer counts."),
        ("6", "correct 4 --dice 3", f"{WON} {WALL} is now a clean success."),
        ("3", "correct 4 --dice 4", f"{RULED_ON} {WALL} was corrected, and is still a clean"),
        ("3", "correct 4 --dice 1", f"{WON} {WALL} is now a success with an opportunity, so Ana"),
    ],
)
def test_a_dispute_is_won_only_if_the_player_gained(moth, news_of, dice, ruling, told):
    moth(f"challenge Ana Wall --skill climbing --dice {dice}")
    moth("dispute 4 --by Pat --reason Cocked")
    moth(f"{ruling} --yes")
    (only,) = news_of()
    assert only.startswith(told)


@pytest.mark.parametrize(
    ("option", "kept"), [("", ""), ("--keep-rebirth", " but keeps the rebirth")]
)
def test_an_erased_death_is_told_wherever_the_ruling_is(moth, table, news_of, option, kept):
    moth.play(DEATH + REBIRTH)
    moth("dispute 4 --by Pat --reason Misread")
    moth(f"correct 4 --dice 6 {option} --yes")
    changed = f"is now a success, so Ana did not die{kept}."
    assert (news_of(), news_of("Sam")) == ([f"{WON} {LEAP} {changed}"], [])
    assert f"How it ended: Pat won. Ana's roll {changed}" in table.gm.get("event?n=4").text
    assert f"Ruling Ana's roll {changed}" in table.players["Sam"].get().text


@pytest.mark.parametrize("mend", ["move 4 --after 6 --yes", "note Forgotten --after 4"])
def test_a_dispute_that_a_move_or_forgotten_play_met_is_not_called_lost(moth, table, news_of, mend):
    moth.play("roll Bo Swam --target 4 --dice 6\nnote Rain")
    moth("dispute 4 --by Pat --reason Order")
    moth(mend)
    moth("uphold 4")
    assert news_of() == [f'{RULED_ON} Bo\'s roll "Swam" stands.']


def test_a_won_dispute_does_not_hide_that_the_players_own_play_went_too(moth, news_of):
    moth.play("roll Bo Swam --target 4 --dice 4\nroll Ana Leapt --target 4 --dice 4")
    moth("dispute 4 --by Pat --reason Cocked")
    moth("undo --since 4 --yes")
    assert news_of()[1:] == [f"The GM ruled: {LEAP} no longer counts."]


def test_two_notices_of_one_ruling_are_dismissed_apart(moth, table):
    moth.play("roll Ana Leapt --target 4 --dice 4\ndie Ana Fell --story --dice 6")
    moth("dispute 4 --by Pat --reason Cocked")
    moth("undo --since 4 --yes")
    page = table.players["Pat"].http.get("log").text
    assert len(set(re.findall(r'data-key="([^"]+)"', page))) == 2


def test_a_rewording_does_not_change_how_a_dispute_ended(moth, news_of):
    moth("roll Ana Leaped --target 4 --dice 1")
    moth("dispute 4 --by Pat --reason Cocked")
    moth("uphold 4 --reason Flat")
    moth("correct 4 --text Leapt --reason Typo")
    assert news_of() == [f"The GM ruled against your dispute: {LEAP} stands. The reason: “Flat”"]


def test_a_dispute_that_is_overturned_long_after_is_news_again(moth, news_of):
    moth("roll Bo Swam --target 4 --dice 6")
    moth("dispute 4 --by Pat --reason Cocked")
    moth.play("\n".join(["uphold 4", *["note Rain"] * RULED_WITHIN]))
    assert news_of() == []
    moth("undo 4 --yes")
    assert news_of() == [f'{WON} Bo\'s roll "Swam" no longer counts.']


def test_someone_who_has_died_since_is_not_said_not_to_have_died(moth, news_of):
    moth.play(f"{DEATH}undo 6 --yes\ndie Ana Sank --story --dice 6")
    assert news_of()[0].endswith("so that death of Ana's did not happen.")


def test_a_forged_ruling_hides_no_other_news(moth, table):
    moth.play(
        "roll Bo Swam --target 4 --dice 4\ncorrect 4 --text Ran\ndie Ana Fell --story --dice 6"
    )
    with forging(moth.path) as events:
        events[4]["facts"]["target"] = 99
    assert "Ana has died" in table.players["Pat"].get("log").text


def test_a_dispute_ends_as_the_latest_ruling_left_it(moth, table, news_of):
    moth("roll Bo Swam --target 4 --dice 6")
    moth("dispute 4 --by Pat --reason Cocked")
    moth("uphold 4 --reason Flat")
    moth("undo 4 --yes")
    assert news_of() == [f'{WON} Bo\'s roll "Swam" no longer counts.']
    moth("redo 8 --reason Slip --yes")
    stands = 'The GM ruled against your dispute: Bo\'s roll "Swam" stands. The reason: “Slip”'
    assert news_of() == [stands]
    moth("correct 4 --dice 4 --yes")
    assert news_of() == [f'{RULED_ON} Bo\'s roll "Swam" is now a mixed success.']
    assert "ruled against" not in table.gm.get("event?n=4").text


@pytest.mark.parametrize(
    ("rulings", "told"),
    [
        (["undo 7"], "Ana's rebirth no longer counts, so Ana is dead again."),
        (["undo 7", "redo 8"], "Ana's rebirth counts again, so Ana lives again."),
        (["undo 4"], f"{LEAP} no longer counts, so Ana did not die."),
        (["undo 4", "redo 8"], f"{LEAP} counts again, so Ana died after all."),
        (
            ["correct 4 --dice 6", "correct 4 --dice 2"],
            f"{LEAP} is now a miss, so Ana died after all.",
        ),
        (["correct 6 --gm-dice 1"], 'Ana\'s death "Fell" is now a tie.'),
        (["undo --since 4"], f"{LEAP} and other play no longer count, so Ana did not die."),
        (["undo 2"], "Ana's joining no longer counts."),
    ],
)
def test_a_ruling_that_nobody_asked_for_is_news_to_its_player(moth, news_of, rulings, told):
    moth.play(DEATH + REBIRTH)
    for ruling in rulings:
        moth(f"{ruling} --yes")
    assert (news_of(), news_of("Sam")) == ([f"The GM ruled: {told}"], [])


def test_both_players_hear_of_a_roll_that_changed_hands(moth, news_of):
    moth("roll Ana Leapt --target 4 --dice 6")
    moth("correct 4 --character Bo --using home --yes")
    assert news_of() == news_of("Sam") == [f"The GM ruled: {LEAP} is now Bo's."]


def test_a_rewording_an_undone_note_and_an_old_ruling_are_no_news(moth, news_of):
    moth("roll Ana Lept --target 4 --dice 4")
    moth("note Secret --about Ana")
    moth("undo 5 --yes")
    moth("correct 4 --text Leapt --yes")
    assert news_of() == []
    moth("undo 4 --yes")
    moth.play("note Rain\n" * 39)
    assert len(news_of()) == 1
    moth("note Snow")
    assert news_of() == []


def test_rulings_are_shown_one_at_a_time(moth, table, visit):
    moth.play("roll Ana Leapt --target 4 --dice 4\nroll Ana Ran --target 4 --dice 4")
    pat = visit(table.players["Pat"])
    moth("undo 4 --yes")
    moth("undo 5 --yes")
    for action in ("Ran", "Leapt"):
        expect(pat.locator("#call a:visible")).to_contain_text([action])
        expect(pat.locator("#call a:visible")).to_have_count(1)
        pat.get_by_role("button", name="Dismiss").tap()
    expect(pat.locator("#call a:visible")).to_have_count(0)


def test_a_move_is_news_to_its_player_alone(moth, news_of):
    moth.play("roll Ana Leapt --target 4 --dice 6\nnote Rain")
    moth("move 4 --after 6 --reason Later")
    moved = f"The GM ruled: {LEAP} was moved in the story. The reason: “Later”"
    assert (news_of(), news_of("Sam")) == ([moved], [])
