"""A session's chapter, cut for a chat, and its rulings in plain words."""

import pytest

from cli.render.chronicle_text import long_date
from tests.support.helpers import SAMPLES


def test_a_recap_tells_the_night_and_ends_with_rulings_and_the_receipt(moth):
    moth("play", SAMPLES / "hurried.moth")
    (post,) = moth.json("recap 3")["messages"]
    told = ["Reads the parish book", "Nobody died", "Where everyone", "Rulings", "Receipt"]
    assert sorted(told, key=post.index) == told
    assert "† **Tobias Venn died.** Eels." in moth("recap 2")


def test_a_long_night_is_cut_to_one_message_that_leaves_nobody_out(ana):
    ana("join Bo --moment Hid")
    ana.play("roll Ana 'Climbed on and on and on' --target 4 --dice 5\n" * 80)
    ana.play("""
        roll Ana Peered --target 4 --dice 5 --result "A door"
        roll Bo Waited --target 4 --dice 4
        roll Ana Slipped --target 4 --dice 1
        die Ana Fell --dice 1 --gm-highest 6
    """)
    (post,) = ana.json("recap")["messages"]
    for told in ("A door", "Waited", "Slipped", "Ana died", "more actions: Ana", "dead, awaiting"):
        assert told in post


def test_whoever_writes_a_note_is_told_that_it_is_public(ana):
    assert "public" in ana("note 'SECRET prep'")
    assert "public" in ana("note --help")


def test_the_longest_names_and_notes_still_fit_a_chats_messages(ana):
    for number in range(6):
        name = f"{number}{'_' * 199}"
        ana("join", name, "--moment", "Hid")
        ana.play(f"roll {name} Ran --target 4 --dice 5\n" * 2)
    ana("note", "*" * 1000, "--about", name)
    assert max(map(len, ana.json("recap")["messages"])) <= 2000


def posted(moth, session=""):
    return "\n".join(moth.json(f"recap {session}")["messages"])


def test_what_was_taken_out_or_reworded_is_only_counted(ana):
    ana.play("""
        note "The butler did it"
        note "The maid helped"
        undo 3 --reason "Gives away the butler" --by root --yes
        correct 4 --text "Somebody helped" --by root --yes
    """)
    post = posted(ana)
    assert "*The audit lists 1 rewording and 1 undone note.*" in post
    assert not [word for word in ("butler", "maid", "root", "Rulings") if word in post]
    whole = ana.json("recap")
    assert len(whole["rulings"]) == len(whole["interventions"]) == 2


def test_a_ruling_on_an_earlier_night_is_told_as_its_footnote(ana):
    ana.play("""
        session
        roll Ana Leapt --target 4 --dice 1
        die Ana Splattered --dice 1
        session
        undo 6 --reason "she had a rope" --by root --yes
    """)
    assert (
        '• Ana\'s roll "Leapt", in session 1: '
        "a ruling undid a death that followed this roll. “She had a rope.”"
    ) in posted(ana)
    assert "Splattered" not in posted(ana) + posted(ana, 1)
    ana("redo --yes")
    assert "The audit lists 2 pieces of bookkeeping." in posted(ana)


@pytest.mark.parametrize(
    ("ruling", "told"),
    [
        ("note Later", 'Ana\'s roll "Leapt" was disputed, and that is still open.'),
        ("uphold 3", 'Ana\'s roll "Leapt" was disputed, and then upheld.'),
        ("correct 3 --dice 6 --yes", 'Ana\'s roll "Leapt" was disputed, and then corrected.'),
        ("undo 3 --yes", "Ana's roll was disputed, and then undone."),
    ],
)
def test_a_dispute_is_told_with_how_it_stands(ana, ruling, told):
    ana.play(f"roll Ana Leapt --target 4 --dice 5\ndispute 3 --reason cocked\n{ruling}")
    assert f"{told} “Cocked.”" in posted(ana)
    assert "audit" not in posted(ana)


def test_a_complaint_does_not_bring_back_the_note_that_it_removed(ana):
    ana.play("note 'The butler'\ndispute 3 --reason 'Names the butler'\nundo 3 --yes")
    assert "butler" not in posted(ana)


def test_a_late_entry_and_a_ruling_with_no_footnote_are_told(ana):
    ana("edit Ana --tokens 3 --by root")
    ana("roll Ana Leapt --target 4 --dice 5 --after 2 --by root --yes")
    assert 'added to the story afterwards: Ana\'s roll "Leapt".' in posted(ana)
    ana("undo 3 --by root --yes")
    assert "A ruling undid Ana's hand adjustment." in posted(ana)
    assert "root" not in posted(ana)


@pytest.mark.parametrize("line", ["note", "edit Ana --retire --note"])
@pytest.mark.parametrize(("words", "posts"), [(200, 1), (999, 4)])
def test_a_long_note_is_kept_whole(ana, line, words, posts):
    ana(line, "Tide " * words + "end")
    messages = ana.json("recap")["messages"]
    assert "".join(messages).count("Tide") == words
    assert len(messages) == posts
    assert max(map(len, messages)) <= 2000


def test_a_rulings_day_is_given_once_as_the_day_of_typing_unless_it_is_the_sessions(ana):
    ana.play("""
        session --on 2020-09-01
        roll Ana Leapt --target 4 --dice 5
        dispute 4 --reason Cocked
        correct 4 --dice 6 --yes
    """)
    day = ana.json("recap")["interventions"][0]["date"]
    assert f"**Rulings** (typed in on {long_date(day)})\n• Ana's" in posted(ana)
    ana(f"correct 3 --played-on {day} --yes")
    assert "**Rulings**\n• " in posted(ana)


def test_the_receipt_is_explained(ana):
    explained, receipt = posted(ana).splitlines()[-2:]
    assert "a fingerprint of the record" in explained
    assert ana("receipt").strip() in receipt


def test_one_who_never_died_is_simply_alive(ana):
    assert "• Ana: alive, 1 die" in posted(ana)
