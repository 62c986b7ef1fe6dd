"""The last row's body and hash are both harmed. What is left of it says whose play it was."""

import json
import shutil

import pytest

from tests.support.helpers import bodies, forging, to_paste, unguarded

A_LETTER = "replace(body, 'Snow', 'Snob')"
ANOTHER_TIME = "2020-02-02T02:02:02Z"
NO_HASH = "'zz'"
STRAY_HASH = f"'{'0' * 64}'"
GARBLED_HASH = "'g' || substr(hash, 2)"


@pytest.fixture
def copied(ana):
    """good.db and good.jsonl hold all of it, up to the note at @4."""
    ana.play("note Rain\nnote Snow")
    shutil.copy(ana.path, "good.db")
    ana("backup good.jsonl")
    ana.events, ana.own = bodies(ana.path), ana("receipt").strip()
    return ana


def harm(moth, body, digest):
    with unguarded(moth.path) as db:
        db.execute(f"UPDATE events SET body = {body}, hash = {digest} WHERE number = 4")


@pytest.mark.parametrize("digest", [NO_HASH, STRAY_HASH, GARBLED_HASH])
@pytest.mark.parametrize("body", [A_LETTER, "replace(body, '\"gm\"', '\"gn\"')", "substr(body, 2)"])
def test_a_letter_that_decayed_is_mended_from_a_receipt(copied, body, digest):
    harm(copied, body, digest)
    assert copied.json("repair good.db --receipt", copied.own)["mended"] == [4]
    assert bodies(copied.path) == copied.events


def test_most_of_a_hash_says_that_it_is_the_same_event(copied):
    harm(copied, "replace(body, 'Snow', 'A heat wave')", GARBLED_HASH)
    assert copied.json("repair good.db --receipt", copied.own)["mended"] == [4]


def test_most_of_a_hash_says_that_a_like_event_is_other_play(copied):
    with forging(copied.path) as events:
        events[3]["facts"]["text"] = "Snob"
    harm(copied, "body", GARBLED_HASH)
    assert "it holds other play" in copied.refused("repair good.db --receipt", copied.own)


@pytest.mark.parametrize("digest", [NO_HASH, STRAY_HASH])
def test_other_words_at_another_time_are_other_play(copied, digest):
    other = copied.events[3] | {"recorded": ANOTHER_TIME, "facts": {"text": "A heat wave"}}
    harm(copied, f"'{json.dumps(other)}'", digest)
    assert "it holds other play" in copied.refused("repair good.db --receipt", copied.own)


def test_a_sound_event_after_it_shows_that_a_hash_without_a_body_is_of_other_play(copied):
    with forging(copied.path) as events:
        events[3]["facts"]["text"] = "A heat wave"
    copied("note Later")
    harm(copied, "''", "hash")
    assert "it holds other play" in copied.refused("repair good.db --receipt", copied.own)


@pytest.mark.parametrize("copy", ["good.db", "good.jsonl"])
@pytest.mark.parametrize(
    ("body", "digest"), [("replace(body, 'Snow', 'A heat wave')", NO_HASH), ("''", STRAY_HASH)]
)
def test_what_cannot_be_told_is_not_called_other_play_and_has_a_way_on(copied, copy, body, digest):
    harm(copied, body, digest)
    damaged = copied.path.read_bytes()
    said = copied.refused(f"repair {copy} --receipt", copied.own)
    assert ("cannot tell" in said, "it holds other play" in said) == (True, False)
    *restoring, audit = to_paste(said)
    for line in restoring:
        copied(line)
    assert copied.json(audit.replace("RECEIPT", copied.own))["intact"]
    assert copied.path.read_bytes() == damaged


@pytest.mark.parametrize(("time", "digest"), [(ANOTHER_TIME, NO_HASH), (None, GARBLED_HASH)])
def test_a_garbled_row_that_shows_other_play_is_not_replaced(copied, time, digest):
    with forging(copied.path) as events:
        events[3]["facts"]["text"] = "A heat wave"
        events[3]["recorded"] = time or events[3]["recorded"]
    harm(copied, "substr(body, 2)", digest)
    assert "cannot tell" in copied.refused("repair good.db --receipt", copied.own)
