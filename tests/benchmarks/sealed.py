"""What sealed dice add to a roll at the prompt, and to the audit."""

import gc
import os
import shutil
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from attrs import evolve

from cli.main import COLLECT_EVERY
from ledger import Campaign, Note, Roll, Seal
from ledger.model.dice import Proof, rolled
from ledger.sealing.links import LINKS, chain_from, faces_of
from ledger.simulation.campaigns import turns
from ledger.simulation.careers import Habits
from ledger.simulation.runs import saving
from projections import audit
from tests.benchmarks.measuring import DECADE, FOLDER, Figure, against, fastest, moth
from tests.benchmarks.table import prompt


class Throwing:
    """A draft in which the product makes every throw. Sealed or not, it gets the same faces."""

    def __init__(self, draft, sealed):
        self._draft, self._sealed, self._chance = draft, sealed, Random(2)
        self._links, self._spent = [], LINKS
        draft.throws.roller = self._roll

    def __getattr__(self, name):
        return getattr(self._draft, name)

    def execute(self, command):
        if self._spent + 2 > LINKS:
            self._seal()
        if isinstance(command, Roll):
            command = evolve(command, dice=None)
        return self._draft.execute(command)

    def _seal(self):
        self._links, self._spent = chain_from(self._chance.randbytes(32)), 0
        if self._sealed:
            self._draft.seal(Seal(), self._links[0].hex())
        else:
            self._draft.execute(Note("In place of a seal"))

    def _roll(self, pool):
        self._spent += 1
        link, word = self._links[self._spent], f"{self._draft.head:016x}"
        proof = Proof(self._links[0].hex(), self._spent, link.hex(), word)
        return rolled(faces_of(link, word, pool.size), proof if self._sealed else None)


def campaign_of(events, sealed):
    path = FOLDER / f"{events}-{'sealed' if sealed else 'unsealed'}.db"

    def play(draft, chance):
        weekly = turns(Throwing(draft, sealed), Habits(), chance)
        while draft.head < events:
            next(weekly)

    if not path.exists():
        FOLDER.mkdir(exist_ok=True)
        saving(path, Random(1), play)
    return path


def audits(sealed, unsealed):
    found = audit(sealed)
    assert found.problems == []
    assert not any(seal.missing or seal.irregular or seal.entered for seal in found.seals)
    throws = sum(seal.throws for seal in found.seals)
    ours, theirs = fastest(5, moth(sealed, "audit"), moth(unsealed, "audit"))
    measure = f"`audit` of {throws:,} sealed throws, against unsealed ones, at {DECADE:,}"
    yield Figure(measure, ours / theirs, "at most", 1.5, against(ours, theirs))
    usual = gc.get_threshold()
    gc.set_threshold(COLLECT_EVERY)
    ours, theirs = fastest(9, lambda: audit(sealed), lambda: audit(unsealed))
    gc.set_threshold(*usual)
    measure = "The same without start-up"
    yield Figure(measure, ours / theirs, "at most", 1.5, against(ours, theirs))


def rolls(sealed, unsealed):
    """The secret is kept on the ledger's disk, since flushing its count is most of the cost."""
    with TemporaryDirectory(dir=FOLDER) as folder, patch.dict(os.environ, MOTH_HOME=folder):
        sealed, unsealed = (Path(shutil.copy(path, folder)) for path in (sealed, unsealed))
        for path in (sealed, unsealed):
            moth(path, "rebuild")()
        moth(sealed, "seal")()
        with closing(Campaign.open(sealed)) as campaign:
            party = campaign.history().table.party
            who = next(each for each in party if each.dice and each.alive)
        ours, theirs = prompt(sealed, who, "--word pike"), prompt(unsealed, who, "--moment pike")
    measure = f"A sealed roll at the prompt, against an unsealed one, at {DECADE:,}"
    return Figure(measure, ours / theirs, "at most", 2, against(ours, theirs))


def figures():
    ledgers = campaign_of(DECADE, sealed=True), campaign_of(DECADE, sealed=False)
    yield rolls(*ledgers)
    yield from audits(*ledgers)
