import pytest
from hypothesis import given
from hypothesis import strategies as st

from cli.parsing.dice import read_dice
from ledger.errors import Refusal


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
    assert set(faces) <= {1, 2, 3, 4, 5, 6}
    assert len(faces) <= len(typed)
