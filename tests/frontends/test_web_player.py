"""What a player sees and does at the web table, and which changes make a form stale."""

from tests.support.helpers import bodies

LEAP = {"what": "Leapt", "target": "4", "dice": "5"}


def test_a_form_is_refused_only_for_what_matters_to_it_and_is_told_what(moth, table):
    pat, gm = table.players["Pat"], table.gm
    roll, wall = pat.form("roll-2", **LEAP), pat.form("challenge-2", what="A wall", dice="33")
    edit = gm.form("edit-2")
    moth.play("""
        edit Ana --rename Anna --tokens 3
        rule skills 3
    """)
    assert [pat.post(form).status for form in (roll, wall)] == [200, 200]
    assert "The number of tokens is now 1." in gm.post(edit | {"tokens": "5"}).text
    assert gm.post(edit | {"archetype": "bard"}).status == 200

    gm.does("call-2", target="6")
    called = pat.get().called | {"what": "Held"}
    gm.does("call-2-off")
    assert "no longer calls for this roll" in pat.post(called).text
    roll = pat.form("roll-2", **LEAP)
    moth("die Anna Fell --story --dice 1 --gm-dice 6")
    moth("rebirth Anna --add-to bell")
    assert "now 2 dice after 1 death" in pat.post(roll).text


def test_a_request_is_its_seats_own_and_stays_one_through_a_refusal(moth, table):
    pat = table.players["Pat"]
    form = pat.form("note-2", what="Cold")
    assert "already stored" not in pat.post(form).text + table.gm.post(form).text
    assert pat.post(form | {"once": "other", "about": "@3"}).status == 403
    form = pat.form("roll-2", **LEAP)
    pat.post(form)
    mended = pat.post(form | {"dice": "x"}).forms["roll-2"] | {"dice": "5"}
    assert "already stored as @6" in pat.post(mended).text
    preview = table.gm.does("undo-6", "event?n=6").forms[""]
    table.gm.post(preview, "event?n=6")
    assert "already stored as @8" in table.gm.post(preview, "event?n=6").text


def test_a_player_throws_at_a_death_only_while_the_gm_calls_for_it(moth, table):
    pat, gm = table.players["Pat"], table.gm
    moth("roll Ana Leapt --target 4 --dice 1")
    kill = {"what": "Fell", "gm_dice": "6", "ask": "on"}
    assert pat.post(gm.form("die-2", **kill)).status == 403
    assert "nothing left to ask" in gm.send("die-2", **kill, dice="2").text
    gm.does("die-2", **kill)
    assert "The GM has killed Ana" in pat.get("log").text
    assert "roll-2" not in pat.get().forms
    throw = pat.form("throw-2", dice="2")
    assert table.players["Sam"].post(throw).status == 403
    assert pat.post(gm.form("spare-2")).status == 403
    gm.does("spare-2")
    assert "has been withdrawn" in pat.post(throw).text
    gm.does("die-2", **kill)
    assert "gains a die" in pat.post(throw).text
    assert "already stored as @6" in pat.post(throw).text
    assert [(body["type"], body["by"]) for body in bodies(moth.path)[5:]] == [("death", "Pat")]


def test_a_player_is_shown_what_they_need_before_they_choose(moth, table):
    pat = table.players["Pat"]
    moth.play("""
        trigger "A shared meal" --tokens 2
        challenge Ana Climbed --dice 1,1
        rest Ana
        roll Bo Swam --target 4 --dice 1
        join Cy --player Pat --moment Woke
    """)
    page = pat.get()
    assert "Recover a token wasted: the purse is full" in page.text
    assert "A shared meal2 tokens" in page.text
    assert "narrate-5" in page.forms
    assert "narrate-7" not in table.players["Sam"].get().forms
    table.gm.does("narrate-7", "?who=3", text="The current takes him")
    assert "narrate-7" not in table.gm.get("?who=3").forms
    pat.does("narrate-5", text="Over the top")
    assert pat.form("narrate-5", "event?n=5")["text"] == ["Over the top"]
    assert "narrate-7" not in pat.get("event?n=7").forms
    table.gm.does("call-9", "?who=9", target="5")
    assert pat.get().called["who"] == ["9"]
    moth("edit Ana --tokens 1")
    odds = pat.get("odds?command=challenge&who=2&no-gear=on&helper=@3").text
    assert "Ana must pay 2 tokens, but has 1." in odds
