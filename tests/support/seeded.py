"""Seeded dice, which the product has no setting for. Run as a module, this is `moth` with them."""

from random import Random
from types import SimpleNamespace

import ledger.model.dice


def seed_dice():
    """Campaigns opened from now on share one generator, so that commands do not repeat dice."""
    chance = Random(1)
    ledger.model.dice.random = SimpleNamespace(SystemRandom=lambda: chance)


if __name__ == "__main__":
    from cli.main import main

    seed_dice()
    main()
