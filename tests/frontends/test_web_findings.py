"""What a witness is told, asked for as its script asks."""

import shutil

import pytest

from tests.support.helpers import forging


@pytest.fixture(autouse=True)
def _no_wait_between_audits(monkeypatch):
    monkeypatch.setattr("cli.web.witness.REST", 0)


def ask(table, **held):
    return table.gm.http.get("receipt", params=held).json()


def held_by_a_witness(table):
    answer = ask(table)
    return {name: answer[name] for name in ("tip", "trail", "receipt")}


@pytest.mark.parametrize(
    ("kept", "changed", "title", "line"),
    [
        (78, None, "was cut short", "saw it reach @80, and then found it ending at @78."),
        (78, 70, "was rewritten, and cut short", "@70 was no longer as this device saw it."),
        (80, 70, "was rewritten", "@70 was no longer as this device saw it."),
        (80, 20, "was rewritten", "after @16 and at or before @48"),
        (30, 20, "was cut short, and may have been rewritten", "ending at @30."),
    ],
)
def test_an_alarm_tells_a_cut_from_a_rewrite(moth, table, kept, changed, title, line):
    moth.play("note Rain\n" * 77)
    held = held_by_a_witness(table)
    with forging(moth.path) as events:
        del events[kept:]
        if changed:
            events[changed - 1]["facts"]["text"] = "Gold"
    finding = ask(table, **held)["finding"]
    assert (finding["alarm"], finding["title"]) == (True, f"The ledger {title}")
    assert line in " ".join(finding["lines"])
    assert finding["lines"][0].startswith("An old backup or another copy")


def test_what_was_cut_comes_back_by_a_copy_or_a_merge_and_later_play_is_not_passed_over(
    moth, table
):
    shutil.copyfile(moth.path, "old.db")
    moth("note Rain")
    lost = ask(table)["tip"]
    shutil.copyfile(moth.path, "true.db")
    shutil.copyfile("old.db", moth.path)
    at_the_alarm = held_by_a_witness(table)
    alarm = {"lost": lost, "adopted": at_the_alarm["tip"]}
    moth("note Snow")
    later = held_by_a_witness(table)
    assert "finding" not in ask(table, **later, **alarm)

    moth("merge true.db --yes")
    merged = ask(table, **later, **alarm)
    assert (merged["back"], merged["finding"]["title"]) == ([lost], "What this device saw is back")
    assert "@4 Note: Snow" in merged["finding"]["lines"][-1]

    shutil.copyfile("true.db", moth.path)
    back = ask(table, **at_the_alarm, **alarm)["finding"]
    assert (back["title"], back["alarm"]) == ("What this device saw is back", False)
    cut = ask(table, **later, **alarm)["finding"]
    assert (cut["title"].endswith("but other play is gone"), cut["alarm"]) == (True, True)


def test_a_receipt_with_one_wrong_character_is_called_mistyped_and_no_rewrite(moth, table):
    true = moth("receipt").strip()
    mistyped = true[:-1] + ("1" if true.endswith("0") else "0")
    page = table.gm.http.post("audit", data={"receipts": mistyped}).text
    assert 'data-level="warn" data-title="A receipt looks mistyped"' in page
    assert "play up to there changed" not in page


@pytest.mark.parametrize("beside", ["", "{true} "])
def test_part_of_a_receipt_is_amber_even_beside_one_that_matches(moth, table, beside):
    true = moth("receipt").strip()
    page = table.gm.http.post("audit", data={"receipts": beside.format(true=true) + true[:-6]}).text
    assert 'data-level="warn" data-title="A receipt could not be checked"' in page


def test_the_first_seal_is_no_news_and_a_spoiled_trail_is_refused(moth, table):
    before = ask(table)["counts"]
    moth("seal")
    assert ask(table, **before)["notices"] == []
    assert "not what a witness holds" in table.gm.get("receipt?trail=3:xyz").text
