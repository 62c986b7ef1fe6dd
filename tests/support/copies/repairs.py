"""Damaging one simulated copy, and repairing it from another."""

from ledger import Refusal
from ledger.proof.receipts import read_receipts
from ledger.proof.repair import repair
from projections import compare
from tests.support.helpers import bodies, unguarded

HARMS = {
    "an edited body": "body = body || ' '",
    "a garbled body": "body = substr(body, 2)",
    "a garbled hash": "hash = 'g' || substr(hash, 2)",
    "a wrong hash": "hash = substr(hash, 2) || substr(hash, 1, 1)",
}
ROUNDS = 3


def damage_and_repair(copy, other, receipts, chance, reached):
    """A repair gives back our rows, or refuses and changes nothing. `receipts` are of both."""
    shared = compare(copy.path, other.path).shared
    rows, sound = _rows(copy), copy.path.read_bytes()
    ours, theirs = receipts
    for _ in range(ROUNDS):
        number = chance.choice([chance.randint(1, shared), min(shared + 1, len(rows)), len(rows)])
        harm = chance.choice(list(HARMS))
        given = chance.choice([[], [ours], [theirs], [ours, theirs]])
        place = "before the fork" if number <= shared else "after the fork"
        with unguarded(copy.path) as db:
            db.execute(f"UPDATE events SET {HARMS[harm]} WHERE number = ?", [number])
        copy.transcript.command(f"# @{number} of {copy.name} got {harm}. Receipts: {given}")
        damaged = copy.path.read_bytes()
        try:
            repair(copy.path, other.path, read_receipts(given).receipts)
        except Refusal:
            assert copy.path.read_bytes() == damaged
            has_a_hash = "body" in harm or number < len(rows)
            reached.note(f"repair refused {place}")
            if number <= shared and has_a_hash:
                assert theirs in given
                reached.note("repair refused for receipts that disagree")
                repair(copy.path, other.path)
            else:  # Nothing can mend it, and the simulation needs a sound copy to go on with.
                copy.path.write_bytes(sound)
        else:
            reached.note("repair", f"repair {place}")
            if shared == len(rows) and theirs in given:
                # A ledger that is simply behind looks cut short, so their receipt brings the rest.
                assert bodies(copy.path) == bodies(other.path)
                copy.path.write_bytes(sound)
        reached.note(f"{harm} {place}")
        copy.campaign.history()
        assert _rows(copy) == rows


def _rows(copy):
    store = copy.campaign.store
    return list(store.rows(0, store.head()))
