"""A hurried typist: slips are asked about, and a command at a question is a command."""

import pytest

from ledger.model.names import nearest
from tests.support.helpers import bodies
from tests.support.typist import at_the_prompt

DYING = ("ana slips 4: 1", ("Does it kill Ana?", "y"))


def last(moth, kind):
    return moth.json("log --type", kind)[-1]["facts"]


def test_a_likely_reading_is_stored_once_it_is_confirmed(ana):
    question = 'Read as "swims", target 5, dice 6, narration "barely"? [Y/n]'
    at_the_prompt(ana, "ana swims 5 6 barely", (question, "yy"), (question, ""))
    facts = bodies(ana.path)[2]["facts"]
    stored = (facts["action"], facts["target"], facts["dice"]["faces"], facts["result"])
    assert stored == ("swims", 5, [6], "barely")


def test_a_no_takes_the_line_to_the_letter(ana):
    at_the_prompt(ana, "ana reads psalm 4 3", ("Read as", "n"), ("Target", "5"), ("Dice", "6"))
    assert last(ana, "roll")["action"] == "reads psalm 4 3"


def test_a_helper_makes_a_challenge_for_someone_who_plays_both_games(party):
    at_the_prompt(party, "riya leaps the gap +william: 4 1")
    assert (last(party, "challenge")["action"], party.tokens()) == ("leaps the gap", [3, 0, 2])


def test_a_defining_moment_that_names_a_friend_still_makes_a_roll(party):
    party("join Cy --moment", "Saved William", "--skill", "swimming")
    at_the_prompt(party, "cy dives +william 4: 6")
    assert last(party, "roll")["action"] == "dives"


@pytest.mark.parametrize(("answer", "tokens"), [("", [5, 5, 5, 5]), ("n", [4, 1, 2, 5])])
def test_rest_all_asks_if_it_could_be_a_name(party, answer, tokens):
    party("join Wallace --tokens 0")
    at_the_prompt(party, "rest all", ("Rest the whole party?", answer))
    assert party.tokens() == tokens


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("ryia leaps +hunting: 4", "Riya"),
        ("riya leaps +hnuting: 4", "hunting"),
        ("challenge ryia leaps --skill hunting --dice 4", "Riya"),
        ("challenge riya leaps --skill hnuting --dice 4", "hunting"),
        ("challnege riya leaps +hunting: 4", "challenge"),
    ],
)
def test_a_mistyped_name_is_taken_only_if_it_is_confirmed(party, line, meant):
    question = f'Did you mean "{meant}"? [Y/n]'
    at_the_prompt(party, line, (question, "n"))
    assert party.tokens() == [4, 1, 2]
    at_the_prompt(party, line, (question, "y"))
    assert (last(party, "challenge")["action"], party.tokens()) == ("leaps", [3, 1, 2])


def test_the_shell_and_journals_suggest_a_name_and_never_guess(party):
    assert 'Did you mean "William"?' in party.refused("rest willaim")
    assert 'Did you mean "William"?' in party.refused("play", party.journal("rest willaim"))
    assert "Choose from" in party.refused("rest zoe")


def test_the_nearest_names_are_all_that_are_equally_near():
    names = ["Tobias Venn", "Ada Venn", "Oda", "Inés"]
    found = [nearest(typed, names) for typed in ("tobais", "vemn", "oad", "inse", "maren", "")]
    assert found == [["Tobias Venn"], ["Tobias Venn", "Ada Venn"], ["Oda"], ["Inés"], [], []]


@pytest.mark.parametrize("line", ["undo", "undo 3", "moth undo last --reason cocked"])
def test_undo_is_no_cause_of_death(ana, line):
    at_the_prompt(ana, *DYING, ("How they die:", line))
    assert (ana.down(), ana.json("log --type die")) == ([3, 4], [])


@pytest.mark.parametrize(
    "script",
    [
        [DYING[0], ("Does it kill", "ana runs 4: 6")],
        [*DYING, ("How they die:", "ana runs 4: 6")],
        [*DYING, ("How they die:", "Fell"), ("Ana throws", "ana runs 4: 6")],
        ["join Bo", ("Player", "ana runs 4: 6")],
        ["ana walks 4 5", ("Read as", "ana runs 4: 6")],
        ["ana walks 4: 6", "ana sits 4: 6", "undo 2", ("Store this?", "ana runs 4: 6")],
    ],
)
def test_play_at_any_question_is_play(ana, script):
    at_the_prompt(ana, *script)
    assert last(ana, "roll")["action"] == "runs"
    assert {row["type"] for row in ana.json("log")[2:]} == {"roll", "moment"}


@pytest.mark.parametrize(
    ("answers", "how"),
    [
        (["Ana drowns"], "Ana drowns"),
        (['"undo"'], "undo"),
        (["sheet ana", ("How they die:", "Fell")], "Fell"),
        (["roll off a cliff", ("Is that a command", "")], "roll off a cliff"),
    ],
)
def test_an_answer_that_only_looks_like_a_command_is_an_answer(ana, answers, how):
    dice = (("Ana throws", "1"), ("The GM throws", "6"), ("Which", "2"))
    at_the_prompt(ana, *DYING, ("How they die:", answers[0]), *answers[1:], *dice)
    assert ana.json("deaths")[0]["causes"][0]["how"] == how


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("roll ana x --target four", '--target takes a whole number, in digits, not "four".'),
        ("roll ana x --target 4.5", '--target takes a whole number, in digits, not "4.5".'),
        ("roll ana x --target", "--target needs a value."),
        ("roll ana x --taget 4", "Did you mean --target?"),
        ("roll ana", "ACTION is missing."),
        ("trigger meal", "--tokens is missing."),
        ("note two words", '"words" is left over.'),
        ("rest ana --all", "Give names or --all, not both."),
        ("simulate tokens --tokens x", '--tokens takes a whole number, in digits, not "x".'),
        ("simulate moments --lethality x", '--lethality takes a number, such as 0.25, not "x".'),
        ("merge x.db --prefer mine", '--prefer takes ours or theirs, not "mine".'),
    ],
)
def test_a_value_of_the_wrong_kind_is_refused_in_plain_words(ana, line, cause):
    said = [ana.refused(line, code=2)]
    if not line.startswith(("simulate", "merge", "note")):
        said.append(ana.refused("play", ana.journal(line)))
    assert all(cause in each and "Invalid" not in each for each in said), said
