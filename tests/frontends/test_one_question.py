"""A ruling at the prompt is one question. Event numbers are those of the Salt Road."""

import re

import pytest

from cli.render.results import answer_to
from ledger import Batch, Campaign, Correct, Undo
from ledger.model.state import Table
from tests.support.helpers import EXAMPLES, bodies, to_paste
from tests.support.typist import at_the_prompt

WHICH, THIS = "Store which?", "Store this?"


@pytest.fixture
def salt(moth):
    moth("play", EXAMPLES / "salt-road.moth")
    return moth


def ruled(moth):
    return [(body["type"], "kept" in body["facts"]) for body in bodies(moth.path)[57:]]


@pytest.mark.parametrize("asked", ["undo 12", "undo 12 --keep-rebirth"])
@pytest.mark.parametrize(
    ("answer", "stored"),
    [
        ("1", [("undo", False)]),
        ("2", [("undo", True)]),
        ("3.", [("correct", False), ("undo", False)]),
        ("", []),
        ("n", []),
    ],
)
def test_a_number_means_the_same_however_the_ruling_was_asked(salt, asked, answer, stored):
    screen = at_the_prompt(salt, asked, (WHICH, answer))
    assert re.findall(r"(?m)^ +(\d)\. (\w+ \w+ \w+)", screen) == [
        ("1", "Let it all"),
        ("2", "Keep the rebirth"),
        ("3", "Keep the death"),
    ]
    assert ruled(salt) == stored


def test_yes_takes_what_was_asked(salt):
    at_the_prompt(salt, "undo 12 --keep-rebirth", (WHICH, "y"))
    assert ruled(salt) == [("undo", True)]


def test_the_full_list_comes_on_request_and_a_slip_is_asked_again(salt):
    screen = at_the_prompt(salt, "undo 12", (WHICH, "4"), (WHICH, "d 3"), (WHICH, "3"))
    menu, _, details = screen.partition("] d 3")
    assert "Maren Voss lives, with 2 deaths (was 3) and 3 dice. No new loose end." in menu
    assert "A loose end is" in menu
    assert '"4" is not one of the answers' in menu
    assert ("Sheet of" in menu, "Loose ends (7 new)" in details) == (False, True)
    assert "@58 gm corrected @14" in details
    assert len(ruled(salt)) == 2


def test_a_choice_is_not_stored_once_the_ledger_has_moved(salt):
    screen = at_the_prompt(salt, "undo 12", lambda: salt("note Rain"), (WHICH, "2"))
    assert [kind for kind, _ in ruled(salt)] == ["note"]
    assert "has moved from @57 to @58 since the preview" in screen


def test_a_ruling_without_choices_leads_with_the_gist(salt):
    screen = at_the_prompt(salt, "undo 53", (THIS, "d"), (THIS, "y"))
    gist, _, details = screen.partition("] d")
    assert "Left to settle: 2 new loose ends, with 1 rebirth to choose again." in gist
    assert ("Sheet of" in gist, "Sheet of" in details) == (False, True)
    assert ruled(salt) == [("undo", False)]


def test_settling_leaves_a_dispute_open(salt):
    salt("undo 12 --yes")
    accepting = [line for line in to_paste(salt("settle")) if "26 31" in line]
    assert accepting == ["uphold --loose-ends 26 31 53"]
    salt(accepting[0])
    assert salt.json("audit")["disputes"] == [31]


def test_a_hidden_throw_shows_all_but_its_dice(salt):
    said = salt("correct 41 --reroll --character Ilo --target 6 --text Dug --all --dry-run")
    for told in ("Maren Voss → Brother Ilo", "target 4 → 6", '→ "Dug"', "To be rolled: 1 die"):
        assert told in said
    late = salt("roll Maren Leapt --target 5 --all --after 26 --dry-run")
    for told in ("Maren Voss's roll", '"Leapt"', "Roped the party", 'session 2, "White Noon"'):
        assert told in late
    mixed = salt("correct 53 --reroll --dry-run").partition("If it is a mixed success")[2]
    assert '"Pulled the heart back by its last thread": no dice → gone' in mixed


def test_marking_a_legal_roll_as_played_says_so_and_points_to_uphold(salt):
    said = salt("correct 31 --as-played")
    for told in ("as played, and changed none of its facts", "closes the dispute", "uphold it"):
        assert told in said


def test_an_older_loose_end_is_not_called_none(salt):
    salt("roll Maren Leapt --target 4 --all --dice 5,5,5,5,5 --as-played")
    assert "No new loose end. 1 older one is still open" in salt("undo 19 --dry-run")


