"""The GM at the web table: remedies as buttons, rulings, late entries and links."""

import json
import re
import subprocess

import pytest

from cli.render.lines import styled
from cli.render.results import answer_to
from cli.web.form_commands import command_of
from cli.web.forms import Fields
from ledger import Campaign
from ledger.play.party.commands import Note
from ledger.rulings.commands import Correct, Move, Redo, Undo
from tests.support.helpers import COMMAND, EXAMPLES, bodies, environment
from tests.support.serving import serving

SHELL = re.compile(r"(?<![\w-])--[a-z]|\bmoth [a-z]|`|Traceback|\w+Error|@ \$|\b[a-z]+_[a-z]+\b")


@pytest.fixture
def road(moth):
    moth("play", EXAMPLES / "salt-road.moth")
    with serving() as table:
        yield table


def readable(page):
    assert not SHELL.search(page.text), page.text
    return page


def links_in(page):
    hrefs = (has.get("href", "") for tag, has in page.tags if tag == "a")
    return {int(found[1]) for href in hrefs if (found := re.match(r"event\?n=(\d+)", href))}


def buttons(page):
    """Each remedy's form, by the name of its command."""
    forms = [form for form in page.forms.values() if "remedy" in form and "seen" not in form]
    return [(json.loads(form["remedy"][0])[1][0][0], form) for form in forms]


def ways(page):
    return [
        has["value"] for _, has in page.tags if has.get("name") == "instead" and "type" not in has
    ]


def store(guest, preview, page):
    assert readable(preview).status == 200, preview.text
    stored = guest.post(preview.forms[""], page)
    assert readable(stored).status == 200, stored.text
    return stored


def rules(gm, form, page, **typed):
    return store(gm, gm.send(form, page, **typed), page)


def test_a_disputed_death_has_three_choices_and_is_then_settled(moth, road):
    gm, page = road.gm, "event?n=12"
    preview = gm.does("undo-12", page, reason="Cocked")
    assert "changed stays. Maren Voss lives, with 2 deaths (was 3) and 3 dice" in preview.text
    assert "@58" in preview.text
    assert {12, 14} <= links_in(preview)
    assert max(links_in(preview)) <= 57
    assert not buttons(preview)
    _, _, by_story = ways(preview)
    chosen = gm.post(preview.forms["choices"] | {"instead": by_story}, page)
    assert ways(chosen) == ways(preview)
    stored = store(gm, chosen, page)
    ruled = [(body["type"], body["by"]) for body in bodies(moth.path)[57:]]
    assert ruled == [("correct", "gm"), ("undo", "gm")]
    assert "Settle what is left" in stored.text

    first = readable(gm.get("settle"))
    assert "needs a new choice" in first.text
    (skip,) = (has["href"] for _, has in first.tags if "skip=" in has.get("href", ""))
    assert "needs a new choice" not in gm.get(skip).text
    for _ in range(10):
        for kind, form in buttons(readable(gm.get("settle")))[:1]:
            answer = gm.post(form, "settle")
            store(gm, answer, "settle") if kind == "Correct" else readable(answer)
    assert "Still disputed" in gm.get("settle").text
    gm.does("uphold-31", "event?n=31")
    assert "Nothing is left to settle" in gm.get("settle").text
    assert moth.json("settle") == []


