"""After a ruling, the timeline still reads as a story."""

import re
from xml.etree import ElementTree

import pytest

from tests.frontends.test_timeline import HOSTILE, Page

TOLD = ["text", "md", "html"]


def told(moth, who, kind, numbers=False):
    """What a reader sees."""
    document = moth(f"timeline {who} --format {kind} {'--numbers' if numbers else ''}")
    if kind != "html":
        return document
    hidden = "folded" if 'id="unfold" checked' in document else "fine"
    return Page(re.sub(rf'(?s)<(\w+) class="[^"]*\b{hidden}\b[^"]*">.*?</\1>', "", document)).text


def footnotes(moth, name):
    lives = moth.json("timeline", name)["lives"]
    return [footnote["what"] for life in lives for footnote in life["footnotes"]]


def beats(moth, name):
    lives = moth.json("timeline", name)["lives"]
    every = (beat for life in lives for beat in (*life["events"], life["death"], life["rebirth"]))
    return {beat["number"]: beat for beat in every if beat}


@pytest.mark.parametrize("kind", TOLD)
@pytest.mark.parametrize("accepted", [False, True])
def test_a_struck_death_is_footnoted_and_later_play_stands_as_played(ferry, kind, accepted):
    ferry("undo 11 --by Priya --reason Unfair --yes")
    if accepted:
        ferry("uphold --for ines --yes")
    story = told(ferry, "ines", kind)
    struck = "undid a missed roll in session 1, and with it a death and a rebirth. “Unfair.”"
    assert (story.count(f"A ruling {struck}"), story.count("Stands as played.")) == (1, 4)
    assert not re.search(r"by Priya undid|would give|@\d", story)

    story = told(ferry, "ines", kind, numbers=True)
    assert story.count(f"A ruling by Priya {struck}") == 1
    assert "@25" in story
    assert story.count("took away the Defining Moment “Held the sluice gate shut”") == 2
    assert story.count("Stands as played") == 4
    assert "would give the player 1 die and the GM 3 dice" in story
    assert "Crushed" not in story


def test_play_that_drew_on_what_is_gone_points_to_the_ruling_and_others_have_no_footnote(ferry):
    ferry("undo 11 --yes")
    assert [n for n, beat in beats(ferry, "ines").items() if beat["footnotes"]] == [25, 45, 47]
    assert footnotes(ferry, "rourke") == []


def test_a_kept_rebirth_is_a_turning_point_within_one_life(ferry):
    ferry("undo 11 --keep-rebirth --yes")
    timeline = ferry.json("timeline ines")
    first, _ = timeline["lives"]
    assert [beat["number"] for beat in first["events"] if beat["kept"]] == [14]
    assert [moment["number"] for moment in first["moments"]] == [6, 25, 29]
    assert (first["death"]["number"], first["dice"], first["footnotes"][0]["at"]) == (31, 2, 14)
    assert [(each["life"], each["kept"]) for each in timeline["defining_moments"]] == [
        (None, False),
        (1, True),
    ]
    for kind in TOLD:
        story = told(ferry, "ines", kind)
        assert "Came to a turning point" in story
        assert "but kept what the rebirth did" in story
        assert "as played" not in story


def test_the_picture_pool_and_deaths_move_the_die_at_a_turning_point_and_count_no_death(ferry):
    ferry("undo 11 --keep-rebirth --yes")
    picture = ElementTree.fromstring(ferry("timeline ines --format svg"))
    turn = picture.find(".//{*}svg/{*}path[@class='turn']/..")
    gained = picture.find(".//{*}g[@class='block']/{*}rect[@fill='url(#hatch1)']")
    assert gained.get("x") == turn.get("x")
    assert len(picture.findall(".//{*}rect[@y='20']")) == 2
    assert re.findall(r"@(\d+) +(\d) ", ferry("pool ines")) == [
        ("3", "1"),
        ("14", "2"),
        ("32", "1"),
    ]
    assert re.findall(r"† (\w+)", ferry("deaths ines")) == ["Swept"]


@pytest.mark.parametrize("kind", [*TOLD, "csv"])
def test_a_rebirth_whose_choice_is_gone_does_not_claim_to_have_made_it(ferry, kind):
    ferry.play("correct 13 --story --yes\nundo 11 --yes")
    story = told(ferry, "ines", kind)
    assert "Reborn, with the dice unchanged" in story
    assert not re.search("(?i)reborn and made|not possible now", story)


@pytest.mark.parametrize(
    ("rulings", "said"),
    [
        ("correct 13 --story", ["let this stand as a death by story"]),
        (
            "correct 11 --dice 6",
            [
                "corrected the dice of this roll, from a miss to a success,"
                " which took away a death and a rebirth"
            ],
        ),
        (
            "correct 14 --add-to rope",
            [
                "changed this choice, which was to make"
                " “Held the sluice gate shut” a Defining Moment"
            ],
        ),
        ("move 47 --after 32", ["moved this roll earlier in the story"]),
        ("move 45 --after 47", ["moved this roll later in the story"]),
        ("move 45 --after 47\nmove 45 --after 44", []),
        ("undo 11\nredo", []),
        ("correct 11 --dice 6\ncorrect 11 --dice 2", []),
        ("correct 6 --text Swam", []),
    ],
)
def test_a_footnote_says_what_a_ruling_did_while_that_still_shows(ferry, rulings, said):
    for ruling in rulings.splitlines():
        ferry(ruling, "--yes")
    assert footnotes(ferry, "ines") == said


