"""Seeded dice, which the product has no setting for. Run as a module, this is `moth` with them."""

import os
from itertools import count
from random import Random
from types import SimpleNamespace

import ledger.model.dice
from ledger.sealing import secret_files
from ledger.storage.home import home


def seed_dice():
    """Campaigns opened from now on share one generator, so that commands do not repeat dice."""
    chance = Random(1)
    ledger.model.dice.random = SimpleNamespace(SystemRandom=lambda: chance)
    _seed_secrets()


def _seed_secrets():
    drawn = count()

    def token_bytes(size):
        # A test's processes each count from 0, and no two seals may have one secret.
        test, kept = os.environ.get("PYTEST_CURRENT_TEST"), len(list(home().glob("seals/*.json")))
        return Random(f"{test}/{next(drawn)}/{kept}").randbytes(size)

    secret_files.secrets = SimpleNamespace(token_bytes=token_bytes)


if __name__ == "__main__":
    from cli.main import main

    seed_dice()
    main()