def test_every_event_has_a_page_whose_correction_starts_as_it_is(moth, road):
    gm, ada = road.gm, road.players["Ada"]
    moth("note 'Meet @3 or @999, or write to a@5.example'")
    for number in range(1, 59):
        page = readable(gm.get(f"event?n={number}"))
        assert page.status == 200
        assert max(links_in(page), default=0) <= 58
        if not (form := page.forms.get(f"correct-{number}")):
            assert number in moth.down() or f"dispute-{number}" not in page.forms
            continue
        unchanged = Fields([(name, value) for name in form for value in form[name]])
        assert command_of(unchanged) == Correct(number)
    assert links_in(page) == {3}

    moth("undo 12 --yes")
    for name in ("", "log", "deaths", "lives", "audit", "gm", "links", "settle", "late?after=20"):
        assert readable(gm.get(name)).status == 200
    assert "AcceptLooseEnds" in dict(buttons(gm.get("audit")))
    assert not buttons(ada.get("audit"))
    assert {ada.get(name).status for name in ("settle", "late?after=20")} == {403}
    assert set(gm.get("event?n=12").forms) == {"redo-12"}
    assert [kind for kind, _ in buttons(gm.get("event?n=14"))] == ["Redo"]
    assert set(gm.get("event?n=1").forms) == {"dispute-1", "correct-1"}


def test_corrections_send_only_what_changed_and_can_clear(moth, table):
    gm, page = table.gm, "event?n=4"
    moth("roll Ana Leapt --target 4 --dice 5 --result Landed")
    form = gm.form("correct-4", page)
    assert (form["text"], form["dice"], form["result"]) == (["Leapt"], ["5"], ["Landed"])
    moth("correct 4 --text Jumped")
    store(gm, gm.post(form | {"result": "", "played-on": "2020-02-03"}, page), page)
    row = moth.json("show 4")
    assert (row["facts"]["action"], row["facts"]["result"]) == ("Jumped", "")
    assert row["date"] == "2020-02-03"
    assert "Bo: Jumped" in rules(gm, "correct-4", page, character="@3").text

    for typed in ({"dice": "x"}, {"played_on": "3/4/5"}, {"text": ""}, {"tokens": "1"}):
        assert readable(gm.send("correct-4", page, **typed)).status == 422
    ((_, as_played),) = buttons(gm.send("correct-4", page, dice="66"))
    store(gm, gm.post(as_played, page), page)
    assert moth.json("show 4")["loose_end"]

    moth("roll Ana Ran --target 4 --dice 4")
    page, death = "late?after=3&who=2", {"what": "Fell", "dice": "3"}
    assert "dead from" in readable(gm.send("die-2-late", page, **death)).text
    refused = readable(gm.send("die-2-late", page, **death, choice="add-to=@2"))
    store(gm, gm.post(buttons(refused)[0][1], page), page)
    assert moth.sheet("Ana")["deaths"] == 1


def test_late_entries_moves_paper_sheets_and_farewells(moth, road):
    gm, page = road.gm, "late?after=14&who=4"
    assert "rebirth-4-late" in gm.get(page).forms
    page = "late?after-session=1&who=4&on=2020-02-03"
    hidden = gm.does("roll-4-late", page, what="Forgot", target="4", using="@4")
    assert "shown only then" in hidden.text
    assert len(bodies(moth.path)) == 57
    store(gm, hidden, page)
    row = moth.json("show 58")
    assert (row["session"], row["date"], row["facts"]["action"]) == (1, "2020-02-03", "Forgot")
    for place in ("after=999", "after=x", "after=3&after-session=1", "after=3&on=soon"):
        assert "refused" in str(readable(gm.get(f"late?{place}")).tags)

    rules(gm, "move-58", "event?n=58", after_session="2")
    assert moth.json("show 58")["session"] == 2
    rules(gm, "undo-58", "event?n=58")
    rules(gm, "redo-58", "event?n=58")
    rules(gm, "undo-12", "event?n=12", keep_rebirth="on")
    assert moth.down() == [12, 13, 14]
    rules(gm, "undo-56-since", "event?n=56")
    assert moth.down()[-2:] == [56, 57]

    paper = {"what": "Ode", "defining": "Rang = 2\r\nSang=0", "misses": "Fell", "deaths": "1"}
    assert "Rang" in readable(gm.send("join-paper", "gm", **paper | {"defining": "Rang"})).text
    gm.does("join-paper", "gm", **paper)
    ode = moth.sheet("Ode")
    assert (ode["dice"], ode["deaths"], len(ode["moments"])) == (2, 1, 1)
    assert "Sailed west" in gm.does(f"edit-{ode['number']}-retire", "gm", note="Sailed west").text
    assert moth.sheet("Ode")["retired"]


