import json
import random
import unicodedata

import d20
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cli.parsing.dice import read_dice
from ledger.model.errors import Refusal
from tests.support.processes import Writer


@pytest.mark.parametrize(
    "typed",
    [
        "6,4,1",
        "6 4 1",
        "641",
        "[6, 4, 1]",
        " (6;4;1) ",
        "6-4-1",
        "6, 4 and 1",
        "⚅⚃⚀",
        "６，４，１",
        "🎲 **Riya** Request: `3d6` Roll: `[6, 4, 1]` = **11**",
        "🎲 R2d2 Request: 3d6 Roll: [6, 4, 1] = 11 Reason: 2d20 [5]",
        "🎲 **Riya** Request: `3d6 k1` Roll: `[6, 4, 1]` ~~[4, 1]~~ = **6**",
        "🎲 Riya Request: 3d6 k1 Roll: [6, 4, 1] [4, 1] = 6",
        "🎲 Riya Request: 2d6 + 1d6 Roll: [6, 4] + [1] = 11",
        "**Result**: 3d6kh1 (**6**, ~~4~~, ~~**1**~~)",
        "@Riya 🎲\nResult: 3d6kh1 (6, 4, 1)\nTotal: 6",
        "Result: 2d6 (6, 4) + 1d6 (1) + 2",
        "**Death roll**: 3d6 (6, 4, 1)",
        "**Escape cell D4**: 3d6 (6, 4, 1)",
        "@D20 (2) 🎲\nRoom d4 (2): 3d6 (6, 4, 1) [d8 fire] Total: 11",
        "D20 Roll: [6, 4, 1] Result: 11 Request: [3d6]",
        "🎲 D4 Request: `3d6 d1` Roll: `[6, 4, 1]` ~~[1]~~ = **10**",
        "🎲 Ada Request: (cell d4) 3d6 d1 ! kl2; d8 Roll: [6, 4, 1] [1] = 10",
        "3d6 [6, 4, 1]",
        "🎲 **Pat** Request: `fitd3` Roll: `[6, 4, 1]` = **SUCCESS** (die: `6`)",
        "🎲 fitd0 Request: `3d6 t5` Roll: `[6, 4, 1]` = **1** success Reason: fitd0",
        "🎲 Pat Request: `(sneak) 3yz ! sw8` Roll: `[6, 4, 1]` = **1** success",
        "Pat Roll: [6, 4, 1] Result: 1 Request: [sr3]",
        "@Pat: `3d6` = (6+4+1) = 11",
        "@Pat (2): `2d6+1d6+2` Climb = (6 + 4)+(1)+2 = 13",
        "@Pat: `3d6k1` = (6+~~4~~+~~1~~) = 6",
        "rolling 3d6 (6+4+1) = 11",
        "[6+4+1] = 11",
        "(6+4+1) = 11",
    ],
)
def test_every_face_is_taken_once(typed):
    assert read_dice(typed).faces == (6, 4, 1)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("7", "cannot show 7"),
        ("10", "cannot show 0"),
        ("3,12", "cannot show 12"),
        ("-3", "cannot be read"),
        ("3.5", "cannot be read"),
        ("five", "cannot be read"),
        ("3d6", "not the dice's faces"),
        ("**Total**: 11", "not the dice's faces"),
        ("🎲 Riya Request: 3d6 = 11", "not the dice's faces"),
        ("Result: 1d20 (4)", "d20"),
        ("Request: `2d8` Roll: `[3, 5]` = 8", "d8"),
        ("Result: 2d6rr1 (~~1~~, 4, 5)", "rolled again"),
        ("**Result**: 2d6kl1 (~~**6**~~, 2)", "neither game keeps the lowest"),
        ("Request: `2d6 kl1` Roll: `[6, 2]` ~~[6]~~ = 2", "neither game keeps the lowest"),
        ("🎲 **Pat** Request: `fitd0` Roll: `[6, 2]` = **FAILURE** (die: `2`)", "the lowest"),
        ("Request: `2d6 fitd0` Roll: `[6, 2]` = 2", "the lowest"),
        ("Request: `ww3c1` Roll: `[6, 2, 1]` = 2", "the lowest"),
        ("Request: `1d6 dis1` Roll: `[2]` ~~[6]~~ = 2", "the lowest"),
        ("Request: `-d6` Roll: `[6, 2]` = 2", "the lowest"),
        ("Request: `2cod` Roll: `[6, 2]` = 0", '"2cod" is not known to be'),
        ("Ada Roll: [5, 2] Result: 0 Request: [ex2]", "not known to be"),
        ("Request: sw4 [3, 2]", "not known to be"),
        ("Request: `fitd3` Roll: `[6, 2]`", "asks for 3 dice"),
        ("@Pat: `2d8` = (3+5) = 8", "d8"),
        ("@Pat: `2d6kl1` = (3+~~5~~) = 3", "the lowest"),
        ("2d6l1 = (3+5) = 3", "the lowest"),
        ("@Pat: `1d6+2` = (3+2) = 5", "but shows 2"),
        ("Total = (5)", "not the dice's faces"),
        ("Ada Roll: [5, 2] Result: 7 Request: [2d20]", "d20"),
        ("Request: `2d6; 3d6` Roll: `[5, 2]` = 7", "two throws"),
        ("Request: 2d6 Roll: [5, 2] = 7\nRequest: 3d6 Roll: [1, 2, 3] = 6", "two throws"),
        ("Result: 2d6 (5, 2) Total: 7 Result: 1d6 (3) Total: 3", "two throws"),
        ("2d6 (5, 2) = 7\n2d6 (1, 3) = 4", "two throws"),
        ("Result: 2d6mi2 (1 -> 2, 4)", "changed"),
        ("Result: 2d6 (5, 2) + 1d6 (...)", "cut off"),
        ("1" * 10_001, "at most 10,000"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_faces_of_d6_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_dice(typed)


@given(
    st.text(max_size=30)
    | st.lists(st.sampled_from([*"0167,[]()~*d =-.", "Roll:", "Result:", "d6"])).map("".join)
)
def test_any_text_gives_faces_that_are_in_it_or_a_refusal(typed):
    try:
        faces = read_dice(typed).faces
    except Refusal:
        return
    written = iter(
        unicodedata.normalize("NFKC", typed).translate(str.maketrans("⚀⚁⚂⚃⚄⚅", "123456"))
    )
    # Each search goes on from the last, so the faces are in order and no digit is used twice.
    assert all(str(face) in written for face in faces)


@given(
    st.lists(st.integers(1, 6), min_size=1, max_size=12),
    st.sampled_from(
        [
            "🎲 R2 Request: `{count}d6` Roll: `[{faces}]` = **{total}** Reason: 3 orcs [4]",
            "@R2 🎲\nResult: {count}d6 ({faces}) + 2\nTotal: {total}",
            "[{faces}]",
        ]
    ),
)
def test_a_pasted_line_gives_its_faces_and_none_of_its_other_numbers(faces, line):
    pasted = line.format(count=len(faces), faces=", ".join(map(str, faces)), total=sum(faces))
    assert read_dice(pasted).faces == tuple(faces)


def thrown(node):
    if isinstance(node, d20.Dice):
        return [die.values[0].values[0] for die in node.values]
    return [face for child in node.children for face in thrown(child)]


def as_avrae_says_it(expression):
    """In Avrae's wrapping, bare, and as a copy that has lost its markup."""
    for seed in range(20):
        random.seed(seed)
        result = d20.roll(expression)
        dice = str(result).rpartition(" = ")[0]
        for comment in ("Result", "Death roll", "Escape cell D4", "2d20kl1; total: 3"):
            line = f"@d8 🎲\n**{comment}**: {dice}\n**Total**: {result.total}"
            for pasted in (line, str(result), line.replace("*", "").replace("~", "")):
                yield pasted, tuple(thrown(result.expr))


@pytest.mark.parametrize(
    "expression",
    ["d6", "60d6", "3d6kh1", "4d6pl1", "3d6k>3", "2d6[d4 fire]+1d6+2", "2*2d6", "(2d6,1d6)kh1"],
)
def test_lines_from_the_d20_library_give_the_dice_that_it_threw(expression):
    for pasted, faces in as_avrae_says_it(expression):
        assert read_dice(pasted).faces == faces, pasted


@pytest.mark.parametrize(
    "expression",
    ["2d6kl1", "3d6ph1", "3d6k<3", "3d6p6", "(1d6,1d6)kl1", "2d20", "1d6+1d4", "d%", "2d6ro<7"],
)
def test_lines_from_the_d20_library_that_fit_neither_game_are_refused(expression):
    for pasted, _ in as_avrae_says_it(expression):
        with pytest.raises(Refusal):
            read_dice(pasted)


@pytest.mark.posix
def test_the_tests_own_dice_are_seeded_here_in_a_subprocess_and_in_a_fork(ana):
    ana("join Bo --defining Old=30")
    line = "roll Bo Leapt --target 4 --json"
    ((_, forked),) = Writer([line.split()]).results()
    answers = [forked, ana.process(line).stdout, ana(line), ana(line)]
    *first_throws, second = (json.loads(answer)["dice"] for answer in answers)
    assert first_throws == [first_throws[0]] * 3
    assert second != first_throws[0]
