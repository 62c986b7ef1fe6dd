"""A short line is stored only as what its writer meant, and an error teaches the form."""

import pytest

from tests.support.typist import at_the_prompt

MISS = "wren disguised as a nun 4: 2"


@pytest.fixture
def trio(moth):
    """Wren plays Defining Moments, Teo plays D6 Tokens, and Old Wick plays both."""
    moth.play("""
        init T
        session One
        join Wren --moment "Cut the ferry rope"
        join Teo --skill tracking --skill climbing
        join "Old Wick" --moment "Held the bridge" --skill lore
    """)
    return moth


def last(moth, kind="roll,challenge"):
    return moth.json("log --type", kind)[-1]["facts"]


@pytest.mark.parametrize(
    ("line", "taught"),
    [
        ("wren swam 4: 2, then climbed 5: 6", "two throws"),
        ("wren swam 4 2, then climbed 5: 6", "two throws"),
        ("wren swam 4: 2 then climbed 5:", "two throws"),
        ("teo forced the door: 4 1; teo climbed: 2 2", "two throws"),
        ("wren swam 4: 1d6 (2); wick ran 4: 1d6 (6)", "two throws"),
        ("wren swam 4: Result: 1d6 (5) Total: 5 Result: 1d6 (3) Total: 3", "two throws"),
        ("wren swam 4: 5?", "no dice read from it"),
        ("challenge teo climbs: 3+4", "no dice read from it"),
        ("wren swam 4: 5, teo climbs 3 4", "only the dice that count"),
        ("teo climbs: 3 +1", "only the dice that count"),
        ("teo climbs: 3 (4)", "only the dice that count"),
        ("wren swam 4: the trap deals 1d6 (3)", "two ways"),
        ('wren swam 4: "takes 1d6 (3) damage"', "two ways"),
        ("wren swam 4: 1d6 = 5", "not the dice's faces"),
        ("wren swam 4: 1d20 (5)", "only d6"),
        ("wren holds rope 5: 1 and 6", "2 were entered"),
        ("wren holds rope 5: 2 or 6 she slips", "only the dice that count"),
        ("wren holds rope 5: 3 no wait 4", "only the dice that count"),
        ("teo lifts gate, Wick helps: 3 4", "Add +Wick."),
        ("teo tracks deer: 3 4 with no gear", "Add +nogear."),
        ("teo climbs with climbing: 2", "Add +climbing."),
        ("teo climbs: 2", "+SKILL"),
        ("wren and teo swam 4: 5", "Teo would have no part"),
        ('join "The Duke" --tokens 0\nwren and the Duke swim 4: 5', "Duke would have no part"),
        ("teo rests at the inn", "`rest NAME`"),
        ("wick died in the pit", "`die NAME"),
        (f"{MISS}\nwren dies, crushed 2 vs 5", "write `die NAME"),
        (f'{MISS}\ndie "Wren":', "HOW is missing"),
        ("wick fell: 3 vs 4", "`die NAME"),
        ("wren is reborn", "`rebirth NAME"),
        ("teo takes opportunity: token", "`opportunity NAME"),
        ("note the key is in room # 4 under the bed", '"# 4 under the bed" would be left out'),
        ("undo 4 and 5", "takes one event"),
        ("undo 4 to 5", "--since"),
        ("undo 4 5 and 6 were cocked", "takes one event"),
        ("session 5: The Mine", "begins session 2"),
        ("session Mine 2026-12-19", "--on DATE"),
        ("session The Mine 19 Dec", "--on DATE"),
        ("teo sneaks 4: 3", "Teo plays only D6 Tokens"),
        ("teo searches room 4: 3 5 quietly", "Leave out the 4"),
        ("wick runs 4: 5 +lore", "has no target"),
        ("wick dodges arrows: 5 2", "start the line with `challenge`"),
        ("wick dodges arrows", "`challenge NAME"),
        ("wren swam 4 5", "or as text"),
        ('join X "Burned it", wizard', "--archetype"),
        ("join Tobin the ranger", "--archetype"),
        ("help", "only play and rulings. Run `moth play --help`"),
        (f"{MISS}\ndie wren Caught: 2 vs 6, promote disguised as nun", "would be reworded"),
    ],
)
def test_a_journal_says_what_to_write(trio, line, taught):
    assert taught in " ".join(trio.refused("play", trio.journal(line)).split())