def test_a_button_is_checked_like_any_other_command(moth, table):
    gm, pat = table.gm, table.players["Pat"]
    miscounted = {"what": "Leapt", "target": "4", "dice": "55"}
    assert not buttons(pat.send("roll-2", **miscounted))
    ((_, as_played),) = buttons(gm.send("roll-2", **miscounted))
    assert pat.post(as_played).status == 403

    moth("rule dice entered")
    (entering,) = (form for _, form in buttons(pat.send("roll-2", what="Leapt", target="4")))
    ((_, again),) = buttons(readable(pat.post(entering | {"filled": "five"})))
    assert again["filled"] == ["five"]
    assert pat.post(again | {"filled": "5"}).status == 200
    assert "already stored" in pat.post(again | {"filled": "5"}).text

    stored = bodies(moth.path)
    assert [(body["type"], body["by"]) for body in stored[4:]] == [
        ("roll", "Pat"),
        ("moment", "Pat"),
    ]
    for steps in (
        [["Merge", {"other": str(moth.path)}]],
        [["Note", {"text": "Hi", "by": "Sam"}]],
        [["Note", {"text": "Hi", "on": "soon"}]],
        [["Roll", {"character": 2, "action": "Hi", "dice": {"faces": [6], "source": "rolled"}}]],
        [["Undo", {"event": 10**30}]],
        [],
    ):
        assert readable(gm.post(as_played | {"remedy": json.dumps(["", steps])})).status == 403
    assert bodies(moth.path) == stored


def test_links_are_replaced_withdrawn_and_never_made_in_the_gms_name(moth, ana):
    moth("edit Ana --player Pat")
    moth("join Inn --moment Built --player GM")
    with serving() as table:
        gm = table.gm
        assert list(table.players) == ["Pat"]
        assert "is the GM's name" in gm.send("invite", "links", what="Gm").text
        replaced = gm.does("invite-1", "links")
        assert {"id": "link-1", "class": "link", "open": None} in [h for _, h in replaced.tags]
        assert table.players["Pat"].get().status == 404
        assert "/t/" not in gm.does("withdraw-1", "links").text
    with serving() as table:
        assert not table.players
        assert "/t/" in table.gm.does("invite", "links", what="Pat").text
    with serving("--by", "Pat") as table:
        assert table.players["Pat"].get().status == 200
    invited = [*COMMAND, "serve", "--port", "0", "--by", "Noor", "--player", "noor"]
    refused = subprocess.run(invited, env=environment(), capture_output=True, timeout=30)
    assert (refused.returncode, b"is the GM's name" in refused.stderr) == (1, True)


def test_a_page_previews_all_that_the_terminal_does(moth, road):
    def previews_alike(form, page, command, **typed):
        shown = road.gm.does(form, page, **typed).text
        with Campaign.open(moth.path, by="gm") as campaign:
            lines = styled(answer_to(campaign.preview(command)).lines)
        told = [line.text.strip() for line in lines if not line.remedy]
        assert len(told) > 1
        for text in told:
            assert text in shown or text in ("Preview:", "The table's choices")

    previews_alike("undo-12", "event?n=12", Undo(12))
    previews_alike("undo-12", "event?n=12", Undo(12, keep_rebirth=True), keep_rebirth="on")
    previews_alike("undo-12-since", "event?n=12", Undo(12, since=True))
    previews_alike("correct-12", "event?n=12", Correct(12, reroll=True), reroll="on")
    previews_alike("move-23", "event?n=23", Move(23, after=42), after="42")
    previews_alike("note-late", "late?after=20", Note("Rain", after=20), what="Rain")
    moth("undo 12 --yes")
    previews_alike("redo-12", "event?n=12", Redo(12))
