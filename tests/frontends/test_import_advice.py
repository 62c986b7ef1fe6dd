"""An import's errors name the real fault, and their advice can be followed."""

import pytest

HEADER = "Character,Kind,What,Target,Dice,GM dice,Result,Choice,Using"
JOIN = "Ann,join,Old"
DEATH = [JOIN, "Ann,roll,Jumps,5,2", "Ann,death,Falls,,1,6"]


@pytest.fixture
def write(moth):
    moth("init T")
    return lambda *lines: (moth.folder / "log.csv").write_text("\n".join(lines))


def refusal(moth):
    code, _, err = moth.run("import log.csv")
    assert code == 1
    return " ".join(err.split())


def test_the_words_offered_for_using_are_taken(moth, write):
    reborn = [*DEATH, "Ann,rebirth,Jumps,,,,,promote"]
    write(
        HEADER, *reborn, "Ann,roll,Runs,4,3 6,,,,All of them", "Ann,roll,Hides,4,,,,,None of them"
    )
    assert moth.json("import log.csv")["rows"] == 6


def test_a_defining_moment_with_those_words_is_still_meant(moth, write):
    write(HEADER, "Ann,join,None of them lived", "Ann,roll,Runs,4,6,,success,,None of them")
    assert moth.json("import log.csv")["rows"] == 2


@pytest.mark.parametrize(
    ("lines", "once"),
    [
        (
            ["Who,Kind,What", "Ann,join,Old", "Bo,join,New"],
            "no Character column, which this row needs. Add what is missing, or rename an "
            'unknown header that was skipped: "Who".',
        ),
        (
            ["Character,Kind,What,Target,Result", JOIN, "Ann,roll,A,4,miss", "Ann,death,B,,gain"],
            "no Dice column",
        ),
        (["Character,What", "Ann,Old"], "Under Kind, write join, defining"),
        ([HEADER, *DEATH, "Ann,rebirth,Jumps"], "Write promote, add to, lose from or pass."),
        ([HEADER, JOIN, "Zed,roll,Runs,4,5"], "add a join row"),
        ([HEADER, *DEATH, "Ann,roll,Runs,4,5"], "Add a rebirth row"),
        (
            [HEADER, JOIN, "Ann,roll,Runs,4,4,,partial"],
            '"partial" is not a word for the result of a roll. Write success, mixed or miss,',
        ),
        ([HEADER, *DEATH[:2], "Ann,death,Falls,,1,6,DIED"], "Write gain, tie or lose,"),
        (["Date,Kind,What", "03/04/2026,note,Hi"], "(2026-04-03) or the month could (2026-03-04)"),
    ],
)
def test_the_real_fault_is_named_once(moth, write, lines, once):
    write(*lines)
    said = refusal(moth)
    assert said.count(once) == 1
    assert "the dice give" not in said


def test_a_file_is_called_undone_only_if_none_of_it_stands(moth, write):
    write(HEADER, JOIN, "Ann,roll,Runs,4,5")
    moth("import log.csv")
    moth("undo --since 3 --yes")
    assert "in the ledger already" in refusal(moth)
    moth("undo --since 2 --yes")
    assert "all of it was undone. Add --again to take the file afresh." in refusal(moth)
    moth("import log.csv --again")
    assert "in the ledger already" in refusal(moth)
