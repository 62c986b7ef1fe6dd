"""A sitting at the prompt: how it opens, where its play goes, and that none is lost unsaid."""

import pytest

from tests.support.helpers import EXAMPLES
from tests.support.typist import at_the_prompt

NAME = "The GM's name"
MISS = "ana slips 4: 1"


def authors(moth):
    return [row["by"] for row in moth.json("log --type note")]


@pytest.fixture
def nameless(ana, monkeypatch):
    monkeypatch.delenv("MOTH_USER")
    monkeypatch.setattr("getpass.getuser", lambda: "root")
    return ana


def test_it_opens_with_where_the_campaign_stands(duo):
    duo.play("""
        session The Ferry --on 2026-09-03
        bo cooks +cooking: 1
        bo slips 4: 1
        dispute last it was cocked
        ana slips 4: 1 1 --as-played
        die ana Fell: 1 vs 6
    """)
    screen = at_the_prompt(duo)
    said = ('session 1, "The Ferry", on 2026-09-03', "Bo: 1 die, 1 moment", "Ana is dead (@11)")
    said += ("Bo's miss (@6) can still kill", "from @5", "1 dispute", "1 loose end")
    assert [each for each in said if each not in screen] == []


def test_the_gms_name_is_asked_once_and_serves_the_prompt_but_not_the_shell(nameless, monkeypatch):
    at_the_prompt(nameless, (NAME, "Noor"), "note One")
    at_the_prompt(nameless, "note Two", "note Three --by Kim")
    at_the_prompt(nameless, "note Four", flags="--by Lee")
    nameless("note Five")
    nameless.play("note Six")
    monkeypatch.setenv("MOTH_USER", "Sam")
    at_the_prompt(nameless, "note Seven")
    assert authors(nameless) == ["Noor", "Noor", "Kim", "Lee", "root", "root", "Sam"]


def test_the_web_table_uses_the_gms_name(nameless, monkeypatch):
    at_the_prompt(nameless, (NAME, "Noor"))
    seats = []
    monkeypatch.setattr(
        "cli.web.server.run", lambda site, *_: seats.append(site.links.seat(site.links.gm))
    )
    nameless("serve --port 0")
    assert [seat.name for seat in seats] == ["Noor"]


def test_play_is_no_name_and_enter_is_an_answer(nameless):
    at_the_prompt(nameless, (NAME, "ana swims 4: 6"))
    at_the_prompt(nameless, (NAME, ""))
    at_the_prompt(nameless, "note One")
    assert [row["by"] for row in nameless.json("log --type roll,note")] == ["root", "root"]


def test_play_without_its_dice_is_asked_about_and_the_name_kept_is_shown(nameless):
    asked = "Is that the GM's name?"
    at_the_prompt(nameless, (NAME, "ana swims far"), (asked, ""), ("Target", "4"), ("Dice", "6"))
    assert nameless.json("log --type roll")[0]["by"] == "root"
    assert 'The GM is "Ana Ruiz".' in at_the_prompt(nameless, (NAME, "Ana Ruiz"), (asked, "y"))


def test_a_narrated_roll_asks_nothing(ana):
    at_the_prompt(ana, "ana dives 5: 6 finds the rope")
    assert ana.json("log --type roll")[0]["facts"]["result"] == "finds the rope"


@pytest.mark.parametrize(
    ("script", "said"),
    [
        (["ana walks 4 5", ("Read as", "note Hi")], "Not stored: `ana walks 4 5`."),
        ([MISS, ("Does it kill", "ana runs 4: 6")], "Taken as no, so Ana lives"),
        ([MISS, ("Does it kill", "y"), ("How", "ana runs 4: 6")], "Ana's death was not stored"),
        (["zoe runs 4: 6\nana runs 4: 6"], "was not run:\n  ana runs 4: 6"),
        (["note Hi", "y"], "No question is waiting"),
    ],
)
def test_nothing_is_dropped_without_a_word(ana, script, said):
    assert said in at_the_prompt(ana, *script)


def test_a_paste_is_not_asked_what_its_next_line_says(ana):
    paste = f"{MISS}\ndie ana Fell: 1 vs 6 2\nrebirth ana add to bell"
    at_the_prompt(ana, "ana walks 4 5", ("Read as", f"y\n{paste}"))
    assert (ana.sheet("Ana")["dice"], len(ana.json("log --type roll"))) == (2, 2)


@pytest.mark.parametrize(
    "script",
    [
        ["die ana She lets go", ("Ana throws", "1"), ("The GM throws", "6")],
        ["die ana Drowned", ("Ana throws", "1"), ("The GM throws", "6")],
        ["die ana She lets go --dice 1", ("The GM throws", "6")],
        ["die ana She lets go: 1 vs 6"],
    ],
)
def test_a_death_asks_for_the_dice_that_it_lacks(ana, script):
    ana.play(MISS)
    at_the_prompt(ana, *script, ("Which", "2"))
    death = ana.json("log --type die")[0]["facts"]
    assert (death["dice"]["faces"], death["gm_dice"]["faces"]) == ([1], [6])


def test_a_misspelt_first_name_takes_its_surname_along(ana):
    ana("join 'Tobias Venn' --moment Born")
    at_the_prompt(ana, "roll tobais venn swims 4: 6", ('Did you mean "Tobias Venn"?', ""))
    assert ana.json("log --type roll")[0]["facts"]["action"] == "swims"


def test_an_event_that_is_described_is_looked_for(moth):
    moth("play", EXAMPLES / "salt-road.moth")
    screen = at_the_prompt(moth, "undo Maren's death on the bridge")
    assert "Is it here?\n  @34 Maren Voss died" in screen
    assert moth.down() == []


@pytest.mark.parametrize(
    ("flags", "place"), [("--after-session 1", "session 1"), ("--after 3", "@3")]
)
def test_it_opens_at_an_earlier_place_and_leads_through_a_death_there(ana, flags, place):
    ana.play("session One\nsession Two\nnote Later")
    ana.play("ana slips again 4: 1\ndie ana Later: 1 vs 6, add to bell")
    screen = at_the_prompt(
        ana,
        "note First",
        *(MISS, ("Store this?", "y"), ("Does it kill Ana?", "y"), ("How", "Fell")),
        *(("Ana throws 1 die", "6"), ("The GM throws 1 die", "6"), ("Which", "pass")),
        "dispute 5 too late",
        flags=flags,
        ready=f"moth (after {place})> ",
    )
    assert "Ana: 1 die, 0 moments, 0 deaths" in screen
    late = [(row["type"], row["session"]) for row in ana.json("log") if row["after"]]
    assert late == [(kind, 1) for kind in ("note", "roll", "moment", "death", "rebirth")]
    assert [each["how"] for each in ana.json("deaths")[0]["causes"]] == ["Fell", "Later"]
