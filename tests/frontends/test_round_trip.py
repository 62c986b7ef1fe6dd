"""Whatever text a ledger holds, its export imports to the same."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from ledger import Campaign, Join, Note, Refusal, Roll
from ledger.model.text import tidy
from tests.support.helpers import SOAK

AWKWARD = ["#N/A", "#REF!", "_x000D_", "_x005F_", "“", "”", '"', "'", "=", "-", ",", ";", "\\"]
AWKWARD += ["\u200b", "\ufeff", "\u00a0", "\n", "note", "Kind", "none", "007", "1e3", "TRUE"]
TEXT = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=4), min_size=1, max_size=4).map("".join)


def texts(path):
    with Campaign.open(path) as campaign:
        events = [entry.event for entry in campaign.history().store.entries(0, 5)]
    return [getattr(e, name, None) for e in events for name in ("action", "result", "text")]


@pytest.mark.parametrize("kind", ["csv", "tsv", "xlsx"])
@settings(max_examples=200 if SOAK else 8)
@given(action=TEXT, result=TEXT, note=TEXT)
@example(action="Said “no", result="and meant it”", note="#N/A")
@example(action="x_x000D_y", result="'#N/A", note="\u200bhidden")
def test_any_text_comes_back_as_it_was(moth, kind, action, result, note):
    with TemporaryDirectory() as name, Campaign.create(Path(name, "a.db"), "Test") as campaign:
        ours, copy, file = (Path(name, each) for each in ("a.db", "b.db", f"log.{kind}"))
        campaign.execute(Join("Ana", moment="Born"))
        try:
            assume(all(tidy(each, "text") for each in (action, note)))
            campaign.execute(Roll("Ana", action, target=4, dice=(5,), result=result))
            campaign.execute(Note(note))
        except Refusal:
            assume(False)
        assert moth.json("export", file, "--ledger", ours)["differing"] == []
        moth("init Test --ledger", copy)
        moth("import", file, "--ledger", copy)
        assert texts(copy) == texts(ours)


def test_the_written_file_is_checked_even_without_loose_ends(ana, monkeypatch):
    monkeypatch.setattr("cli.spreadsheet.formats.as_csv", lambda *_: "Kind,What\nnote,lost")
    assert "It will not import to the same sheet for Ana" in ana("export log.csv")
