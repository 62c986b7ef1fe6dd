import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cli.parsing.dice import read_dice
from ledger.errors import Refusal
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


def test_the_tests_own_dice_are_seeded_here_in_a_subprocess_and_in_a_fork(ana):
    ana("join Bo --defining Old=30")
    line = "roll Bo Leapt --target 4 --json"
    ((_, forked),) = Writer([line.split()]).results()
    answers = [forked, ana.process(line).stdout, ana(line), ana(line)]
    *first_throws, second = (json.loads(answer)["dice"] for answer in answers)
    assert first_throws == [first_throws[0]] * 3
    assert second != first_throws[0]
