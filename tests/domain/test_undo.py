import json


def test_a_fatal_roll_takes_its_moment_death_and_rebirth_and_the_rest_stands(ferry):
    before = ferry.json("sheet")
    undone = ferry.json("undo 11 --yes --reason 'No warning'")
    assert undone["falls"] == [11, 12, 13, 14]
    assert undone["loose_ends"] == ferry.sheet("ines")["loose_ends"] == [25, 31, 45, 47]
    assert (ferry.sheet("ines")["deaths"], ferry.json("sheet")[1:]) == (1, before[1:])
    assert "~~Inés Marañón: Held the sluice" in ferry("log")
    assert "undone by gm (@57): No warning" in ferry("log")
    assert ferry.json("redo --yes")["returns"] == [11, 12, 13, 14]
    assert ferry.json("sheet") == before


def test_a_ruling_that_spreads_is_previewed_and_needs_yes(ferry):
    assert "--yes" in ferry.refused("undo 11")
    preview = ferry("undo 11 --dry-run")
    for told in ("fell with @11", "moth correct 13 --story", "deaths: 2 → 1"):
        assert told in preview
    assert "uphold" not in preview  # It applies only once this is stored.
    assert ferry.down() == []
    assert ferry.json("undo 49")["falls"] == [49, 50]


def test_bare_undo_keeps_stepping_back_and_bare_redo_forward(ferry):
    assert [ferry.json("undo")["falls"] for _ in range(3)] == [[56], [55], [53, 54]]
    assert [ferry.json("redo")["returns"] for _ in range(3)] == [[53, 54], [55], [56]]
    assert "no undo" in ferry.refused("redo")


def test_undo_for_strikes_one_characters_latest_play(ferry):
    assert ferry.json("undo --for zoe")["falls"] == [49, 50]


def test_undo_since_is_one_ruling_and_is_taken_back_whole(ferry):
    assert ferry.json("undo --since 51 --yes")["falls"] == [51, 52, 53, 54, 55, 56]
    assert ferry.json("redo 55 --yes")["returns"] == [51, 52, 53, 54, 55, 56]


def test_rulings_overlap(ferry):
    ferry.play("undo 13 --yes\nundo 11 --yes")
    assert "not stand: @13 has fallen with @11" in ferry("redo 13 --dry-run")
    ferry("redo 11 --yes")
    assert ferry.down() == [13, 14]


def test_what_has_only_fallen_can_be_undone_so_that_it_stays_down(ferry):
    ferry("undo 11 --yes")
    assert "moth redo 11" in ferry.refused("redo 13")
    ferry.play("undo 13\nredo 11 --yes")
    assert ferry.down() == [13, 14]


def test_when_a_death_is_down_its_two_lives_are_one(ana):
    ana.play("""
        roll Ana A --target 4 --dice 1
        die Ana Fell --dice 3 --gm-dice 3 --pass
        roll Ana B --target 4 --dice 6
        undo 5 --yes
    """)
    assert [moment["text"] for moment in ana.sheet("Ana")["moments"]] == ["A", "B"]
    assert len(ana.json("timeline Ana")["lives"]) == 1


def test_what_cannot_be_undone_is_refused_with_what_to_do(ferry):
    assert "start cannot be undone" in ferry.refused("undo 1")
    assert "apart from its roll, @11" in ferry.refused("undo 12")
    assert "Events run from @1 to @56" in ferry.refused("undo 99")
    assert "such as 12, or last" in ferry.refused("undo", "#12")
    ferry("undo @56")
    assert "is undone, by @57" in ferry.refused("undo 56")
    assert "moth redo 57" in ferry.refused("undo 57")


def test_a_character_may_not_be_left_acting_while_dead(ferry):
    assert "dead from @13 on, yet acting at @25" in ferry.refused("undo 14 --yes")


def test_one_miss_kills_once_and_one_death_gives_one_rebirth(ana):
    ana.play("""
        roll Ana A --target 4 --dice 1
        die Ana Fell --dice 3 --gm-dice 3 --pass
        undo 6
        rebirth Ana --promote A
    """)
    assert "reborn twice" in ana.refused("redo 6 --yes")
    ana.play("undo 5 --yes\ndie Ana Burned --dice 3 --gm-dice 3")
    assert "would kill twice: it also kills at @5" in ana.refused("redo 5 --yes")


def test_an_opportunity_is_taken_once_and_a_name_held_once(party):
    party.play("challenge Bo A --dice 11\nopportunity Bo token\nundo\nopportunity Bo effect")
    assert "taken twice" in party.refused("redo --yes")
    party.play("undo 3\njoin William --tokens 1")
    assert "Two characters" in party.refused("redo --yes")


def test_fifty_loose_ends_read_as_a_few_lines_and_one_command_accepts_them(ana):
    ana.play("roll Ana A --target 4 --dice 1\ndie Ana Fell --dice 1 --gm-dice 2 --add-to bell")
    ana.play("roll Ana Again --target 4 --dice 5,2\n" * 60)
    preview = ana("undo 3 --dry-run")
    assert '60 events from @7 (Ana\'s roll "Again") to @125: threw 1 die more' in preview
    assert len(preview.splitlines()) < 30
    ana("undo 3 --yes")
    assert json.loads(ana.run("audit --strict --json").out)["loose_ends"] == list(range(7, 127, 2))
    ana.refused("audit --strict")
    ana("uphold --for Ana")
    assert ana.json("audit --strict")["loose_ends"] == []


def test_an_upheld_loose_end_reopens_only_if_its_mismatch_changes(ana):
    ana.play("""
        roll Ana A --target 4 --dice 1
        die Ana Fell --dice 1 --gm-dice 2 --add-to bell
        roll Ana B --target 4 --dice 555 --as-played
        uphold 7
        edit Ana --rename Zed
    """)
    assert ana.sheet("Zed")["loose_ends"] == []
    assert ana.json("undo 3 --yes")["loose_ends"] == [7]
