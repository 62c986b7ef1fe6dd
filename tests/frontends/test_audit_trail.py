"""The audit, the log and the recap miss nothing, and bury nothing."""

import re

import pytest

from tests.support.helpers import to_paste


def audited(moth, *more):
    return {each["number"]: each for each in moth.json("audit", *more)["interventions"]}


def changes(item):
    return [tuple(change.values()) for change in item["changes"]]


@pytest.mark.parametrize(
    ("line", "expected", "words"),
    [
        ("edit Riya --rename Rae", ("name", "Riya", "Rae"), 'renamed from "Riya" to "Rae"'),
        ("edit Riya --player gm", ("player", "", "gm"), "played by gm (was nobody)"),
        ("edit Riya --tokens 1", ("tokens", "4", "1"), "purse set to 1 (was 4)"),
        ("edit Riya --archetype spy", ("archetype", "ranger", "spy"), "spy (was ranger)"),
        ("edit Riya --retire", ("retired", "no", "yes"), "retired"),
        (
            "edit Riya --drop-skill hunting",
            ("skills", "acrobatics and hunting", "acrobatics"),
            "(had acrobatics and hunting; now has acrobatics)",
        ),
        ("rule targets 3-6", ("targets", "4-6", "3-6"), "targets is 3-6 (was 4-6)"),
        ("trigger Dawn --tokens 2", ("trigger", "", "2 tokens"), '"Dawn" gives 2 tokens.'),
    ],
)
def test_every_hand_change_is_listed_with_both_values(party, line, expected, words):
    party(line)
    assert changes(audited(party)[5]) == [expected]
    assert words in party("audit")
    assert words in party("log --last 1")
    assert len(party.json("audit")["rulings"]) == ("Riya --tokens" in line)


def test_a_corrected_or_undone_hand_change_stays_listed(party):
    party("trigger Dawn --tokens 1")
    party("trigger dawn --tokens 2")
    party("correct 5 --tokens 3")
    party("undo 6")
    listed = audited(party)
    assert changes(listed[7]) == [("tokens", "1", "3")]
    assert changes(listed[6]) == [("trigger", "3 tokens", "2 tokens")]
    assert listed[5]["remarks"] == ["corrected by @7"]
    assert listed[6]["remarks"] == ["undone by gm (@8)"]


def test_taking_or_giving_a_character_concerns_ones_own(ana):
    ana("edit Ana --player Sam --by Pat")
    ana("edit Ana --player Kim --by Lee")
    ana("edit Ana --player gm")
    assert [each["own"] for each in audited(ana).values()] == [True, False, True]


def test_every_ruling_is_dated_by_the_day_it_was_recorded(ferry):
    ferry("dispute 11 --reason Cocked")
    day = audited(ferry)[57]["date"]
    assert re.fullmatch(r"\d{4}-\d\d-\d\d", day)
    assert day != "2026-09-17"
    for view in ("audit", "log", "show 11"):
        assert re.search(rf"@57,? +{day}.* gm disputed @11", ferry(view))


@pytest.mark.parametrize("renaming", ["edit Zoë --rename Zed", "correct 5 --rename Zed"])
def test_a_former_name_finds_their_play(ferry, renaming):
    before = {row["number"] for row in ferry.json("log Zoë")}
    ferry(renaming)
    assert {row["number"] for row in ferry.json("log --search lefevre")} == before | {57}


def test_late_rows_from_one_file_are_one_entry(ferry):
    rows = [f"Zoë,roll,Deed {n},4,5" for n in range(15)]
    text = "\n".join(["Character,Kind,What,Target,Dice", *rows])
    (ferry.folder / "late.csv").write_text(text, encoding="utf-8")
    ferry("import late.csv --after-session 1 --yes")
    for view in ("audit", "recap 1"):
        found = ferry.json(view)
        (entry,) = found["interventions"]
        assert entry["events"] == list(range(57, 87))
        assert entry["text"] == "gm entered late, after @19 (session 1): 15 rolls, up to @86."
        assert [each["number"] for each in found["rulings"]] == list(range(57, 87, 2))
        assert ferry(view).count("15 rolls") == 1
    assert ferry.json("recap 2")["interventions"] == []