def test_a_redo_names_the_corrections_that_still_stand_and_takes_them_back(salt):
    sheets = salt.json("sheet")
    salt("correct 14 --story")
    salt("undo 12 --yes")
    salt("correct 15 --promote @7 --yes")
    said = salt("redo --yes")
    assert re.findall(r"This still stands: @(\d+)", said) == ["58", "60"]
    for line in to_paste(said):
        if line.startswith("correct"):
            salt(line, "--yes")
    assert salt.json("sheet") == sheets


def test_people_never_read_a_rebirths_stored_words(salt):
    said = salt("correct 35 --promote @26 --yes") + salt("show 35") + salt("show 39")
    said += salt("show 58") + salt("audit") + salt("log") + salt("timeline Maren")
    assert "choice add a die to “Walked out of the salt mine alone” → make “Roped" in said
    assert not re.search(r"subject|(?<!-)(lose-from|add-to)", said)
    assert salt.json("show 39")["details"]["choice"] == "lose-from"


def test_a_choice_keeps_its_number_when_another_is_not_possible(salt):
    salt.play("roll Ilo Ran --target 4 --all --dice 1,1\ndie Ilo Fell --dice 1,1 --gm-dice 6")
    screen = at_the_prompt(salt, "undo 58", ("Store which? [1 or 3", ""))
    assert "3. Keep the death" in screen


def test_the_menu_names_the_dispute_that_every_choice_closes(salt):
    menu = at_the_prompt(salt, "undo 31", (WHICH, ""))
    assert menu.count("closes the dispute about @31 (Maren Voss's roll \"Crossed") == 1


def test_a_hidden_throw_shows_the_moment_that_it_would_note_or_lose(salt):
    assert "Secret" in salt("roll Maren Ran --target 5 --all --moment Secret --after 26 --dry-run")
    assert "Brand" in salt("correct 9 --reroll --moment Brand --dry-run")
    assert "Falls: @54" in salt("correct 53 --reroll --text Again --dry-run")


@pytest.mark.parametrize("more", ["", "correct 17 --reroll"])
def test_a_journal_with_hidden_dice_shows_what_its_other_lines_do(salt, more):
    with Campaign.open(salt.path) as campaign:
        rerolls = [Correct(9, reroll=True), *([Correct(17, reroll=True)] if more else [])]
        said = str(answer_to(campaign.execute(Batch([Undo(31), *rerolls]))).lines)
    for told in ("Falls: @34", "closes the dispute about @31", "Whatever the" if more else "If it"):
        assert told in said


def test_the_same_dice_again_lead_to_upholding(salt):
    assert to_paste(salt.refused("correct 31 --dice 1")) == ["uphold 31"]


@pytest.mark.parametrize("line", ["move 15 --after 12", "move 14 --after 11"])
def test_moving_together_is_offered_only_where_it_would_help(salt, line):
    assert to_paste(salt.refused(line)) == []


@pytest.mark.parametrize("anchor", [7, 9, 12, 19, 26])
def test_taking_back_a_move_with_effects_restores_the_story(salt, anchor):
    def story():
        with Campaign.open(salt.path) as campaign:
            return [e.number for e in campaign.history().replay(Table()) if e.number < 58]

    salt("move 11 --after 17 --yes")
    before = story()
    moved = salt.json(f"move 10 --after {anchor} --with-effects --yes")["events"]
    for line in to_paste(salt(f"show {moved[-1]}")):
        salt(line, "--yes")
    assert story() == before


def test_a_late_death_under_rolled_dice_is_told_to_change_the_rule_there(salt):
    salt("rule dice rolled --after 3 --yes")
    assert "first enter the rule" in salt.refused("die Maren Fell --story --after 26 --yes")
    salt("rule dice either --after 26 --yes")
    salt("die Maren Fell --story --after 26 --dice 1,1 --gm-dice 6 --add-to rope --yes")


def test_play_moved_to_before_a_rebirth_is_offered_the_place_after_it(salt):
    assert to_paste(salt.refused("move 17 --after 21 --yes")) == ["move 17 --after 22"]


def test_settling_offers_the_right_dice_and_the_way_back_and_ends_with_open_disputes(salt):
    salt("undo 34 --yes")
    assert "correct 55 --gm-dice GM_DICE" in to_paste(salt("settle"))
    salt("correct 55 --dice 4,4 --gm-dice 4,3,2,1 --yes")
    salt("redo --yes")
    said = salt("settle")
    assert "Take back the correction @59 of @55" in said
    salt("uphold --all")
    assert "is still disputed" in salt("settle")
    assert "which is @31" in salt.refused("uphold 33")
