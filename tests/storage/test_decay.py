"""A file that is cut short or has bytes changed, and what can be saved of it."""

import json
import random

import pytest

from tests.support.helpers import SOAK, bodies, forging, unguarded

TRIES = 3000 if SOAK else 40


def decayed(chance, sound):
    if chance.random() < 0.25:
        return sound[: chance.randrange(len(sound))]
    data = bytearray(sound)
    for _ in range(chance.choice([1, 1, 3, 20])):
        # Most bytes are text, so the headers of the file and its pages get an extra share.
        page = chance.randrange(len(data) // 4096) * 4096
        data[chance.choice([chance.randrange(len(data)), page + chance.randrange(120)])] = (
            chance.randrange(256)
        )
    return bytes(data)


def test_decay_never_gives_a_traceback_or_passes_the_audit_with_different_play(ferry):
    ferry("undo 11 --yes")
    sound, events, log = ferry.path.read_bytes(), bodies(ferry.path), ferry.json("log")
    chance, verdicts, salvaged = random.Random(1), set(), 0
    new = ferry.folder / "new.db"
    for _ in range(TRIES):
        ferry.path.write_bytes(decayed(chance, sound))
        audit = ferry.run("audit --json")
        verdicts.add(audit.code)
        if audit.code == 0:
            assert ferry.json("log") == log
        if ferry.run("salvage new.db").code == 0:
            kept = bodies(new)
            assert kept == events[: len(kept)]
            assert ferry.json("audit --ledger new.db")["intact"]
            salvaged += 1
            new.unlink()
        assert {ferry.run(line).code for line in ("log", "sheet", "timeline ines", "note Hi")} <= {
            0,
            1,
            3,
        }
    assert 3 in verdicts <= {0, 1, 3}
    assert salvaged > TRIES // 3


def test_a_file_cut_short_still_shows_and_gives_up_its_beginning(ferry):
    ferry.path.write_bytes(ferry.path.read_bytes()[:-4096])
    log = ferry.run("log --json")
    assert (log.code, 20 < len(json.loads(log.out)) < 56) == (3, True)
    saved = ferry.json("salvage new.db")
    assert (saved["kept"] > 20, saved["unreadable"]) == (True, True)


@pytest.mark.parametrize(("damaged", "kept"), [(19, 18), (12, 10)])
def test_salvage_keeps_whole_commands_up_to_the_damage_and_says_what_was_lost(ferry, damaged, kept):
    receipt = ferry.json("timeline ines --at 6")["receipt"]
    with unguarded(ferry.path) as db:
        db.execute("UPDATE events SET body = replace(body, 'gm', 'me') WHERE number = ?", [damaged])
    said = ferry("salvage new.db")
    assert f"@1 to @{kept} " in said
    assert f"{56 - kept} later events" in said
    assert ferry.json("audit --ledger new.db --receipt", receipt)["events"] == kept
    ferry("note Onward --ledger new.db")


def test_salvage_stops_before_a_forgery(ferry):
    with forging(ferry.path) as events:
        events[44]["facts"]["dice"]["faces"] = [6, 6]
    assert ferry.json("salvage new.db")["kept"] == 44
