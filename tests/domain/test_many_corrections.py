"""Many rulings in one batch store what they would one by one, at a bounded cost."""

import shutil
from random import Random

import pytest

from ledger import Batch, Campaign, Correct, NeedsConfirmation, Refusal, Stored
from ledger.model.state import Table
from ledger.replay import story
from ledger.storage import chain
from tests.support.helpers import SOAK, bodies


def any_correction(chance, rows):
    row = chance.choice(rows)
    dice = [chance.randint(1, 6) for _ in row["facts"]["dice"]["faces"]]
    facts = chance.choice(
        [{"dice": dice}] * 4 + [{"text": "Ran"}, {"target": chance.randint(4, 6)}]
    )
    return Correct(row["number"], **facts)


@pytest.mark.parametrize("confirmed", [True, False])
@pytest.mark.parametrize("seed", range(3 if SOAK else 1))
def test_a_batch_stores_what_its_corrections_would_one_by_one(moth, seed, confirmed):
    moth(f"simulate campaign --rolls 60 --seed {seed} --save campaign.db")
    chance, rows = Random(seed), moth.json("log --type roll --type challenge")
    shutil.copy(moth.path, "batch.db")
    stored, doubtful = [], []
    with Campaign.open(moth.path, by="gm") as campaign:
        for command in (any_correction(chance, rows) for _ in range(80)):
            try:
                if isinstance(campaign.execute(command, confirmed=confirmed), Stored):
                    stored.append(command)
                else:
                    doubtful.append([*stored, command])
            except Refusal:
                continue
        table = campaign.history().table
    with Campaign.open("batch.db", by="gm") as campaign:
        assert {type(campaign.execute(Batch(each))) for each in doubtful} <= {NeedsConfirmation}
        assert isinstance(campaign.execute(Batch(stored), confirmed=confirmed), Stored)
        assert campaign.history().table == table
    one_by_one, together = ([b["facts"] for b in bodies(path)] for path in (moth.path, "batch.db"))
    assert (together, len(stored) > 20) == (one_by_one, True)


def counting(monkeypatch, module, name):
    calls, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: (calls.append(given), real(*given))[1])
    return calls


@pytest.mark.parametrize("line", ["correct {} --dice 1", "undo {}"])
def test_a_ruling_in_a_journal_costs_at_most_two_replays(ana, monkeypatch, line):
    ana.play("roll Ana Leapt --target 4 --dice 6\n" * 50)
    checks = counting(monkeypatch, story, "check")
    ana.play("".join(f"{line.format(number)}\n" for number in range(3, 103, 10)))
    assert 100 < len(checks) <= 102 * (1 + 2 * 10)


@pytest.mark.parametrize("line", ["log", "timeline Ana --undone"])
def test_one_wide_undo_is_decoded_only_a_few_times(ana, monkeypatch, line):
    ana.play("roll Ana Leapt --target 4 --dice 6\n" * 100 + "undo --since 3 --yes")
    decoded = counting(monkeypatch, chain, "decode")
    ana(line)
    assert 0 < sum(b'"type":"undo"' in body for (body,) in decoded) < 10


@pytest.mark.parametrize("place", ["--after 21", "--after-session 1"])
def test_late_lines_at_one_place_share_a_replay_and_tell_the_same_story(ana, monkeypatch, place):
    rolls = "roll Ana Leapt --target 4 --dice 6\n" * 25
    ana.play(f"session\n{rolls}session\n{rolls}")
    shutil.copy(ana.path, "single.db")
    lines = [f"roll Ana Late{number} --target 4 --dice 5 {place}" for number in range(20)]
    for line in lines:
        ana(f"{line} --ledger single.db")
    checks = counting(monkeypatch, story, "check")
    ana.play("\n".join(lines))
    assert len(checks) < 4 * len(bodies(ana.path))
    assert ana.sheet("Ana") == ana.sheet("Ana", "--ledger", "single.db")


def story_order(path):
    with Campaign.open(path) as campaign:
        return [entry.number for entry in campaign.history().replay(Table())]


@pytest.mark.parametrize(
    ("next_session", "order"),
    [
        ("session\nnote Next", [1, 2, 3, 4, 7, 8, 9, 5, 6]),
        ("note Next\nsession --after 4 --yes", [1, 2, 3, 4, 7, 8, 9, 6, 5]),
    ],
)
def test_late_lines_end_a_session_in_one_order_together_or_singly(ana, next_session, order):
    ana.play(f"session\nnote Last\n{next_session}")
    shutil.copy(ana.path, "single.db")
    lines = [f"note {text} --after-session 1" for text in "ABC"]
    for line in lines:
        ana(f"{line} --ledger single.db")
    ana.play("\n".join(lines))
    assert story_order(ana.path) == story_order("single.db") == order


def test_a_late_run_that_is_refused_names_the_line_at_fault(ana):
    ana.play("roll Ana Leapt --target 4 --dice 6\n" * 2)
    late = "note Rain --after 4\ndie Ana Fell --story --dice 1 --gm-dice 6 --after 4\n"
    assert "line 2: That would leave Ana dead" in ana.refused("play", ana.journal(late))


def test_a_late_run_that_needs_confirming_names_the_line_that_rolls(ana):
    ana.play("roll Ana Leapt --target 4 --dice 6\n" * 2)
    late = ["note Rain --after 4", "roll Ana Swam --target 4 --after 4", "note Sun --after 4"]
    refused = ana.refused("play", ana.journal("\n".join(late)))
    assert "line 2: This rolls dice into the past" in refused
    assert "or to each of lines 1 to 3." in refused
    ana.play("\n".join(f"{line} --yes" for line in late))


def test_a_late_death_and_its_rebirth_are_judged_together(ana):
    ana.play("roll Ana Leapt --target 4 --dice 6\n" * 2)
    late = ana.journal(
        "die Ana Fell --story --dice 1 --gm-dice 6 --after 4\nrebirth Ana --add-to bell --after 4\n"
    )
    assert "lines 1 to 2: Together these change other events" in ana.refused("play", late)
    ana("play", late, "--yes")
    assert ana.sheet("Ana")["deaths"] == 1