@pytest.mark.parametrize(
    ("line", "action", "faces", "narration"),
    [
        ("wren swam to Teo 4: 5", "swam to Teo", [5], ""),
        ("wren leaves at 5:30 4: 5 back by 6:15", "leaves at 5:30", [5], "back by 6:15"),
        ("teo leaves at 5:30: 4 1", "leaves at 5:30", [4, 1], ""),
        ("wren swam 4: 5 takes 1d6 (3) damage", "swam", [5], "takes 1d6 (3) damage"),
        ("wren swam 4: 5 # lucky", "swam", [5], ""),
        ("wren rests her hand on it 4: 5", "rests her hand on it", [5], ""),
        ("teo recovers the idol: 3 4", "recovers the idol", [3, 4], ""),
        ("teo fights with the old guard: 3 4", "fights with the old guard", [3, 4], ""),
        ("teo lifts it with Wick +wick: 3 4", "lifts it with Wick", [3, 4], ""),
        ("teo climbs with climbing +climb: 3", "climbs with climbing", [3], ""),
        ('teo "searches room 4": 3 5', "searches room 4", [3, 5], ""),
        ('wren "and Teo swam 4: 2" 5: 6 "or 3"', "and Teo swam 4: 2", [6], "or 3"),
        ("wren swam 4: (5)", "swam", [5], ""),
        ("wren swam 4: @Ada 🎲 **Result**: 1d6 (**6**) **Total**: 6", "swam", [6], ""),
        ("wren swam 4: 1d6 (6) --result barely", "swam", [6], "barely"),
        ("teo hid: Ada Request: `[2d6]` Roll: `[4, 1]` Result: `5`", "hid", [4, 1], ""),
        ("teo hid: 3 and 4", "hid", [3, 4], ""),
        ("wren swam 4: 1d6 (5) = 5 3 guards fall", "swam", [5], "3 guards fall"),
        ("wren swam 4: 5!", "swam", [5], ""),
        ("teo hid: 3 4! barely", "hid", [3, 4], "barely"),
        ("wren swam 4: [5] takes 1d6 (3)", "swam", [5], "takes 1d6 (3)"),
        ('wren swam 4: 5 "and 6"', "swam", [5], "and 6"),
        ("wren swam 4: 5 kills 2", "swam", [5], "kills 2"),
        ("teo casts: 2d6 fireball: 3 4", "casts: 2d6 fireball", [3, 4], ""),
        ("teo casts: 2d6 (3) bolts: 3 4", "casts: 2d6 (3) bolts", [3, 4], ""),
        ("teo checks room: D4 (2): 3 4", "checks room: D4 (2)", [3, 4], ""),
        ("teo wins 3:1 --dice 3 4", "wins 3:1", [3, 4], ""),
        ('"Old Wick": dodges 4: 5', "dodges", [5], ""),
    ],
)
def test_prose_quoted_text_and_pasted_dice_raise_no_doubt(trio, line, action, faces, narration):
    trio.play(line)
    facts = last(trio)
    stored = (facts["action"], facts["dice"]["faces"], facts.get("result", ""))
    assert stored == (action, faces, narration)


@pytest.mark.parametrize(
    "line",
    [
        "teo argues with Wick: 3 4",
        "teo helps drag Wick out: 3 4",
        "teo talks with old friends: 3 4",
        "teo recovers his footing:",
        "teo takes the opportunity to flee: 3 4",
        "teo retires to the library: 3 4",
        "teo runs, climbing over the carts: 3 4",
        "join Will --tokens 0\nteo will help them climb: 3 4",
        'join "Jack in the Box" --tokens 0\nwren in a rage attacks 4: 5',
        "wren swam 4: 5 +rope # 2 tries",
        "rest all # 2 nights",
        "note The inn is full # check the name",
        f"{MISS}\ndie wren Fell short: 2 vs 2, pass # 1 more",
        f"{MISS}\ndispute last 3 is not a miss",
        'join Robert "Bob" --skill x',
        "join Aldous, the Bold --skill x",
        "session Part 1.2.3",
    ],
)
def test_ordinary_prose_is_stored_unquestioned(trio, line):
    assert "stored" in trio.play(line)


@pytest.mark.parametrize(
    ("helper", "way"), [("Bo Blackwood", "+Bo"), ("Al Blackwood", '--helper "Al Blackwood"')]
)
def test_the_advised_way_to_add_a_helper_works(trio, helper, way):
    trio.play(f'join "Alma Blackwood" --skill x\njoin "{helper}" --skill y')
    line = f"alma lifts it, {helper.split()[0]} helps: 3 4"
    assert f"Add {way}." in " ".join(trio.refused("play", trio.journal(line)).split())
    trio.play(f"{line} {way}")
    assert last(trio)["helpers"] == [trio.sheet(helper)["number"]]


