import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.helpers import forging, unguarded


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE events SET type = 'note' WHERE number = 6",
        "DELETE FROM events WHERE number = 56",
        "DELETE FROM events",
        "INSERT OR REPLACE INTO events SELECT * FROM events WHERE number = 6",
        "INSERT INTO events SELECT 99, type, body, hash FROM events WHERE number = 6",
    ],
)
def test_the_file_itself_refuses_to_be_changed(ferry, sql):
    with (
        closing(sqlite3.connect(ferry.path)) as db,
        pytest.raises(sqlite3.IntegrityError, match="only grows"),
    ):
        db.execute(sql)


@pytest.mark.parametrize(
    ("sql", "blamed", "cause"),
    [
        ("UPDATE events SET body = replace(body, '[5]', '[6]') WHERE number = 6", [6], "its hash"),
        (
            "UPDATE events SET body = replace(body, '\"gm\"', '\"x\"') WHERE number = 6",
            [6],
            "its hash",
        ),
        ("UPDATE events SET hash = upper(hash) WHERE number = 6", [6], "its hash"),
        ("UPDATE events SET type = 'note' WHERE number = 6", [6], "filed as"),
        ("UPDATE events SET type = CAST(type AS BLOB) WHERE number = 6", [6], "filed as"),
        ("UPDATE events SET body = x'ff00' WHERE number = 19", [19], "cannot be read"),
        ("UPDATE events SET number = 70 WHERE number = 56", [56, 70], "missing"),
        ("DELETE FROM events WHERE number = 19", [19], "missing"),
        (
            "UPDATE events SET number = 0 WHERE number = 19;"
            "UPDATE events SET number = 19 WHERE number = 20;"
            "UPDATE events SET number = 20 WHERE number = 0",
            [19, 20, 21],
            "stored as @20",
        ),
        (
            "UPDATE events SET number = -number - 1 WHERE number > 19;"
            "UPDATE events SET number = -number WHERE number < 0;"
            "INSERT INTO events SELECT 20, type, body, hash FROM events WHERE number = 19",
            [20],
            "stored as @19",
        ),
    ],
)
def test_tampering_is_found_and_named_and_nothing_more_is_written(ferry, sql, blamed, cause):
    with unguarded(ferry.path) as db:
        db.executescript(sql)
    problems = ferry.problems()
    assert [number for number, _ in problems] == blamed
    assert cause in problems[0][1]
    assert "moth audit" in ferry.refused("note More", code=3)
    ferry.refused("sheet", code=3)
    ferry.refused("receipt", code=3)
    log = ferry.run("log --json")
    assert (log.code, len(json.loads(log.out)) >= 55) == (3, True)


def test_a_missing_guard_is_a_problem_until_it_is_rebuilt(ferry):
    with closing(sqlite3.connect(ferry.path)) as db:
        db.execute("DROP TRIGGER events_in_order")
    assert "events_in_order is missing" in ferry.problems()[0][1]
    ferry.refused("note More", code=3)
    ferry("rebuild")
    assert ferry.json("audit")["intact"]


@pytest.mark.parametrize(
    ("number", "facts", "cause"),
    [
        (6, {"dice": {"faces": [5, 5], "source": "entered"}}, "has 1 die"),
        (6, {"dice": {"faces": [7], "source": "entered"}}, "cannot show 7"),
        (6, {"dice": {"faces": "5", "source": "entered"}}, "not of type list"),
        (6, {"dice": {"faces": [5.0], "source": "entered"}}, "not of type int"),
        (6, {"action": None}, "not of type str"),
        (6, {"target": 3}, "targets run"),
        (6, {"character": 2}, "No character joined"),
        (8, {"target": 4}, "moment is missing"),
        (13, {"miss": 6}, "not Inés Marañón's latest roll"),
        (32, {"choice": "add-to"}, "not possible"),
    ],
)
def test_a_forged_event_is_a_problem_though_its_chain_is_valid(ferry, number, facts, cause):
    with forging(ferry.path) as events:
        events[number - 1]["facts"] |= facts
    problems = ferry.problems()
    assert problems[0][0] == number
    assert cause in problems[0][1]


@pytest.mark.parametrize(
    ("ruling", "explains"),
    [
        ("undo 6 --yes", True),
        ("undo 9 --yes", False),
        ("undo 47", False),
        ("dispute 6 --reason X", False),
    ],
)
def test_only_a_ruling_that_reaches_behind_it_in_its_own_story_explains_a_mismatch(
    ferry, ruling, explains
):
    ferry(ruling)
    with forging(ferry.path) as events:
        events[44]["facts"]["dice"]["faces"] = [6, 6]
    audit = json.loads(ferry.run("audit --json").out)
    assert (audit["intact"], 45 in audit["loose_ends"]) == (explains, explains)


@pytest.mark.parametrize("targets", [[1], [12], [57], [99]])
def test_a_forged_ruling_is_a_problem(ferry, targets):
    ferry("undo")
    with forging(ferry.path) as events:
        events[-1]["facts"]["targets"] = targets
    assert 57 in dict(ferry.problems())


def test_a_receipt_survives_a_chat_and_says_what_it_does_not_cover(ferry):
    receipt = ferry.json("receipt")["receipt"]
    ferry.play("note A\nnote B")
    pasted = f"Tonight: ```\n{receipt[:20]}\n{receipt[20:].upper()} ``` bye"
    assert ferry.json("audit --receipt", pasted)["not_covered"] == 2
    assert "2 later events" in ferry("audit --receipt", f" `{receipt}` ")
    assert "not a whole receipt" in ferry.refused("audit --receipt", receipt[:-4])


def test_a_receipt_catches_a_cut_tail_a_rewritten_chain_and_another_campaign(ferry):
    receipt = ferry("receipt").strip()
    with forging(ferry.path) as events:
        events[5]["facts"]["dice"]["faces"] = [6]
    assert ferry.json("audit")["intact"]
    assert "rewritten" in ferry.problems("--receipt", receipt)[0][1]
    with unguarded(ferry.path) as db:
        db.execute("DELETE FROM events WHERE number = 56")
    assert "ends at @55" in ferry.problems("--receipt", receipt)[0][1]
    ferry("init 'The Lantern Ferry' --ledger other.db")
    assert "another campaign" in ferry.problems("--receipt", receipt, "--ledger", "other.db")[0][1]


def test_the_audit_says_who_ruled_on_their_own_rolls_and_can_be_narrowed(ferry):
    ferry.play("correct 49 --dice 6,5 --by Sam\ndispute 6 --reason Cocked --by Sam")
    assert [(r["by"], r["own"]) for r in ferry.json("audit")["rulings"]] == [
        ("Sam", True),
        ("Sam", False),
    ]
    assert "By Sam: 2 (1 about their own" in ferry("audit")
    assert [r["number"] for r in ferry.json("audit zoe")["rulings"]] == [57]
    first = ferry.json("audit --session 1")
    assert (first["disputes"], first["dice"]["entered"]) == ([6], 10)
    assert ferry.json("audit --session 2")["disputes"] == []
