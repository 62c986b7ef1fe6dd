import io
import json
import shutil

import pytest

from ledger.proof.receipts import read_receipts
from projections import audit
from tests.support.helpers import forging, unguarded

ONE, TWO = (f"moth:1acbc8b5:{n}:f75cc18c6f5d0d5153bce3e0654bd067" for n in (9, 57))


def noted(moth, *notes):
    """A receipt after each note."""
    return [moth("note", note) and moth("receipt").strip() for note in notes]


def failed(moth, *receipts):
    result = moth.run("audit --json", *(f"--receipt={each}" for each in receipts))
    assert result.code == 3
    return json.loads(result.out)


def verdicts(found):
    return [each["verdict"] for each in found["receipts"]]


@pytest.mark.parametrize(
    "part",
    [ONE[:12], ONE[:-1], ONE[8:], ONE[-32:], ONE.replace("f", "g"), ONE.replace(":9:", "💯")],
)
def test_a_garbled_receipt_among_good_ones_is_pointed_out(part):
    chat = f"[20:15] Noor: {TWO}\nNoor: {part}\nDan: thanks, moth: a fine tool\n> {ONE}\n{ONE}"
    found = read_receipts([chat])
    assert ([str(each) for each in found.receipts], found.garbled) == ([ONE, TWO], [part])


def test_every_receipt_in_a_chat_is_checked(ana, monkeypatch):
    first, second, third = noted(ana, "One", "Two", "Three")
    chat = f"Noor: `{second}`\nPat: and {third[:-9]}\nNoor: **{first}**"
    found = ana.json("audit --receipt", chat)
    assert [(each["number"], each["not_covered"]) for each in found["receipts"]] == [(3, 2), (4, 1)]
    assert (found["not_covered"], found["garbled"]) == (1, [third[:-9]])
    assert f"NOT CHECKED: {third[:-9]}" in ana("audit --receipt", chat)
    assert third[:-9] in ana.refused("audit --strict --receipt", chat)
    assert third[:-9] in ana.refused("audit --receipt", first, "--receipt", third[:-9])
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(chat.encode("utf-16"))))
    assert "All 3 receipts match" in ana("audit --receipt - --receipt", third)
    assert audit(ana.path, receipt=first).not_covered == 2
    assert audit(ana.path, receipt=[third, first]).not_covered == 0


def test_receipts_bracket_a_rewrite_even_if_later_ones_match(ana):
    receipts = noted(ana, "One", "Two", "Three", "Four")
    with forging(ana.path) as events:
        events[4]["facts"]["text"] = "Not so"
    receipts += noted(ana, "Five")
    found = failed(ana, *reversed(receipts))
    assert verdicts(found) == ["matches", "matches", "differs", "differs", "matches"]
    assert found["bracket"] == {"last_match": 4, "first_mismatch": 5}
    assert found["not_covered"] is None
    said = ana.run("audit --receipt", "\n".join(receipts))
    assert "after @4, and no later than @5" in said.out
    for words in ("mistyped", "another copy", "rewritten", "moth compare", "moth merge"):
        assert words in said.err


def mistyped(receipt, *places):
    letters = list(receipt)
    for at in places:
        letters[at] = "1" if letters[at] == "0" else "0"
    return "".join(letters)


def test_a_slip_of_the_keys_is_called_one_and_still_fails(ana):
    (right,) = noted(ana, "One")
    slips = [mistyped(right, -1), mistyped(right, 5, -9), right.replace(":3:", ":33:")]
    for slip in (*slips, f"{right[:20]}0{right[20:]}"):
        found = failed(ana, slip)
        assert (verdicts(found), found["bracket"], found["not_covered"]) == (
            ["differs"],
            None,
            None,
        )
        said = ana.run("audit --receipt", slip)
        words = " ".join((said.out + said.err).split())
        assert "most likely a slip of the keys. Paste it again" in words
        assert ("NOT CHECKED" in words, "NOT INTACT" in words) == (True, False)
        assert ("rewritten at" in words, right in words) == (False, False)
    assert "slip" not in failed(ana, mistyped(right, -1, -9, -17))["problems"][0]["message"]


