"""Another ledger is copied over the file between two steps of one read."""

import shutil

import pytest

from ledger import Campaign
from ledger.storage.store import Store


@pytest.mark.parametrize("step", ["head", "entries"])
def test_one_ledgers_events_are_never_kept_on_anothers_table(ana, monkeypatch, step):
    ana("init Other --ledger other.db")
    for name in ("Bo", "Cy", "Di"):
        ana(f"join {name} --moment Hid --ledger other.db")
    real = getattr(Store, step)

    def replacing(*arguments):
        monkeypatch.setattr(Store, step, real)
        shutil.copyfile("other.db", ana.path)
        return real(*arguments)

    with Campaign.open(ana.path) as campaign:
        campaign.history()
        ana("note Rain")
        monkeypatch.setattr(Store, step, replacing)
        campaign.history()
        names = [each.name for each in campaign.history().table.characters.values()]
    assert names == ["Bo", "Cy", "Di"]