@pytest.mark.parametrize(
    "paste",
    [
        "1d6 (6)",
        "d6 = (6) = 6",
        "**Result**: 1d6 (**6**) **Total**: 6",
        "@D20 (2) 🎲 Room d4 (2): 1d6 (6) [d8 fire] Total: 6",
        "Gil Request: `[1d6]` Roll: `[6]` Result: `6` Reason: `doom`",
        "Gil Roll: [6] Result: 6 Request: [1d6]",
        "🎲 Gil Request: `fitd1` Roll: `[6]` = **SUCCESS** (die: `6`)",
        "🎲 Gil Request: `1d6 t5` Roll: `[6]` = **1** success",
    ],
)
def test_a_paste_is_read_alike_before_narration_and_on_each_side_of_a_death(trio, paste):
    trio.play(f"{MISS}\ndie wren Caught: {paste} vs {paste}, pass")
    death = last(trio, "die")
    assert (death["how"], death["dice"]["faces"], death["gm_dice"]["faces"]) == ("Caught", [6], [6])
    trio.play(f"wren swam 4: {paste} finds the rope (phew)")
    assert (last(trio)["dice"]["faces"], last(trio)["result"]) == ([6], "finds the rope (phew)")


@pytest.mark.parametrize(
    ("choice", "kept"),
    [
        ("disguised as a nun", "disguised as a nun"),
        ("disguised as a nun as Sister Wren", "Sister Wren"),
        ("nun as Quiet as a nun", "Quiet as a nun"),
    ],
)
def test_an_as_in_a_moments_own_text_rewords_nothing(trio, choice, kept):
    trio.play(f"{MISS}\ndie wren Caught: 2 vs 6\nrebirth wren promote {choice}")
    assert trio.sheet("Wren")["defining_moments"][1]["text"] == kept


@pytest.mark.parametrize("in_a_journal", [False, True])
def test_at_a_terminal_a_doubtful_line_is_stored_only_on_a_yes(trio, in_a_journal):
    line = "teo searches room 4: 3 5"
    typed = f"play {trio.journal(line).name}" if in_a_journal else line
    assert "Leave out the 4" in at_the_prompt(trio, typed, ("Teo plays only", ""))
    assert trio.json("log --type challenge") == []
    at_the_prompt(trio, typed, ("Teo plays only", "y"))
    assert last(trio)["action"] == "searches room 4"


def test_the_prompt_offers_a_challenge_to_someone_who_plays_both_games(trio):
    question = 'Read as a challenge, "dodges"'
    at_the_prompt(trio, "wick dodges: 5 2", (question, ""))
    at_the_prompt(trio, "wick dodges: 5 barely", (question, "n"), ("Target", "4"))
    assert last(trio, "challenge")["dice"]["faces"] == [5, 2]
    assert (last(trio, "roll")["target"], last(trio, "roll")["result"]) == (4, "barely")


def test_a_miscount_at_the_prompt_names_what_changes_the_count(trio):
    assert "+nogear for" in at_the_prompt(trio, "teo climbs: 2")


def test_pasted_dice_at_a_question_are_not_taken_for_its_answer(trio):
    at_the_prompt(trio, "join Bo", ("Player", "wren swam 4: (5)"), ("Is that a command", "y"))
    assert last(trio)["action"] == "swam"


@pytest.mark.parametrize(
    ("line", "remark"),
    [
        ("session 1", "--after-session 1"),
        ("session 2026-12-19 # the mine", "--on DATE"),
        ("challenge teo climbs:41", '"climbs:41" is text'),
        ("die wren Drowned", "The dice were rolled for line 1."),
    ],
)
def test_a_line_in_the_shells_grammar_is_stored_with_a_remark(trio, line, remark):
    trio.play(MISS)
    assert remark in trio.play(line)


def test_a_time_of_day_gets_no_remark(trio):
    assert "is text" not in trio.play("challenge teo 5:30")


def test_a_sound_session_gets_no_remark(trio):
    assert "Line" not in trio.play('session 2 # again\nsession "1"\nsession 2026-01-02 --on today')


def test_the_help_shows_the_short_forms_without_a_ledger(moth):
    assert "NAME what they do 4: 5 2     a roll" in moth("play --help")
