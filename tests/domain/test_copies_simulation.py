"""Properties 14 to 20: copies that play, rule, decay and merge in any direction."""

import shlex
import shutil
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

from ledger import Merge
from tests.support import random_play
from tests.support.copies import lines
from tests.support.copies.copy import first_copy
from tests.support.copies.repairs import HARMS
from tests.support.copies.sealed import MACHINES, SealedSimulation
from tests.support.copies.simulation import Simulation
from tests.support.helpers import bodies
from tests.support.reached import TIMES, Reached

LEAST = {
    "diverged merge": 100,
    "conflict": 20,
    "twin": 10,
    "late entry": 20,
    "repair": 10,
    "repair refused for receipts that disagree": 2,
    "repair after the fork": 2,
    "repair refused after the fork": 10,
    **{f"{harm} {side} the fork": 1 for harm in HARMS for side in ("before", "after")},
    "merges that crossed": 5,
    "merge for the originals alone": 2,
    "two narrations": 1,
    "impossible story": 1,
    "sheets that rightly differ": 1,
    "the same sheets": 50,
    "disputes that differ": 2,
    **{f"{kind} on both sides": 1 for kind in lines.RULINGS},
    **dict.fromkeys(("roll", "death", "rebirth", "challenge", "opportunity", "rest"), 1),
    **dict.fromkeys(("join", "edit", "rule", "trigger", "session", "note"), 1),
}


@pytest.mark.long
def test_copies_that_rule_on_the_same_events_agree_or_say_how_they_differ():
    reached = Reached()
    for seed in range(4 * len(lines.RULINGS) * TIMES):
        with TemporaryDirectory() as folder:
            Simulation(seed, Path(folder), reached).run()
    reached.must_include(LEAST)


LEAST_SEALED = {
    **dict.fromkeys(MACHINES, 3),
    **dict.fromkeys(("merged", "with a word", "sealed reroll"), 10),
    **dict.fromkeys(("reused", "unsealed", "a merged seal", "sealed death", "conflict"), 2),
    **dict.fromkeys(("missing", "repair", "sealed again on another machine"), 1),
    "nothing missing at rest": 10,
}


@pytest.mark.long
def test_the_audit_never_accuses_sealed_copies_on_one_machine_or_several():
    reached = Reached()
    for seed in range(3 * len(MACHINES) * TIMES):
        with TemporaryDirectory() as folder:
            SealedSimulation(seed, Path(folder), reached).run()
    reached.must_include(LEAST_SEALED)


def test_a_failure_gives_its_seed_and_journals_that_repeat_it(moth, tmp_path_factory, monkeypatch):
    def fail(self):
        raise AssertionError

    monkeypatch.setattr(Simulation, "_come_to_rest", fail)
    simulation = Simulation(0, tmp_path_factory.mktemp("run"), Reached())
    with pytest.raises(AssertionError) as failure:
        simulation.run()
    assert failure.value.__notes__ == [f"Seed 0. To repeat it by hand:\n{simulation.transcript}"]

    for name, text in simulation.transcript.journals.items():
        (moth.folder / name).write_text(text)
    commands = (shlex.split(line, comments=True) for line in simulation.transcript.commands)
    for program, *words in filter(None, commands):
        if program == "cp":
            shutil.copyfile(*words)
        else:
            moth(shlex.join(words))
    assert any(event["type"] == "merge" for copy in simulation.copies for event in copy.events)
    for copy in simulation.copies:
        assert [e["type"] for e in bodies(copy.name)] == [e["type"] for e in copy.events]


@pytest.mark.parametrize("seed", range(4 * TIMES))
def test_play_of_different_characters_gives_the_same_sheets_either_way(seed, tmp_path):
    chance, ours = Random(seed), first_copy(tmp_path)
    for line in lines.opening(chance, lambda: ours.model):
        ours.run(line)
    theirs = ours.forked("b.db")
    for copy, character in ((ours, 2), (theirs, 3)):
        stored = 0
        while stored < 5:
            line, _, facts = random_play.any_play(chance, copy.model)
            alone = facts.get("character") == character and not {"helpers", "name"} & facts.keys()
            if alone and copy.run(line):
                stored += 1
    sent = ours.forked("sent.db")
    for copy, other in ((ours, theirs), (theirs, sent)):
        assert copy.campaign.execute(Merge(other.path), confirmed=True).change.loosened == []
        copy.look()
    assert ours.sheets() == theirs.sheets()
    for copy in (ours, theirs, sent):
        copy.campaign.close()