def test_a_slip_hides_no_rewrite_and_is_no_part_of_its_bracket(ana):
    first, second = noted(ana, "One", "Two")
    with forging(ana.path) as events:
        events[3]["facts"]["text"] = "Not so"
    found = failed(ana, mistyped(first, -1), mistyped(second, -1))
    assert sorted("slip" in each["message"] for each in found["problems"]) == [False, True]
    assert found["bracket"] == {"last_match": None, "first_mismatch": 4}


def test_a_receipt_does_not_match_events_that_no_longer_match_their_hashes(ana):
    receipts = noted(ana, "One", "Two")
    with unguarded(ana.path) as db:
        db.execute("UPDATE events SET body = replace(body, 'Two', 'Too')")
    assert verdicts(failed(ana, *receipts)) == ["matches", "unproven"]


@pytest.fixture
def backdated(party):
    """Bo's purse is filled (@5) in an old copy, and the real play (@7, @8) merged into it."""
    shutil.copy(party.path, "real.db")
    party("edit Bo --tokens 5")
    for note in ("Dusk", "Dawn"):
        party("note --ledger real.db", note)
    party.receipt = party("receipt --ledger real.db").strip()
    assert verdicts(failed(party, party.receipt)) == ["beyond"]
    party("merge real.db --yes")
    return party


def inserted(moth):
    (check,) = moth.json("audit --receipt", moth.receipt)["receipts"]
    return [each["number"] for each in check["inserted"]]


def test_an_edit_backdated_through_a_merge_is_listed(backdated):
    found = backdated.json("audit --receipt", backdated.receipt)
    (check,) = found["receipts"]
    assert (check["verdict"], check["merge"], inserted(backdated)) == ("merged", 6, [5])
    assert found["not_covered"] == check["not_covered"] == 2
    own = backdated("receipt")
    for line in ("audit", "audit Riya", f"audit --receipt {own}"):
        said = backdated(f"{line} --receipt", backdated.receipt)
        assert "only through the originals that the merge at @6 kept" in said
        assert f"      @5 {check['inserted'][0]['text']}" in said
    assert audit(backdated.path, receipt=[own, backdated.receipt]).not_covered == 0


def test_a_slip_in_a_merged_copys_receipt_is_called_one(backdated):
    (problem,) = failed(backdated, mistyped(backdated.receipt, -1))["problems"]
    assert "slip of the keys" in problem["message"]


def test_what_is_listed_goes_by_the_story_and_by_what_stands(backdated):
    backdated("note Later")
    assert inserted(backdated) == [5]
    backdated("note Slipped --after 7 --yes")
    backdated("move 9 --after 4 --yes")
    assert inserted(backdated) == [5, 9, 10]
    backdated("undo 5 --yes")
    assert inserted(backdated) == [9, 10]


def test_a_ruling_backdated_through_a_merge_is_listed(ana):
    ana("note Rain")
    shutil.copy(ana.path, "real.db")
    ana("undo 3 --yes")
    ana("note Dusk --ledger real.db")
    ana.receipt = ana("receipt --ledger real.db")
    ana("merge real.db --yes")
    assert inserted(ana) == [4]


@pytest.mark.parametrize("meddling", ["changed", "left out"])
def test_no_receipt_matches_through_a_merge_that_fails_the_audit(backdated, meddling):
    with forging(backdated.path) as events:
        if meddling == "changed":
            events[6]["facts"]["text"] = "Noon"
        else:
            del events[7]
    found = failed(backdated, backdated.receipt)
    assert (verdicts(found), found["not_covered"]) == (["unproven"], None)
    assert "receipt matches" not in backdated.run("audit --receipt", backdated.receipt).out