def test_a_correction_that_takes_another_back_is_footnoted_if_a_death_fell_with_it(ana):
    ana.play("""
        roll Ana Leapt --target 4 --dice 6
        correct 3 --dice 1 --yes
        die Ana Fell --dice 1 --gm-dice 1
        correct 3 --dice 6 --yes
    """)
    assert footnotes(ana, "Ana") == ["took away a death"]


def test_a_roll_that_changed_hands_is_footnoted_in_both_lives(ferry):
    ferry("correct 6 --character zoe --yes")
    given = "roll to Zoë Lefèvre that was entered as Inés Marañón's"
    assert footnotes(ferry, "ines") == [f"gave a {given}"]
    assert footnotes(ferry, "zoe") == [f"gave this {given}"]


def test_a_reason_stays_text_and_its_mark_leads_to_it(ferry):
    ferry("undo 11 --yes --reason", HOSTILE)
    html = ferry("timeline ines --format html")
    page = Page(html)
    assert (HOSTILE in page.text, "script" in page.tags) == (True, False)
    assert "#life-3-ruling-1" in page.links
    assert all(f'id="{link[1:]}"' in html for link in page.links)
    assert "<script>" not in ferry("timeline ines --format md")


@pytest.mark.parametrize("kind", TOLD)
def test_the_campaigns_notes_are_in_the_partys_timeline_only(ferry, kind):
    assert told(ferry, "--all", kind).count("The fare is still unpaid") == 1
    assert "still unpaid" not in told(ferry, "ines", kind)
    ferry("undo 56 --yes")
    assert "still unpaid" not in told(ferry, "--all", kind)


def test_markdown_folds_bookkeeping_and_keeps_what_has_a_story(party):
    party.play(
        """
        challenge Riya Up --dice 3,3
        rest Riya
        rest Riya --text "Under the stars"
        edit Riya --tokens 1
        edit Riya --retire --note Farewell
        """
    )
    story = party("timeline Riya --format md")
    assert "Along the way: 1 rest and 1 hand adjustment." in story
    assert "- Rested: Under the stars.\n- Retired.\n- Farewell.\n" in story
    assert not re.search(r"adjusted by hand|event \d|@\d", story)


@pytest.mark.parametrize("kind", TOLD)
def test_a_long_life_is_broken_up_by_its_sessions_and_hurried_words_read_well(ana, kind):
    ana.play("""
        session "low water"
        roll Ana "dives in" --target 4 --dice 6 --result "finds the rope"
        session
        session Storm
        die Ana "swept off" --story --dice 1 --gm-dice 2
    """)
    order = ["Session 1: Low water", "Dives in", "Finds the rope.", "Session 3: Storm", "Swept off"]
    story = told(ana, "Ana", kind)
    assert re.search("(?s)" + ".*".join(map(re.escape, order)), story)
    assert "Session 2" not in story
    assert ana.json("timeline Ana")["lives"][0]["events"][1]["text"] == "dives in"


def test_a_player_gets_one_keepsake_of_all_their_characters(moth):
    moth.play("""
        init Test
        join Ana --moment Fled --player Mara
        join Bo --moment Hid --player Kofi
        edit Ana --retire
        join Cy --moment Sang --player mara
    """)
    assert [each["name"] for each in moth.json("timeline --player MAR")] == ["Ana", "Cy"]
    assert "The lives of Mara's characters" in told(moth, "--player mara", "html")
    assert 'Did you mean "Kofi"?' in moth.refused("timeline --player Kofu")
    assert "one of the three" in moth.refused("timeline Ana --player Mara", code=2)


def test_following_the_audit_tells_the_same_story_as_a_replay_of_its_own(ferry):
    ferry.play("move 47 --after 32 --yes\nundo 11 --yes\ncorrect 6 --character zoe --yes")
    head = ferry("receipt").split(":")[2]
    now, replayed = (ferry.json(f"timeline --all --undone {at}") for at in ("", f"--at {head}"))
    assert [each["lives"] for each in now] == [each["lives"] for each in replayed]


def test_drawing_on_the_same_moments_is_said_once_in_a_life(ana):
    ana.play("roll Ana Leapt --target 4 --dice 6\n" * 3)
    assert ana("timeline Ana --format md").count("drawing on") == 1


def test_a_mishap_is_a_success_and_has_no_cross(party):
    party("challenge Riya Up --dice 6,3")
    picture = ElementTree.fromstring(party("timeline Riya --format svg"))
    (mark,) = picture.findall(".//{*}svg[@y='45']/{*}g/*")
    assert (mark.tag.partition("}")[2], mark.get("fill")) == ("circle", "none")
    assert "Success with a mishap" in party("timeline Riya")


def test_an_undated_joining_does_not_stretch_a_life_to_today(ana):
    ana.play("session --on 2020-09-01\nroll Ana Leapt --target 4 --dice 6")
    (life,) = ana.json("timeline Ana")["lives"]
    assert (life["first_date"], life["last_date"]) == ("2020-09-01", "2020-09-01")
    assert re.findall(r"· (\d+ \w+ \d{4})<", ana("timeline Ana --format svg")) == [
        "1 September 2020"
    ]


@pytest.mark.parametrize("kind", ["text", "md", "html"])
def test_a_players_keepsake_leaves_out_the_campaigns_notes(ana, kind):
    ana("join Bo --moment Hid --player Kofi")
    ana("note Pizza")
    assert "Pizza" in ana(f"timeline --all --format {kind}")
    assert "Pizza" not in ana(f"timeline --player Kofi --format {kind}")
