"""The prompt asks for the player's word before a sealed throw, and at no other time."""

import os
import shutil
from pathlib import Path

import pytest

from tests.support.helpers import bodies
from tests.support.typist import at_the_prompt

WORD = "The player's word (Enter for none): "
CLIMB = "bo climbed:"


@pytest.fixture
def sealed(ana):
    """Bo (@3) plays D6 Tokens, and the seal is @4."""
    ana("join Bo --tokens 9")
    screen = at_the_prompt(ana, "seal")
    assert ana("receipt").strip() in screen
    return ana


def proofs(moth):
    """The index and word of each sealed throw."""
    plays = [event["facts"].get("play", event)["facts"] for event in bodies(moth.path)]
    sides = [facts[side] for facts in plays for side in ("dice", "gm_dice") if side in facts]
    return [(dice["proof"]["index"], dice["proof"]["word"]) for dice in sides if "proof" in dice]


@pytest.fixture(autouse=True)
def _whatever_the_dice_show(monkeypatch):
    """A seal's secret is random, and with it whether a miss or an opportunity is asked about."""
    monkeypatch.setattr("cli.prompt.loop.what_follows", lambda *_: None)


def test_the_word_is_the_last_question_and_a_death_has_one(sealed):
    sealed("roll Ana Swam --target 4 --dice 6")
    screen = at_the_prompt(
        sealed,
        *("roll ana Leapt", ("Target:", "5"), ("Dice", ""), (WORD, "Pike")),
        *("die ana Fell --story", ("Ana throws", ""), ("The GM throws", ""), (WORD, "42")),
        *(CLIMB, (WORD, "")),
    )
    assert 'sealed with the word "pike"' in screen
    assert screen.count("the throw follows from it") == 1
    assert proofs(sealed) == [(1, "pike"), (2, "42"), (3, "42"), (4, "")]


@pytest.mark.parametrize("word", ["undo", "quit", "help", "ana", "seal", "moth"])
def test_a_word_that_is_also_a_command_is_a_word(sealed, word):
    at_the_prompt(sealed, CLIMB, (WORD, word))
    assert (proofs(sealed), len(bodies(sealed.path))) == ([(1, word)], 5)


def test_an_illegal_word_is_asked_for_again_and_giving_up_spends_no_link(sealed):
    screen = at_the_prompt(
        sealed,
        *(CLIMB, (WORD, "undo 3"), (WORD, KeyboardInterrupt())),
        *(CLIMB, (WORD, "süß"), (WORD, "sweet")),
    )
    assert '"undo 3" cannot be the word of a sealed throw. Give up to 32 letters' in screen
    assert (proofs(sealed), len(bodies(sealed.path))) == ([(1, "sweet")], 5)


def test_a_throw_into_the_past_asks_once_its_preview_is_agreed_to(sealed):
    sealed("challenge Bo Climbed --dice 2,3")
    at_the_prompt(
        sealed,
        *("correct 5 --reroll", ("Store this?", "n")),
        *("correct 5 --reroll", ("Store this?", "y"), (WORD, "again")),
        *("challenge bo Swam --after 3", ("Store this?", "y"), (WORD, "")),
        *("correct 5 --reroll --yes", (WORD, "third")),
    )
    assert proofs(sealed) == [(1, "again"), (2, ""), (3, "third")]


def test_nothing_is_asked_where_no_word_is_wanted(sealed):
    screen = at_the_prompt(
        sealed,
        "challenge bo Climbed --word pike",
        'challenge bo Climbed --word ""',
        "challenge bo Climbed --json",
        "challenge bo Climbed --dry-run",
        "rest bo",
        "bo climbed: 2 3",
        "ana swam +none 4:",
        "correct last --text Waded --yes",
        *("challenge bo Climbed --request once", (WORD, "once")),
        "challenge bo Climbed --request once",
    )
    assert "no dice" in screen
    assert "already stored" in screen
    assert proofs(sealed) == [(1, "pike"), (2, ""), (3, ""), (4, "once")]


def test_without_the_secret_it_offers_a_new_seal_with_its_receipt(sealed):
    shutil.rmtree(Path(os.environ["MOTH_HOME"], "seals"))
    screen = at_the_prompt(sealed, CLIMB, "1")
    assert "1. Seal the dice again" in screen
    assert sealed("receipt").strip() in screen