def test_a_hand_change_is_not_buried_among_late_rows(ferry):
    ferry("play", ferry.journal("note One\nedit Zoë --player gm\nnote Two"), "--after=19", "--yes")
    run, edit = ferry.json("audit")["interventions"]
    assert "2 notes and 1 hand adjustment" in run["text"]
    assert changes(edit) == [("player", "Sam", "gm")]


def test_separate_late_commands_stay_apart(ferry):
    ferry("note One --after 19")
    ferry("note Two --after 19")
    assert list(audited(ferry)) == [57, 58]


def test_a_throw_given_to_another_is_one_entry_for_both(ferry):
    ferry("dispute 10 --reason Whose")
    ferry("correct 9 --character Inés --yes --by Sam")
    for name in ("Zoë", "Inés"):
        listed = audited(ferry, name)
        assert list(listed) == [57, 58]
        assert (listed[58]["events"], listed[58]["own"]) == ([58, 59], True)
        assert listed[58]["remarks"] == ["closed the dispute about @10"]


def test_the_log_shows_a_moment_with_its_roll_unless_it_has_more_to_say(ferry):
    ferry("dispute 10 --reason Whose")
    log = ferry("log")
    assert "Swam the millrace (target 4, entered 5): success. (moment @7)" in log
    assert re.findall(r"@(\d+) .* noted the moment", log) == ["10", "28"]
    assert re.findall(r"(?m)^@(\d+)", ferry("log --last 5")) == ["51", "53", "55", "56", "57"]
    assert [row["number"] for row in ferry.json("log")] == list(range(1, 58))
    assert "Swam the millrace" in ferry("log --type moment")


def test_an_undo_that_was_taken_back_says_so(ferry):
    ferry("undo 11 --keep-rebirth --yes")
    assert 'gate shut"), and kept the rebirth @14.' in ferry("show 14")
    ferry("redo --yes")
    for view in ("audit", "log", "show 57", "show 11"):
        assert "taken back by @58" in ferry(view)


def test_a_keep_that_is_over_says_so(ferry):
    ferry("correct 11 --dice 6 --keep-rebirth --yes")
    assert audited(ferry)[57]["remarks"] == []
    ferry("correct 11 --dice 2 --yes")
    assert audited(ferry)[57]["remarks"] == ["no longer keeps @14"]


@pytest.mark.parametrize(
    "ruling", ["correct 13 --text Typo", "uphold 13", "undo 13", "undo 11", "correct 11 --dice 6"]
)
def test_a_ruling_that_closes_a_dispute_says_so(ferry, ruling):
    ferry("dispute 13 --reason Unfair")
    ferry(ruling, *["--yes"] * (not ruling.startswith("uphold")))
    for view in ("audit", "log", "show 58", "show 13"):
        assert "closed the dispute about @13" in ferry(view)
    assert ferry.json("show 57")["closed_by"] == 58
    named = [each["number"] for each in ferry.json("show 13")["rulings"]]
    assert named == ([57, 58] if "13" in ruling else [57])


def test_a_dispute_that_a_redo_reopens_is_not_called_closed(ferry):
    ferry("dispute 13 --reason Unfair")
    ferry("undo 11 --yes")
    ferry("redo --yes")
    assert "closed" not in ferry("audit") + ferry("log")


def test_a_narrowed_audit_offers_to_accept_only_that_characters_loose_ends(ferry):
    ferry("undo 11 --yes")
    ferry("undo 21 --yes")
    zoes = ferry.json("audit Zoë")["loose_ends"]
    accept, settle = to_paste(ferry("audit Inés"))
    assert settle == 'settle "Inés Marañón"'
    ferry(accept)
    assert ferry.json("audit")["loose_ends"] == zoes != []


def test_the_recap_has_the_campaigns_own_notes_and_farewells(ferry):
    epilogue = "And so the ferry sank. " * 20 + "The end"
    ferry("note", epilogue)
    ferry("note Private --about Zoë")
    ferry("edit Zoë --retire --note Adieu")
    assert [note["number"] for note in ferry.json("recap")["notes"]] == [56, 57, 60]
    assert epilogue in ferry("recap")


def test_the_web_log_and_audit_show_the_same(table, moth):
    moth("roll Ana Climbed --target 4 --dice 6")
    moth("edit Ana --player Lee")
    log, audit = (table.gm.get(page).text for page in ("log", "audit"))
    assert "Climbed" in log
    assert "noted the moment" not in log
    assert "now played by Lee (was Pat)" in audit
